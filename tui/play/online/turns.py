"""The user's games over days, on every server that they know."""

from collections.abc import Iterable
from itertools import chain, repeat
from time import time
from typing import Any

from engine.core.errors import GameError
from engine.online.wire.news import Look, Summary, Tables
from engine.record import MAX_NAME, Player
from tui.play.online.clocks import time_to_decide
from tui.play.online.seat_secrets import HeldSecret, note_games_over_days
from tui.play.online.seats import HeldSeat, ask_for_seats, each_once
from tui.play.plugin import load_game_plugin
from tui.players.cast import Cast, local_name
from tui.words.i18n import N_, _
from tui.words.line import NAME, Line, Words, styled
from tui.words.wording import say


def game_title(game: str) -> str:
    """A server may have a game that is not installed here."""
    try:
        return _(load_game_plugin(game).title)
    except GameError:
        return game


def table_words(game: str, code: str, names: Words) -> Line:
    return say("{game}, {code}: {names}", game=game_title(game), code=code, names=names)


def turn_data(seat: HeldSeat) -> dict[str, Any]:
    table = seat.table
    return {
        "server": str(seat.held.as_secret().address),
        "code": table.code,
        "game": table.game,
        "players": table.names,
        "playing": table.playing,
        "round": table.round,
        "days_per_move": table.days_per_move,
        "your_move": table.waits_for_reader,
        "to_move": _to_move(table),
        "seconds_left": None if table.due is None else max(round(table.due - time()), 0),
    }


def _urgency(table: Summary) -> tuple[bool, float]:
    """Sorts those that wait for the user first, and the nearest deadline first."""
    return not table.needs_reader, table.due or float("inf")


def listed_tables(tables: Tables, elsewhere: Iterable[Summary] = ()) -> list[Summary]:
    """The user's own tables, with those of their other secrets, then those with a free seat."""
    own = {(table.code, table.seat): table for table in (*elsewhere, *tables.yours)}
    codes = {code for code, _seat in own}
    others = [table for table in tables.tables if table.code not in codes]
    others.sort(key=lambda table: (table.playing, len(table.names) >= table.seats))
    return [*sorted(own.values(), key=_urgency), *others]


def which_seat(table: Summary, among: Iterable[Summary]) -> Words:
    """Tells apart two seats at one table."""
    twice = any(other.code == table.code and other.seat != table.seat for other in among)
    name = dict(enumerate(table.names)).get(table.seat) if twice and table.seat is not None else None
    return say("as {name}", name=local_name(name)) if name else ""


def _to_move(table: Summary) -> str | None:
    return None if table.asked is None or table.asked >= len(table.names) else table.names[table.asked]


def _why_asked(table: Summary) -> str:
    if table.offer_from is not None:
        return N_("an offer, {time}")
    return N_("your bid, {time}") if table.auction else N_("your move, {time}")


def cast_at(table: Summary) -> Cast:
    """An older server sends no looks."""
    looks = chain(table.looks or (), repeat(Look()))
    players = (
        Player(name=name[:MAX_NAME] or "?", character=look.character, token=look.token, bot=look.bot)
        for name, look in zip(table.names, looks, strict=False)
    )
    return Cast([*players])


def whose_move(table: Summary) -> Line:
    """And the time left."""
    name = _to_move(table)
    if not table.playing:
        ready = table.waits_for_reader
        return styled(_("yours to start"), "bold gold") if ready else styled(_("not begun"), "dim")
    if table.needs_reader and not table.waits_for_reader:
        return styled(_("a proposal waits"), "bold gold")
    if name is None or table.due is None:
        return styled(_("CPUs are moving"), "dim")
    left = time_to_decide(table.due - time())
    if table.waits_for_reader:
        return styled(say(_why_asked(table), time=left), "bold gold")
    return say("{name}, {time}", name=styled(local_name(name), NAME), time=left)


async def find_turns(secrets: list[HeldSecret]) -> tuple[list[HeldSeat], dict[str, GameError]]:
    """The games, and by server the faults that may hide some. A server that is long gone is no fault."""
    answers = await ask_for_seats(secrets)
    faults, reached = {}, any(isinstance(answer, list) for answer in answers)
    for held, answer in zip(secrets, answers, strict=True):
        if isinstance(answer, GameError):
            if held.games_over_days or not reached:
                faults[held.location] = answer
        elif held.games_over_days != (has_any := any(seat.table.days_per_move for seat in answer)):
            note_games_over_days(held.secret, has_any)
    turns = [seat for seat in each_once(answers) if seat.table.days_per_move]
    return sorted(turns, key=lambda turn: _urgency(turn.table)), faults
