"""A league's page: the leaders, the standings, and beside them the games or the terms."""

from collections.abc import Sequence
from dataclasses import replace

from tui.kit.buttons import keyed
from tui.kit.canvas import Canvas
from tui.kit.keys import NEXT
from tui.kit.listing import Listing, Scroller
from tui.kit.page import Page
from tui.kit.text import cut, pad, short_names, width_of, wrap_all
from tui.play.keys import CONFIRM
from tui.play.online.league import DROP_OUT, TERMS, LeagueRoom, progress
from tui.play.online.sharing import INVITE
from tui.play.online.waiting_room import ADD_CPU, WATCH
from tui.play.questions import Choice
from tui.words.i18n import _
from tui.words.line import NAME, Line, Words, styled
from tui.words.wording import say

_PODIUM_ROWS, _PODIUM_CELLS = 8, 20


class LeaguePage(Page):
    draft: LeagueRoom

    def __init__(self, draft: LeagueRoom) -> None:
        super().__init__(draft)
        self.standings, self.games, self.terms = Scroller(), Listing(), Scroller()
        self._on_games = True
        """Whether the arrows move among the games, and not the standings."""

    def heading(self) -> Words:
        return Line(self.question.title, "  ", styled(progress(self.draft.view.summary), "text"))

    def status(self) -> Words:
        return self.draft.link.status() or say("code {code}", code=styled(self.draft.code, "bold text"))

    def draw(self, canvas: Canvas) -> None:
        draft = self.draft
        wanted = max(len(draft.view.standings), len(draft.view.games), 12) + _PODIUM_ROWS + 8
        body = canvas.middle(
            min(canvas.width, 124), canvas.height if canvas.upright else min(canvas.height, wanted)
        )
        body = self.draw_button_bar(body, self._buttons()).inset(1)
        scored = any(row.points for row in draft.view.standings)
        if scored and body.height - _PODIUM_ROWS - 6 >= min(len(draft.view.standings), 16):
            self._draw_leaders(body.sub(height=_PODIUM_ROWS))
            body = body.sub(0, _PODIUM_ROWS)
        body = body.sub(0, body.centred(int(body.height > 24), draft.advice(), style="bold gold"))
        left, right = body.split(body.width * (58 if draft.begun else 45) // 100, body.height // 2)
        self._draw_standings(left.frame(_("Standings") if draft.begun else _("Entrants"), "gold"))
        if games := draft.games():

            def draw_game(row: Canvas, index: int) -> None:
                round, game = games[index]
                mark = styled(str(round), "dim" if draft.view.summary.round > round else "bold info")
                row.put(0, 0, cut(Line(mark, " ", short_names(game.words, row.width // 4)), row.width))

            inside = right.frame(_("Games by round"))
            if (game := self._game()) and not canvas.upright:
                whole = wrap_all([short_names(game.words, 12)], inside.width)[:3]
                inside.lines(inside.height - len(whole), whole)
                inside = inside.sub(height=inside.height - 3)
            self.games.draw(inside, len(games), draw_game, self._open_game, focused=self._on_games)
        else:
            inside = right.frame(_(TERMS.name))
            self.terms.draw_lines(inside, wrap_all([*draft.terms(), "", *draft.scoring()], inside.width - 2))

    def _name(self, index: int) -> Line:
        """With no token, since each table shares those out anew."""
        return styled(self.draft.cast.name(index), f"bold {self.draft.cast.colour(index)} {NAME}")

    def _draw_leaders(self, canvas: Canvas) -> None:
        """The first stands in the middle, and highest."""
        cast, rows = self.draft.cast, self.draft.view.standings
        canvas = canvas.middle(min(canvas.width, 3 * _PODIUM_CELLS), canvas.height)
        cells = canvas.width // 3
        for index, (row, column) in enumerate(zip(rows, (1, 0, 2), strict=False)):
            step = canvas.sub(column * cells, int(row.place > 1), cells)
            if portrait := cast.portrait(index):
                step.sub(height=5).picture(portrait)
            step.centre(5, short_names(self._name(index), cells - 2))
            first, block = row.place == 1, step.sub(0, 6).inset(1)
            words = say("No. {place}", place=row.place)
            block.fill("gold" if first else "raised").centre(0, words, "bold ink" if first else "bold")

    def _draw_standings(self, canvas: Canvas) -> None:
        draft, rows = self.draft, self.draft.view.standings
        headings = draft.headings()[: 4 if canvas.width >= 50 else 3]
        widths = [max(width_of(it), 4) + 1 for it in headings]

        def columns(cells: Sequence[Words]) -> Line:
            return Line(*(pad(cell, width, "right") for cell, width in zip(cells, widths, strict=False)))

        if draft.begun:
            canvas.sub(width=canvas.width - 2 * (len(rows) > canvas.height - 3)).right(
                0, columns(headings), "dim"
            )
            canvas.lines(canvas.height - 2, wrap_all(draft.scoring()[1:2], canvas.width)[:2], "dim")
            canvas = canvas.sub(0, 1, height=canvas.height - 3)
        for index, line in self.standings.rows(canvas, len(rows)):
            row, figures = rows[index], draft.figures(rows[index])
            if row.you:
                line.tint("raised")
            room = line.width - sum(widths) - 3
            name = short_names(self._name(index), room - 1)
            line.put(0, 0, pad(str(row.place if draft.begun else index + 1), 2, "right"), "dim")
            line.put(3, 0, cut(Line(name, " ", styled(draft.remark(index), "dim")), room))
            line.right(0, columns([*(styled(it, "bold gold") for it in figures[:1]), *figures[1:]]))

    def _game(self) -> Choice | None:
        return next((game for _round, game in self.draft.games()[self.games.cursor :]), None)

    def _open_game(self) -> None:
        if game := self._game():
            self.perform(game)

    def _buttons(self) -> list[Choice]:
        question = self.question
        buttons = keyed(question, *([TERMS.id, DROP_OUT.id] if self.draft.begun else [INVITE.id, ADD_CPU.id]))
        if game := self._game():
            key = WATCH if question.obvious else CONFIRM
            buttons.insert(bool(question.obvious), replace(game, key=key, label=game.brief))
        return buttons

    def actions(self) -> list[Choice]:
        beside = self.games if self.draft.begun else self.terms
        turn = Choice(NEXT, lambda: setattr(self, "_on_games", not self._on_games), _("other list"))
        long = self.standings.needed_actions()
        moving = long if long and not self._on_games else beside.actions()
        return [*self._buttons(), *moving, *([turn] if long else []), *keyed(self.question)]
