"""The lower part of the browser: who played the chosen game, how it went, and how it stands."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from engine.core.errors import GameError
from engine.match import Match
from engine.record_file import open_match
from engine.stats.absences import earned_places, left_for_good
from engine.storage.index_entry import Entry
from tui.kit.canvas import Canvas
from tui.kit.form_page import draw_help
from tui.kit.text import cut, pad, wrap
from tui.play.archive.wording import fault_words, figures_of, game_title, not_rated, what_is_left
from tui.play.logbook import Logbook
from tui.play.replay.timeline import sampled_chances
from tui.play.rule_changes import rule_changes, rules_line
from tui.players.cast import Cast
from tui.replay.chances import draw_chances
from tui.table.plugin import load_plugin
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say_n

PLAYERS_CELLS, LEAST_CHART_CELLS = 38, 20


class Preview(NamedTuple):
    entry: Entry
    match: Match
    log: Logbook
    chances: list[Sequence[float]]


def read_preview(entry: Entry) -> Preview | None:
    """None if the file has gone or changed for the worse since it was listed."""
    try:
        match = open_match(entry.path)
        narrator = load_plugin(entry.game).narrator(Cast(match.players))
    except GameError:
        return None
    return Preview(entry, match, Logbook(match, narrator), sampled_chances(match))


def draw_preview(canvas: Canvas, entry: Entry, seen: Preview | None) -> None:
    if entry.fault:
        _draw_fault(canvas.frame(_("Damaged"), "bad"), entry.fault)
        return
    details = entry.details
    length = say_n("{count:,} move", "{count:,} moves", details.moves)
    seen = seen if seen and seen.entry.path == entry.path else None
    inside = canvas.frame(Line.join(" · ", [entry.title or game_title(entry.game), length]))
    foot = canvas.sub(2, canvas.height - 1, canvas.width - 4)
    note: Words = not_rated(details.marks) if details.marks else ""
    x = foot.put(0, 0, Line(" * ", cut(note, foot.width - 4), " "), "gold") if note else 0
    if (room := foot.width - x - 3) >= 20:
        foot.right(0, Line(" ", cut(Path(entry.path).name, room), " "), "dim")
    if seen is None:
        return
    if rule_changes(entry.game, seen.match.header.options):
        words = rules_line(entry.game, seen.match.header.options)
        spare = max(inside.height - len(seen.match.players), 1)
        used = min(len(wrap(words, inside.width)), spare)
        draw_help(inside.sub(height=used), words, "text")
        inside = inside.sub(0, used)
    rows = _draw_players(inside.sub(width=PLAYERS_CELLS), seen)
    if inside.height - rows >= 3:
        _draw_latest(inside.sub(0, rows + 1, PLAYERS_CELLS + (inside.width > 100) * 10), seen)
    if (chart := inside.sub(PLAYERS_CELLS + 1 + (inside.width > 100) * 11)).width >= LEAST_CHART_CELLS:
        draw_chances(chart, seen.log.narrator.cast, seen.chances)


def _draw_fault(canvas: Canvas, fault: GameError) -> None:
    lines = wrap(fault_words(fault), canvas.width)[: canvas.height - 2]
    canvas.put(0, canvas.lines(0, lines) + 1, cut(what_is_left(fault), canvas.width), "dim")


def _draw_players(canvas: Canvas, seen: Preview) -> int:
    match, cast, sitters = seen.match, seen.log.narrator.cast, seen.entry.details.seats
    result = match.result
    scores = result.scores if result else match.game.scores(match.state)
    places, left = (earned_places(match), left_for_good(match)) if result else ([], [])
    seats = sorted(range(len(scores)), key=lambda seat: places[seat] if result else seat)
    for y, seat in enumerate(seats[: canvas.height]):
        if result:
            place = styled(f"{places[seat]}.", "bold gold" if places[seat] == 1 else "dim")
        else:
            place = styled("▸" if seat == match.state.turn else "", "gold")
        stood_in = seat < len(sitters) and sitters[seat].stood_in
        kind = _("left early") if seat in left else cast.kind(seat)
        note = styled(Line("* ", _("stand-in")), "gold") if stood_in else styled(kind, "dim")
        score = styled(pad(figures_of(match.game.name).score(scores[seat]), 8, "right"), "bold")
        canvas.put(0, y, cut(Line(pad(place, 3), pad(cast.label(seat), 14), score, " ", note), canvas.width))
    return len(seats)


def _draw_latest(canvas: Canvas, seen: Preview) -> None:
    rows: list[Line] = []
    for passage in islice(seen.log.newest_first(len(seen.match.history)), canvas.height):
        if len(rows) + len(lines := wrap(passage.line, canvas.width)) > canvas.height:
            break
        rows = lines + rows
    canvas.lines(0, rows, "dim")
