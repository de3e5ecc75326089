"""The user's games over days, on every server that they know."""

import asyncio
from time import time
from typing import Any, NamedTuple

from engine.core.errors import GameError
from engine.online.client.glance import glance
from engine.online.wire.news import Summary, Tables
from tui.kit.text import Line, cut, styled
from tui.kit.wording import say
from tui.online.memory import HeldSecret, note_games_over_days, recall
from tui.play.presence import time_to_decide
from tui.players import profiles
from tui.players.cast import local_name
from tui.prefs.i18n import _


class Turn(NamedTuple):
    held: HeldSecret
    table: Summary

    def data(self) -> dict[str, Any]:
        table = self.table
        return {
            "server": str(self.held.as_secret().address),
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
    return not table.waits_for_reader, table.due or float("inf")


def listed_tables(tables: Tables) -> list[Summary]:
    """The user's own tables, then those with a free seat."""
    own = {table.code for table in tables.yours}
    others = [table for table in tables.tables if table.code not in own]
    others.sort(key=lambda table: (table.playing, len(table.names) >= table.seats))
    return [*sorted(tables.yours, key=_urgency), *others]


def _to_move(table: Summary) -> str | None:
    return None if table.asked is None or table.asked >= len(table.names) else table.names[table.asked]


def whose_move(table: Summary) -> Line:
    """And the time left."""
    name = _to_move(table)
    if not table.playing:
        ready = table.waits_for_reader
        return styled(_("yours to start"), "bold gold") if ready else styled(_("not begun"), "dim")
    if name is None or table.due is None:
        return styled(_("CPUs are moving"), "dim")
    left = time_to_decide(table.due - time())
    if table.waits_for_reader:
        return styled(say("your move, {time}", time=left), "bold gold")
    return say("{name}, {time}", name=cut(local_name(name), 10), time=left)


def own_secrets() -> list[HeldSecret]:
    profile = profiles.current().id
    return [held for held in recall().secrets if held.profile == profile]


async def find_turns(secrets: list[HeldSecret]) -> tuple[list[Turn], dict[str, GameError]]:
    """The games, and by server the faults that may hide some. A server that is long gone is no fault."""

    async def ask(held: HeldSecret) -> list[Turn] | GameError:
        try:
            tables = [table for table in await glance(held.as_secret()) if table.days_per_move]
        except GameError as fault:
            return fault
        if held.games_over_days != bool(tables):
            note_games_over_days(held.secret, bool(tables))
        return [Turn(held, table) for table in tables]

    answers = await asyncio.gather(*map(ask, secrets))
    found = [turns for turns in answers if isinstance(turns, list)]
    faults = {
        held.location: fault
        for held, fault in zip(secrets, answers, strict=True)
        if isinstance(fault, GameError) and (held.games_over_days or not found)
    }
    turns = [turn for each in found for turn in each]
    return sorted(turns, key=lambda turn: _urgency(turn.table)), faults
