"""The new-game screen: the players' portraits above the form."""

from dataclasses import replace
from functools import partial

from tui.kit.buttons import button
from tui.kit.canvas import Canvas
from tui.kit.form_page import FormPage, draw_help
from tui.kit.text import cut, short_names, wrap
from tui.play.keys import BACK, CONFIRM
from tui.play.questions import Choice, Entry
from tui.play.setup.new_game import RULES, START
from tui.players.cast import Cast
from tui.players.characters import TEMPERAMENTS
from tui.words.i18n import _
from tui.words.wording import say

_FORM_WIDTH = 46


class SetupPage(FormPage):
    preview_rows = 7

    def rows(self) -> list[Entry]:
        """Enter on a seat's row opens its menu. Upright, a button starts the game."""
        elsewhere = ("edit-seat-", RULES.id, *([START.id] if self.upright else []))
        return [row for row in self.question.entries if not row.id.startswith(elsewhere)]

    @property
    def _seat(self) -> int | None:
        """The one at the cursor."""
        kind, _dash, seat = self.form.current.id.partition("-")
        return int(seat) if kind == "seat" else None

    def _edit(self, seat: int) -> None:
        self.form.focus(f"seat-{seat}")
        self.perform(self.question[f"edit-seat-{seat}"])

    def submit_button(self) -> Choice:
        """It has Enter, unless the row at the cursor has a use for that."""
        row = self.form.current
        taken = self._seat is not None or (isinstance(row, Choice) and row.id != START.id)
        start: Choice = self.question[START.id]
        return replace(start, key=START if taken else CONFIRM, label="")

    def draw_wide(self, canvas: Canvas) -> None:
        row, start = self.form.current, self.submit_button()
        scale = 2 if canvas.height >= 32 and canvas.width >= 22 * len(self.draft.lineup.players) else 1
        gallery = 5 * scale + 2
        margin = 1 if canvas.height >= 26 else 0
        body = canvas.middle(canvas.width, min(canvas.height, gallery + 2 * margin + 20))
        self.draw_preview(body.sub(0, margin, height=gallery), scale)
        lower = body.sub(0, gallery + 2 * margin)
        lower = lower.middle(min(lower.width - 2, 110), lower.height)
        form_width = _FORM_WIDTH if lower.width < 100 else _FORM_WIDTH + 10
        self.form.draw(lower.sub(width=form_width).frame(_("New game"), "gold"))
        about = lower.sub(form_width).frame(cut(str(row.label), 24))
        used = len(wrap(row.help, about.width))
        if used < about.height - 1:
            about.put(0, about.height - 1, button(start), click=partial(self.perform, start))
        draw_help(about, row.help, "text")
        self._draw_introduction(about.sub(0, used + 1, height=about.height - used - 3))

    def _draw_introduction(self, canvas: Canvas) -> None:
        """The character of the seat at the cursor, as far as there is room."""
        seat, cast = self._seat, Cast(self.draft.lineup.players)
        if seat is not None and (character := cast.character(seat)):
            hello = say("“{words}”", words=_(character.talk["hello"][0]))
            y = 0
            for words, style in ((_(character.about), "dim"), (hello, f"italic {cast.colour(seat)}")):
                if y + len(lines := wrap(words, canvas.width)) <= canvas.height:
                    canvas.lines(y, lines, style)
                y += len(lines) + 1

    def draw_preview(self, canvas: Canvas, scale: int = 1) -> None:
        players, cast = self.draft.lineup.players, Cast(self.draft.lineup.players)
        width = min(canvas.width // len(players), 8 + 10 * scale)
        canvas = canvas.middle(canvas.width, 5 * scale + 2)
        left = (canvas.width - width * len(players)) // 2
        for seat, player in enumerate(players):
            card = canvas.sub(left + seat * width, 0, width).on_click(partial(self._edit, seat))
            face = card.sub(height=5 * scale)
            if (portrait := cast.portrait(seat)) and portrait.width <= width:
                face.picture(portrait.scaled(scale))
            else:
                face.middle(7, 3).frame("", cast.colour(seat)).centre(0, cast.shape(seat))
            card.centre(face.height, short_names(cast.label(seat), width - 3))
            if player.level is None:
                card.centre(face.height + 1, cut(_("person"), width), "dim")
            elif player.temperament in TEMPERAMENTS:
                card.centre(face.height + 1, cut(_(TEMPERAMENTS[player.temperament].name), width), "dim")

    def actions(self) -> list[Choice]:
        start, seat = self.submit_button(), self._seat
        editing = [] if seat is None else [self.question[f"edit-seat-{seat}"]]
        return [
            *([start] if start.key is CONFIRM else []),
            *(replace(it, key=CONFIRM, listed=True) for it in editing),
            *self.form.actions(),
            replace(start, key=START, listed=start.key is START),
            self.question[RULES.id],
            Choice(BACK, self.close),
        ]
