"""The page for choosing a property skin, with a live preview."""

from functools import partial
from typing import TYPE_CHECKING

from engine.core.errors import BadFile, GameError
from metropolis.model.board import GROUPS, SQUARES
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Message, Prompt
from tui.kit.field import TextField
from tui.kit.form_page import draw_help
from tui.kit.keys import LEFT, RIGHT
from tui.kit.listing import Listing, Scroller
from tui.kit.page import Page
from tui.kit.text import cut, pad, wrap
from tui.metropolis.play.skin_copy import copy_skin
from tui.metropolis.play.skin_file import TITLE_CELLS, Faults
from tui.metropolis.play.skins import Skin, load_skin, skin, skin_files, skins_folder
from tui.metropolis.table.short_names import name_within, short_name
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.questions import Choice, Entry
from tui.prefs.settings import settings
from tui.table.book_lines import marked_lines
from tui.words.i18n import N_, _
from tui.words.line import Words, styled
from tui.words.wording import money, say, tell

if TYPE_CHECKING:
    from tui.kit.page import App

RELOAD = Key("skins.reload", "r", N_("read the files again"))
COPY = Key("skins.copy", "n", N_("New skin from this one"))

_LIST_WIDTH = 20
_GROUPS = list(GROUPS)


def setting_rows(app: "App") -> list[Entry]:
    help = _("The names, colours and art of the Metropolis board. The rules stay the same.")
    return [
        Choice(
            "property-skin",
            lambda: app.open_page(SkinPage()),
            _("Property skin"),
            note=skin().title,
            help=help,
        )
    ]


def _tried(name: str) -> Skin | GameError:
    try:
        return load_skin(name)
    except GameError as fault:
        return fault


class SkinPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.listing, self.faults = Listing(), Scroller()
        self.group = _GROUPS.index("orange")
        self._read(skin().id)

    def _read(self, at: str) -> None:
        self.skins = [(name, _tried(name)) for name in skin_files()]
        self.listing.count = len(self.skins)
        self.listing.cursor = next((i for i, (name, _skin) in enumerate(self.skins) if name == at), 0)
        settings.override()  # The file of the skin in use may have changed too.

    def heading(self) -> Words:
        return _("Property skin")

    def draw(self, canvas: Canvas) -> None:
        body = canvas.middle(min(canvas.width, 116), min(canvas.height, 30))
        left = body.sub(width=_LIST_WIDTH if body.width < 100 else 32, height=body.height - 2)
        right = body.sub(left.width, height=left.height)
        if canvas.upright:
            right, left = body.sub(height=left.height).split(0, left.height - 18)
        left.frame(_("Skins"), "gold")
        inside = left.inset(1, 1)
        self.listing.draw(inside, len(self.skins), self._draw_row, self._use, one_click=False)
        shown = self.skins[self.listing.cursor][1]
        if isinstance(shown, Skin):
            self._draw_preview(right.frame(shown.title), shown)
        else:
            self._draw_faults(right.frame(_("This skin cannot be used"), "bad"), shown)
        if settings.writable:
            words = say("Your own skins are TOML files in {folder}", folder=skins_folder())
            draw_help(body.sub(1, body.height - 2), words)

    def _draw_faults(self, canvas: Canvas, fault: GameError) -> None:
        lines = wrap(tell(fault), canvas.width - 2)
        if isinstance(fault, BadFile) and isinstance(fault.cause, Faults):
            lines = wrap(styled(fault.values["file"], "dim"), canvas.width - 2)
            for each in fault.cause.values.values():
                lines += marked_lines("•", tell(each), canvas.width - 2)
        self.faults.draw_lines(canvas, lines)

    def _draw_row(self, row: Canvas, index: int) -> None:
        name, found = self.skins[index]
        usable = isinstance(found, Skin)
        row.put(
            0,
            0,
            cut(found.title if isinstance(found, Skin) else name, row.width - 2),
            "" if usable else "bad",
        )
        row.right(0, "✗" if not usable else "✓" if name == skin().id else "", "good" if usable else "bad")

    def _draw_preview(self, canvas: Canvas, shown: Skin) -> None:
        roomy = canvas.height >= 24
        canvas = canvas.middle(canvas.width, 23 if roomy else 18)
        canvas.sub(height=8).picture(shown.backdrop)
        strip = canvas.sub(0, 9).middle(40 if canvas.width < 70 else 70, canvas.height - 9)
        for index, group in enumerate(_GROUPS):
            cells = strip.width // len(_GROUPS)
            words = short_name(GROUPS[group][0], of=shown) if cells > 6 else ""
            chip = strip.sub(index * cells, 0, cells - 1, 1).fill(shown.colour(group))
            chip.centre(0, words, "bold ink")
            chip.on_click(partial(self._show_group, index))
            if index == self.group:
                strip.sub(index * cells, 1, cells - 1).centre(0, "▴", "gold")
        self._draw_group(canvas.sub(0, 12 if roomy else 11).middle(56, 7), shown)

    def _draw_group(self, canvas: Canvas, shown: Skin) -> None:
        group = _GROUPS[self.group]
        last, colour = SQUARES[GROUPS[group][-1]], shown.colour(group)
        card = canvas.sub(width=22, height=5).fill("paper")
        head = card.sub(height=3).fill(colour)
        head.centre(0, name_within(last.square, head.width, of=shown), "bold ink")
        head.sub(0, 1).picture(shown.card_art(last.square))
        for y, (label, amount) in enumerate(
            ((_("Price"), last.price), (_("Mortgage"), last.mortgage_value)), 3
        ):
            card.put(1, y, label, "ink")
            card.inset(1).right(y, money(amount), "ink")
        names = canvas.sub(23 if canvas.upright else 25)
        names.put(0, 0, shown.colour_name(group), f"bold {colour}")
        if canvas.upright:
            names.lines(1, [name_within(square, names.width, of=shown) for square in GROUPS[group]])
            return
        for y, square in enumerate(GROUPS[group], 2):
            names.put(0, y, pad(short_name(square, of=shown), 8, "centre"), f"bold ink on {colour}")
            names.put(10, y, name_within(square, names.width - 10, of=shown))

    def _show_group(self, index: int) -> None:
        self.group = index % len(_GROUPS)

    def _use(self) -> None:
        name, found = self.skins[self.listing.cursor]
        if not isinstance(found, Skin):
            raise found
        self.close()
        settings.change(skin=name)

    def _ask_title(self, source: Skin) -> None:
        field, copy = TextField(limit=TITLE_CELLS), partial(self._copy, source)
        self.open_dialog(Prompt(_(COPY.name), _("What is your town called?"), field, copy))

    def _copy(self, source: Skin, title: str) -> None:
        path = copy_skin(source, title)
        self._read(path.stem)
        how = say("Change this file in any editor, then press {key} here to see it.", key=RELOAD.cap)
        self.open_dialog(Message(title, [how, styled(path, "info")]))

    def actions(self) -> list[Choice]:
        name, shown = self.skins[self.listing.cursor]
        files = [Choice(RELOAD, partial(self._read, name), brief=_("reload"))]
        if isinstance(shown, Skin):
            files.insert(0, Choice(COPY, partial(self._ask_title, shown)))
        sideways = [
            Choice(key, partial(self._show_group, self.group + step), brief=_("deeds"))
            if isinstance(shown, Skin)
            else Choice(key, partial(self.faults.move, step * (self.faults.height - 1)), brief=_("faults"))
            for key, step in ((LEFT, -1), (RIGHT, 1))
        ]
        return [
            Choice(CONFIRM, self._use, _("use")),
            *(files if settings.writable else []),
            *self.listing.actions(),
            *sideways,
            Choice(BACK, self.close),
        ]
