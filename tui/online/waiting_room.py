"""The waiting room: its seats as cards, its terms and its chat."""

from dataclasses import replace
from functools import partial

from engine.online.wire.news import TableNews
from tui.kit.buttons import keyed
from tui.kit.canvas import Canvas
from tui.kit.chat_pane import draw_chat
from tui.kit.keys import LEFT, RIGHT
from tui.kit.page import Page
from tui.kit.text import cut, pad, short_names, width_of, wrap
from tui.play.online.people import LOOKS
from tui.play.online.sharing import INVITE
from tui.play.online.turns import game_title
from tui.play.online.waiting_room import (
    NOT_READY,
    OPTIONS,
    REMOVE,
    RULES,
    WATCH,
    WaitingRoom,
    readiness,
    removal,
)
from tui.play.questions import Choice, nothing
from tui.players.cast import Cast
from tui.words.i18n import _
from tui.words.line import Line, Words, styled
from tui.words.wording import say


class WaitingRoomPage(Page):
    draft: WaitingRoom

    def __init__(self, draft: WaitingRoom) -> None:
        super().__init__(draft)
        self._cursor = draft.view.seat or 0

    @property
    def view(self) -> TableNews:
        return self.draft.view

    @property
    def cursor(self) -> int:
        return max(min(self._cursor, len(self.view.chairs) - 1), 0)

    def heading(self) -> Words:
        return Line(game_title(self.view.setup.game).upper(), "  ", _("Waiting room"))

    def status(self) -> Words:
        link, code = self.draft.link, say("code {code}", code=styled(self.view.code, "bold text"))
        return link.status() or Line.join("  ", filter(None, [link.others_waiting(), code]))

    def draw(self, canvas: Canvas) -> None:
        roomy = canvas.height >= 32
        scale = 2 if roomy and canvas.width >= 23 * len(self.view.chairs) else 1
        body = canvas.middle(min(canvas.width, 140), min(canvas.height, 38))
        body = self.draw_button_bar(body, self._buttons())
        if canvas.upright:
            scale, roomy = 0, False
        across = min(len(self.view.chairs), 3 if canvas.upright else 99) or 1
        gallery = (5 * scale + 4) * -(-len(self.view.chairs) // across)
        self._draw_seats(body.sub(0, roomy, height=gallery), scale, across)
        y = body.inset(1).centred(gallery + 2 * roomy, self.draft.advice(), style="bold gold")
        lower = body.sub(1, y + roomy, body.width - 2)
        left, right = lower.split(lower.width // 2 + 4, lower.height // 2 - 1)
        self._draw_terms(left.on_click(partial(self.perform, self.question[RULES.id])).frame(_("This table")))
        draw_chat(right, self, self.draft.chat)

    def _draw_seats(self, canvas: Canvas, scale: int, across: int) -> None:
        chairs, cast = self.view.chairs, Cast(self.draft.link.players)
        cells, rows = min(canvas.width // across, 8 + 10 * (scale or 1)), 5 * scale + 4
        left = (canvas.width - cells * across) // 2
        for seat, chair in enumerate(chairs):
            card = canvas.sub(left + seat % across * cells, seat // across * rows, cells, rows)
            card.on_click(partial(self._click, seat))
            chosen = seat == self.cursor and self.view.creator
            card.frame(_("you") if seat == self.view.seat else "", "info" if chosen else "faint")
            if chosen:
                card.centre(card.height - 1, "▲", "info")
            inside = card.inset(1, 1)
            if chair is None:
                inside.centre(inside.height // 2, _("free seat"), "dim")
                continue
            index, face = sum(map(bool, chairs[:seat])), inside.sub(height=5 * scale)
            if scale and (portrait := cast.portrait(index)):
                face.picture(portrait.scaled(scale))
            elif scale:
                face.centre(face.height // 2, cast.token(index))
            inside.centre(face.height, short_names(cast.label(index), inside.width - 2))
            inside.centre(face.height + 1, cut(readiness(chair), inside.width))

    def _draw_terms(self, canvas: Canvas) -> None:
        view, rows = self.view, self.draft.facts()
        column = max(width_of(label) for label, _value in rows) + 2
        lines = [Line(styled(pad(label, column), "dim"), value) for label, value in rows]
        lines[:0] = wrap(self.question.lines[0], canvas.width)
        if self.draft.link.invitation:
            command = f"meeple join {self.draft.link.invitation} {view.code}"
            invitation = wrap(styled(command, "info"), canvas.width)
            lines[:0] = invitation if len(invitation) + len(lines) <= canvas.height else []
        canvas.lines(0, [cut(line, canvas.width) for line in lines[: canvas.height]])

    def _buttons(self) -> list[Choice]:
        """The creator's are about the seat at the cursor."""
        question = self.question
        if not self.view.creator:
            return keyed(question, NOT_READY.id, WATCH.id, LOOKS.id)
        remove = Choice(
            REMOVE, nothing, _("Remove"), why_not=_("First choose somebody else's seat with ← and →.")
        )
        if (chair := self.view.chairs[self.cursor]) and not chair.creator:
            remove = Choice(REMOVE, partial(removal, self.draft.link, self.cursor, chair), _("Remove"))
        invite = replace(question[INVITE.id], label=_("Invite"))
        return [keyed(question)[0], invite, self.draft.adding_cpu(self.cursor), remove, question[OPTIONS.id]]

    def actions(self) -> list[Choice]:
        steps = ((LEFT, -1), (RIGHT, 1)) if self.view.creator else ()
        turns = [Choice(key, partial(self._step, step), _("seat")) for key, step in steps]
        return [*self._buttons(), *keyed(self.question, "say", RULES.id), *turns, *keyed(self.question)]

    def _step(self, step: int) -> None:
        self._cursor = (self.cursor + step) % len(self.view.chairs)

    def _click(self, seat: int) -> None:
        self._cursor = seat
        if seat == self.view.seat:
            self.perform(self.question[LOOKS.id])
        elif self.view.chairs[seat] is None:
            self.perform((self.draft.adding_cpu if self.view.creator else self.draft.sitting)(seat))
