"""The lobby's page: the tables and the chat. It is also the front on which a table's pages come and go."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial

from engine.core.errors import GameError
from engine.online.wire.news import Summary
from tui.kit.buttons import keyed
from tui.kit.canvas import Canvas
from tui.kit.chat_pane import draw_chat
from tui.kit.listing import Listing
from tui.kit.page import Page
from tui.kit.text import cut, pad, short_names
from tui.play.keys import BACK, CONFIRM
from tui.play.online.chat import Chat
from tui.play.online.lobby import BY_CODE, FINISHED, LEAGUES, NEW_TABLE, RANKING, Lobby
from tui.play.online.people import LOOKS
from tui.play.online.session import NEXT_GAME
from tui.play.online.sharing import DEVICE
from tui.play.online.turns import game_title
from tui.play.online.waiting_room import WATCH
from tui.play.questions import Choice, Draft, Prompt
from tui.play.setup.looks import looks_label
from tui.words.i18n import _
from tui.words.line import Line, Words, styled


class LobbyPage(Page):
    draft: Lobby

    def __init__(self, draft: Lobby) -> None:
        super().__init__(draft)
        self.listing = Listing()
        self._rows: list[Summary] = []

    # As the front of a visit

    def open(self, draft: Draft, instead_of: Draft | None = None) -> None:
        above = self.app.pages[self.app.pages.index(self) + 1 :]
        with self._typing_kept():
            if draft is self.draft.room and isinstance(page := self.app.lay_out(draft), Page):
                for dialog in self.dialogs[::-1]:
                    dialog.close()
                self.app.open_page(page, instead_of=above[0] if above else None)
            elif above:
                self.app.page.open(draft, instead_of)
            else:
                super().open(draft, instead_of)

    def dismiss(self, draft: Draft) -> None:
        pages = [page for page in self.app.pages if page.draft is draft]
        with self._typing_kept() if pages else nullcontext():
            Page.dismiss(pages[0] if pages else self, draft)

    def notice(self, words: Words | GameError, colour: str = "bad") -> None:
        if self.app.pages:
            Page.notice(self.app.page, words, colour)

    def redraw(self) -> None:
        for page in self.app.pages:
            Page.redraw(page)

    @contextmanager
    def _typing_kept(self) -> Iterator[None]:
        """What is being typed stays on top, on the next page too, or its keys would be moves."""
        typing = [it for it in self.app.page.dialogs[-1:] if isinstance(it.draft, Chat | Prompt)]
        yield
        for dialog in typing if self.app.pages else ():
            page = self.app.page
            page.dialogs = [other for other in page.dialogs if other is not dialog]
            page.open_dialog(dialog)

    # Drawing

    @property
    def chosen(self) -> Summary | None:
        """The cursor stays on its table when the list changes."""
        listing, rows = self.listing, self.draft.rows
        if rows is not self._rows:
            codes = [row.code for row in self._rows[listing.cursor :][:1]]
            same = [index for index, row in enumerate(rows) if row.code in codes]
            self._rows = rows
            listing.cursor = listing.cursor if listing.cursor in same else next(iter(same), 0)
        return rows[listing.cursor] if listing.cursor < len(rows) else None

    def heading(self) -> Words:
        return Line(self.question.title, "  ", styled(self.draft.link.invitation or "", "dim"))

    def status(self) -> Words:
        link = self.draft.link
        profile = link.person.profile
        shape = looks_label(profile.character, profile.token).slice(0, 2)
        return link.status() or Line(shape, styled(cut(profile.name, 16), "text"), "  ", self.draft.status())

    def draw(self, canvas: Canvas) -> None:
        body = canvas.middle(min(canvas.width, 120), min(canvas.height, 38))
        body = self.draw_button_bar(body, self._buttons()).inset(1)
        tables = body.sub(height=body.height * 2 // 3)
        draw_chat(body.sub(0, tables.height), self, self.draft.chat)
        if finished := self.draft.finished[:2]:
            height = len(finished) * (2 if canvas.upright else 1) + 2
            tables, below = tables.sub(height=tables.height - height), tables.sub(0, tables.height - height)
            below = below.frame(_(FINISHED.name), "dim")
            lines: list[Words] = []
            for ended in finished:
                parts = ended.title(), ended.outcome()
                lines += parts if canvas.upright else [Line.join("  ", parts)]
            for y, line in enumerate(lines):
                below.put(2, y, cut(short_names(line, 12), below.width - 2))
        if leagues := self.draft.leagues(own=True)[:2]:
            above = tables.sub(height=len(leagues) * canvas.touch + 2)
            tables, above = tables.sub(0, above.height), above.frame(_(LEAGUES.name), "dim")
            for index, (league, choice) in enumerate(leagues):
                row = above.sub(2, index * canvas.touch, height=canvas.touch)
                title, code = styled(choice.words, "bold"), styled(league.code, "info")
                row.on_click(partial(self.perform, choice))
                row.fold(Line.join("  ", [title, code, choice.note]), title, choice.note)
        inside = tables.frame(_("Tables"), "gold")
        if self._rows:
            if not canvas.upright:
                inside.put(2, 0, _columns(_("Game"), _("Code"), "", _("Players")), "dim")
                inside = inside.sub(0, 1)
            self.listing.draw(inside, len(self._rows), self._draw_row, self._go, one_click=False)
        else:
            empty, advice = self.question.lines
            inside.centre(inside.height // 2 - 1, empty, "bold")
            inside.centred(inside.height // 2, advice, style="dim")

    def _go(self) -> None:
        self.perform(self._buttons()[0])

    def _draw_row(self, canvas: Canvas, index: int) -> None:
        row = self._rows[index]
        game, code = styled(game_title(row.game), "bold"), styled(row.code, "info")
        state, names = short_names(self.draft.state_of(row), 10), self.draft.names_at(row, with_looks=True)
        canvas.fold(_columns(game, code, state, names), Line(game, " ", code), Line(state, " ", names))

    # Keys

    def _buttons(self) -> list[Choice]:
        buttons = keyed(
            self.question, NEW_TABLE.id, NEXT_GAME.id, BY_CODE.id, LEAGUES.id, RANKING.id, FINISHED.id
        )
        if row := self.chosen:
            going = self.draft.going_to(row)
            buttons.insert(0, Choice(CONFIRM, going.run, going.brief))
        return buttons

    def actions(self) -> list[Choice]:
        (first, *others), question = self._buttons(), self.question
        return [
            first,
            *(self.listing.actions() if len(self._rows) > 1 else []),
            question["say"],
            question[LOOKS.id],
            *([Choice(WATCH, self.draft.going_to(row, sit=False).run)] if (row := self.chosen) else []),
            *([question[DEVICE.id]] if DEVICE.id in question else []),
            *others,
            replace(question[NEW_TABLE.id], listed=False),
            question[BACK.id],
        ]


def _columns(game: Words, code: Words, state: Words, names: Words) -> Line:
    return Line(pad(game, 13), " ", pad(code, 14), " ", pad(state, 22), " ", names)
