"""The page that lists every key, and remaps one."""

from functools import partial

from engine.core.errors import GameError
from tui.kit.canvas import Canvas
from tui.kit.listing import Listing
from tui.kit.page import Page
from tui.kit.panel import Panel
from tui.kit.stack import Stack
from tui.kit.text import cut, pad
from tui.play.background import in_background
from tui.play.installed import table_names
from tui.play.key_clashes import check_binding
from tui.play.keys import BACK, CONFIRM, KEYS, Key, scope
from tui.play.plugin import load_game_plugin
from tui.play.questions import Choice, confirm
from tui.prefs.settings import settings
from tui.prefs.settings.bindings import read_binding
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import say

ADD = Key("keys.add", "a", N_("add a key"))
RESET = Key("keys.reset", "d", N_("default"))
RESET_ALL = Key("keys.reset-all", "x", N_("all defaults"))

_SCOPES = {
    "": N_("everywhere"),
    "table": N_("any table"),
    "replay": N_("replays"),
    "online": N_("online"),
    "saved": N_("saved games"),
    "profiles": N_("profiles"),
    "challenge": N_("Daily game"),
    "setup": N_("new game"),
    "title": N_("title screen"),
}


def _rebind(key: Key, keys: str) -> None:
    bindings = {**settings.keys, key.id: read_binding(_(key.name), keys)}
    check_binding(key, bindings)
    if bindings[key.id] == key.default:
        del bindings[key.id]
    # A default that comes back may since have been given to another action.
    for other in KEYS.values():
        if other.id in bindings:
            check_binding(other, bindings)
    settings.change(keys=bindings)


class KeyCatcher(Panel):
    """Takes the next key, whatever it is. Only the key for going back cancels."""

    widest = 50

    def __init__(self, key: Key, kept: list[str]) -> None:
        self.key, self.kept = key, kept

    def title(self) -> Words:
        return _("New key")

    def parts(self, stack: Stack) -> None:
        stack.text(say("Press the key for “{action}”.", action=_(self.key.name)))
        stack.gap()
        stack.buttons(self.actions())

    def typed(self, key: str, text: str | None) -> bool:
        if key in BACK.bound:
            return False
        try:
            _rebind(self.key, " ".join(dict.fromkeys([*self.kept, key])))
        except GameError:
            if key in self.key.bound:  # It holds, and only the saving failed.
                self.close()
            raise
        self.close()
        return True

    def actions(self) -> list[Choice]:
        return [Choice(BACK, self.close, _("Cancel"))]


class KeymapPage(Page):
    def __init__(self) -> None:
        super().__init__()
        self.keys: list[Key] = []
        self.listing = Listing()
        self._places = {**_SCOPES, **{game: load_game_plugin(game).title for game in table_names()}}

    def heading(self) -> Words:
        return _("Keys")

    def opened(self) -> None:
        self.spawn(self._find_keys())

    async def _find_keys(self) -> None:
        order = list(dict.fromkeys(["", "table", *table_names(), *_SCOPES]))

        def place(key: Key) -> tuple[int, str]:
            return order.index(scope(key.id)) if scope(key.id) in order else len(order), scope(key.id)

        await in_background(self.app.load_keys)
        self.keys = sorted(KEYS.values(), key=place)

    def draw(self, canvas: Canvas) -> None:
        inside = canvas.middle(min(canvas.width - 2, 100), canvas.height).frame(_("Keys"), "gold")
        if not self.keys:
            inside.put(0, 0, _("Loading…"), "dim")
            return
        self.listing.draw(
            inside.sub(height=inside.height - 2), len(self.keys), self._draw_row, self._ask, False
        )
        x = inside.put(0, inside.height - inside.touch, _("In the settings file:"), "dim")
        key = self.keys[self.listing.cursor]
        inside.right(
            inside.height - 1,
            cut(f'"{key.id}" = "{" ".join(key.bound)}"', inside.width - (0 if inside.upright else x + 2)),
            "dim",
        )

    def _draw_row(self, row: Canvas, index: int) -> None:
        key = self.keys[index]
        name = _(key.name)
        place, name = cut(_(self._places.get(scope(key.id), N_("menus"))), 14), name[:1].upper() + name[1:]
        where, keys = styled(pad(place, 16), "dim"), styled(cut("  ".join(key.bound), 16), "bold gold")
        whole = Line(where, pad(name, max(row.width - 42, 0)), " ", keys)
        row.fold(whole, cut(name, row.width - 9), Line(where, keys))
        if key.id in settings.keys:
            row.right(0, _("changed"), "info")

    def _ask(self, adding: bool = False) -> None:
        key = self.keys[self.listing.cursor]
        self.open_dialog(KeyCatcher(key, key.bound if adding else []))

    def actions(self) -> list[Choice]:
        if not self.keys:
            return super().actions()
        key = self.keys[self.listing.cursor]
        actions = [Choice(CONFIRM, self._ask, _("change")), Choice(ADD, partial(self._ask, True))]
        if key.id in settings.keys:
            actions.append(Choice(RESET, partial(_rebind, key, key.default)))
        if settings.keys:
            words = [_("Every action goes back to its default key.")]
            ask = confirm(_("Keys"), words, _("all defaults"), lambda: settings.change(keys={}))
            actions.append(Choice(RESET_ALL, lambda: ask))
        return [*actions, *self.listing.actions(), *super().actions()]
