"""The replay's panel: the timeline, and buttons for all of its keys."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from tui.kit.buttons import button
from tui.kit.canvas import Canvas
from tui.kit.chart import column_of, index_at
from tui.kit.keys import DOWN, FIRST, LAST, LEFT, LESS, MORE, RIGHT, UP
from tui.kit.text import width_of
from tui.play.keys import CONFIRM, Key
from tui.play.questions import Choice
from tui.replay.chances import draw_chances
from tui.table.view import TablePanel
from tui.words.i18n import N_, _, pgettext
from tui.words.line import Line, Words, styled
from tui.words.wording import say

if TYPE_CHECKING:
    from tui.replay.session import ReplaySession

PLAY = Key("replay.play", "space p", N_("play or pause"))
ROUND_BACK = Key("replay.round-back", "[ pageup", N_("a round back"))
ROUND_ON = Key("replay.round-on", "] pagedown", N_("a round on"))
JUMP_BACK = Key("replay.jump-back", "<", N_("previous highlight"))
JUMP_ON = Key("replay.jump-on", ">", N_("next highlight"))
JUMP_KIND = Key("replay.jump-kind", "t", N_("jump to…"))
REVIEW = Key("replay.review", "r", N_("Review"))
ANALYSE = Key("replay.analyse", "a", N_("Analyse"))
TRY = Key("replay.try", "y", N_("Try another move"))
LEARN = Key("replay.learn", "m", N_("Learn from my mistakes"))
BRANCH = Key("replay.branch", "f", N_("Play from here"))
EXPORT = Key("replay.export", "e", N_("Export"))
LEAVE = Key("replay.leave", "q", N_("leave"))

LEAST_CHART_ROWS, MOST_CHART_ROWS = 4, 11

Widget: TypeAlias = list[tuple[Line, Callable[[], object]]]
"""Clickable parts that stay together on a row."""


def _stepper(words: Words, back: Callable[[], object], on: Callable[[], object], signs: str = "◂▸") -> Widget:
    less, more = (styled(sign, "bold gold on raised") for sign in (f"{signs[0]} ", f" {signs[1]}"))
    return [(less, back), (styled(words, "text on raised"), on), (more, on)]


def arrows(step: Callable[[int], object]) -> list[Choice]:
    """Buttons for a finger."""
    return [Choice(LEFT, partial(step, -1), " ◂ "), Choice(RIGHT, partial(step, 1), " ▸ ")]


def _flow(widgets: Sequence[Widget], width: int) -> list[list[Widget]]:
    rows: list[list[Widget]] = []
    room = 0
    for widget in widgets:
        if (size := sum(width_of(part) for part, _run in widget)) > room:
            rows.append([])
            room = width
        rows[-1].append(widget)
        room -= size + 1
    return rows


class Controls(TablePanel):
    def __init__(self, session: "ReplaySession") -> None:
        super().__init__(session.table)
        self.session = session

    def title(self) -> Words:
        return say("Move {at:,} of {total:,}", at=self.session.at, total=self.session.timeline.total)

    def size(self, width: int, height: int) -> tuple[int, int]:
        if self.page.upright:
            return width, 1 + self.touch + self.button_height(self._for_fingers(), width)
        rows = 2 + len(self._rows(width, height))
        return width, min(rows + MOST_CHART_ROWS, height) if height >= 2 * rows + MOST_CHART_ROWS else rows

    def _main(self) -> Choice:
        session = self.session
        if session.at_end and session.match.over:
            return Choice(CONFIRM, session.show_result, _("Result"))
        words = pgettext("replay", "Pause") if session.playing else pgettext("replay", "Play")
        return Choice(CONFIRM, session.toggle_playing, words)

    def _onward(self) -> list[Choice]:
        session = self.session
        actions = [Choice(ANALYSE, session.toggle_analysis), Choice(REVIEW, session.open_review)]
        if session.uses_files:
            actions += [Choice(BRANCH, session.branch), Choice(EXPORT, session.export, listed=False)]
        return actions

    def _for_fingers(self) -> list[Choice]:
        session = self.session
        back, on = arrows(partial(session.step, session.timeline.moves))
        return [back, self._main(), on, *self._onward()[:2]]

    def _units(self) -> list[tuple[str, Sequence[int]]]:
        timeline = self.session.timeline
        return [
            (pgettext("replay", "move"), timeline.moves),
            (pgettext("replay", "turn"), timeline.turns),
            (pgettext("replay", "round"), timeline.rounds),
        ]

    def moving(self) -> list[Choice]:
        session = self.session
        keys = [(LEFT, RIGHT), (UP, DOWN), (ROUND_BACK, ROUND_ON)]
        names = [
            (_("a move back"), _("a move on")),
            (_("a turn back"), _("a turn on")),
            (_("a round back"), _("a round on")),
        ]
        steps = [
            Choice(key, partial(session.step, moments, step), name, unit, listed=not self.page.upright)
            for (unit, moments), pair, labels in zip(self._units(), keys, names, strict=True)
            for key, name, step in zip(pair, labels, (-1, 1), strict=True)
        ]
        return [
            *steps,
            Choice(FIRST, partial(session.go_to, 0), listed=False),
            Choice(LAST, partial(session.go_to, session.timeline.total), listed=False),
        ]

    def actions(self) -> list[Choice]:
        session = self.session
        return [
            self._main(),
            *self.moving(),
            Choice(JUMP_BACK, partial(session.jump, -1), brief=_("jump"), listed=not self.page.upright),
            Choice(JUMP_ON, partial(session.jump, 1), brief="" if self.page.upright else _("jump")),
            Choice(LEAVE, self.table.close),
            Choice(JUMP_KIND, session.choose_landmark),
            Choice(LESS, partial(session.change_pace, -1), _("slower"), _("speed")),
            Choice(MORE, partial(session.change_pace, 1), _("faster"), _("speed")),
            *self._onward(),
            Choice(TRY, session.try_out, listed=False),
            Choice(PLAY, session.toggle_playing, listed=False),
        ]

    def _rows(self, width: int, height: int) -> list[list[Widget]]:
        """As many as fit under the timeline. The game menu has what is left out."""
        session = self.session
        steppers = [
            _stepper(unit, partial(session.step, moments, -1), partial(session.step, moments, 1))
            for unit, moments in self._units()
        ]
        jump = _stepper(_(session.landmark), partial(session.jump, -1), partial(session.jump, 1))
        jump[1] = (Line(jump[1][0], styled(" ▾", "dim on raised")), session.choose_landmark)
        pace = _stepper(
            f"{session.pace:g}×", partial(session.change_pace, -1), partial(session.change_pace, 1), "−+"
        )
        main, *others = ([(button(action), action.run)] for action in [self._main(), *self._onward()])
        return [*_flow([*steppers, jump], width), *_flow([main, pace, *others], width)][: height - 2]

    def draw(self, canvas: Canvas) -> None:
        session, rows = self.session, self._rows(canvas.width, canvas.height)
        session.draw_bar(canvas.sub(height=1))
        canvas = canvas.sub(0, 1)
        if canvas.upright:
            self._draw_timeline(canvas.sub(height=1))
            self.draw_buttons(canvas, self._for_fingers())
            return
        spare = min(canvas.height - 1 - len(rows), MOST_CHART_ROWS)
        top = spare if spare >= LEAST_CHART_ROWS else 0
        track = canvas.sub(height=top + 1)
        if top and session.chances:
            share = session.at / max(session.timeline.total, 1)
            plot = draw_chances(canvas.sub(height=top), self.table.cast, session.chances, share)
            track = track.sub(canvas.width - plot.width)
        self._draw_timeline(track)
        for y, row in enumerate(rows, top + 1):
            x = 0
            for widget in row:
                for part, run in widget:
                    x = canvas.put(x, y, part, click=run)
                x += 1

    def _draw_timeline(self, track: Canvas) -> None:
        """In its bottom row. A click anywhere above that counts too."""
        session, y = self.session, track.height - 1
        moments, highlights = session.timeline.total + 1, session.highlights
        here = column_of(session.at, moments, track.width)
        for x in range(track.width):
            at = index_at(x, moments, track.width)
            first = bisect_left(highlights, x, key=lambda moment: column_of(moment, moments, track.width))
            marked = first < len(highlights) and column_of(highlights[first], moments, track.width) == x
            char = "●" if x == here else ("┿" if marked else "━") if x < here else "┼" if marked else "─"
            track.put(x, y, char, "gold" if x <= here else "dim" if marked else "faint")
            target = highlights[first] if marked and 0 < x < track.width - 1 else at
            track.sub(x, 0, 1).on_click(partial(session.go_to, target))
