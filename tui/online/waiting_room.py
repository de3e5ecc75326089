"""A table before its game: taking seats, adding CPUs, getting ready and starting."""

from collections.abc import Sequence
from functools import partial

from engine.core.protocols import Seat
from engine.core.registry import load_game
from engine.online.wire import requests
from engine.online.wire.news import Chair, TableNews
from engine.record import Player
from tui.kit.buttons import draw_buttons
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Confirm, Menu
from tui.kit.keys import LEFT, RIGHT
from tui.kit.page import Page
from tui.kit.text import cut, pad, short_names, width_of, wrap
from tui.online.chat import CHAT, ChatDialog, draw_chat
from tui.online.link import Link
from tui.online.looks import open_looks_menu
from tui.online.new_table import TermsPage
from tui.online.sharing import DEVICE, INVITE, DeviceDialog, InviteDialog
from tui.online.terms import Terms, game_title
from tui.play.keys import BACK, CONFIRM, Key
from tui.play.questions import Choice
from tui.play.rule_changes import rules_line
from tui.players.cast import Cast, level_name, local_name
from tui.players.seating import cpu_player
from tui.table.rule_book import RuleBookPage
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, say

ADD_CPU = Key("online.add-cpu", "c", N_("Add a CPU"))
REMOVE = Key("online.remove", "x", N_("Remove a player"))
OPTIONS = Key("online.options", "o", N_("Table options"))
WATCH = Key("online.watch", "w", N_("Just watch"))
RULES = Key("online.rules", "? f1", N_("How to play"))
LOOKS = Key("online.looks", "m", N_("Name and looks"))


def draw_button_bar(page: Page, canvas: Canvas, actions: list[Choice]) -> Canvas:
    """Buttons along the bottom. Returns the room above them."""
    return canvas.sub(height=draw_buttons(canvas.inset(1), actions, page.perform))


def confirm_removal(page: Page, link: Link, seat: int, name: str) -> None:
    def remove() -> None:
        chairs = link.client.table.chairs if link.client.table else []
        if any(chair and chair.player.name == name for chair in chairs[seat : seat + 1]):
            link.send(requests.Remove(seat=seat))

    words = say("{name} must leave this table, and cannot come back to it.", name=local_name(name))
    page.open_dialog(Confirm(_("Remove a player"), [words], _("Remove"), remove))


class WaitingRoom(Page):
    def __init__(self, link: Link, view: TableNews) -> None:
        super().__init__()
        self.link, self.cursor = link, view.seat or 0
        self.show(view)

    def show(self, view: TableNews) -> None:
        self.terms = Terms(self, [view.setup.game], view.setup)
        self.view, self.cursor = view, max(min(self.cursor, len(view.chairs) - 1), 0)

    def heading(self) -> Words:
        return Line(game_title(self.view.setup.game).upper(), "  ", _("Waiting room"))

    def status(self) -> Words:
        return self.link.status() or say("code {code}", code=styled(self.view.code, "bold text"))

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        roomy = canvas.height >= 32
        scale = 2 if roomy and canvas.width >= 23 * len(self.view.chairs) else 1
        body = canvas.middle(min(canvas.width, 140), min(canvas.height, 38))
        body = draw_button_bar(self, body, self._buttons())
        if canvas.upright:
            scale, roomy = 0, False
        across = min(len(self.view.chairs), 3 if canvas.upright else 99) or 1
        gallery = (5 * scale + 4) * -(-len(self.view.chairs) // across)
        self._draw_seats(body.sub(0, roomy, height=gallery), scale, across)
        y = gallery + 2 * roomy
        for line in wrap(self._advice(), body.width - 2):
            body.centre(y, line, "bold gold")
            y += 1
        lower = body.sub(1, y + roomy, body.width - 2)
        left, right = lower.split(lower.width // 2 + 4, lower.height // 2 - 1)
        self._draw_terms(left.on_click(self._open_rules).frame(_("This table")))
        draw_chat(right, self.link, self._chat)

    def _draw_seats(self, canvas: Canvas, scale: int, across: int) -> None:
        chairs, cast = self.view.chairs, Cast(self.link.players)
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
        view, rows = self.view, self.terms.described()
        if view.spectators:
            rows.insert(0, (_("Watching"), listed([local_name(name) for name in view.spectators])))
        column = max(width_of(label) for label, _value in rows) + 2
        lines = [Line(styled(pad(label, column), "dim"), value) for label, value in rows]
        lines[:0] = wrap(rules_line(view.setup.game, view.setup.options), canvas.width)
        if self.link.invitation:
            command = f"meeple join {self.link.invitation} {view.code}"
            invitation = wrap(styled(command, "info"), canvas.width)
            lines[:0] = invitation if len(invitation) + len(lines) <= canvas.height else []
        canvas.lines(0, [cut(line, canvas.width) for line in lines[: canvas.height]])

    def _advice(self) -> Words:
        view = self.view
        if view.seat is None and not view.creator:
            return (
                _("Take a free seat, or stay and watch.") if None in view.chairs else _("You are watching.")
            )
        if not view.creator and not self._ready:
            return _("Say when you are ready.")
        if view.setup.days_per_move and not view.creator:
            return _("You can leave now. Your seat is kept, and the creator starts the game.")
        if view.creator and None in view.chairs:
            return say("Tell your friends the code {code}, or add CPUs.", code=view.code)
        if why_not := obstacle(view):
            return why_not
        return _("Everyone is ready.") if view.creator else _("Waiting for the creator to start the game.")

    # Keys

    @property
    def _ready(self) -> bool:
        seat = self.view.seat
        return any(chair and chair.ready for index, chair in enumerate(self.view.chairs) if index == seat)

    def _buttons(self) -> list[Choice]:
        view, send = self.view, self.link.send
        full = None if None in view.chairs else _("That seat is not free.")
        if view.seat is None:
            main = Choice(CONFIRM, partial(send, requests.Sit()), _("Take a seat"), why_not=full)
        elif view.creator:
            start = partial(send, requests.Start())
            main = Choice(CONFIRM, start, _("Start the game"), why_not=obstacle(view), commits=True)
        else:
            label = _("I am not ready") if self._ready else _("I am ready")
            main = Choice(CONFIRM, partial(send, requests.Ready(on=not self._ready)), label, commits=True)
        if not view.creator:
            stand = [] if view.seat is None else [Choice(WATCH, partial(send, requests.Stand()))]
            return [main, *stand, Choice(LOOKS, self._change_looks)]
        chair = view.chairs[self.cursor]
        fixed = None if chair and not chair.creator else _("First choose somebody else's seat with ← and →.")
        return [
            main,
            Choice(INVITE, self._invite, _("Invite")),
            Choice(ADD_CPU, self._choose_level, why_not=full and _("Every seat is taken.")),
            Choice(REMOVE, self._remove, _("Remove"), why_not=fixed),
            Choice(OPTIONS, lambda: self.app.open_page(TermsPage(self.link, view.setup))),
        ]

    def actions(self) -> list[Choice]:
        steps = ((LEFT, -1), (RIGHT, 1)) if self.view.creator else ()
        return [
            *self._buttons(),
            Choice(CHAT, self._chat),
            Choice(RULES, self._open_rules, brief=_("rules")),
            *[Choice(key, partial(self._step, step), _("seat")) for key, step in steps],
            Choice(LOOKS, self._change_looks),
            Choice(INVITE, self._invite),
            *([] if self.view.seat is None else [Choice(DEVICE, self._other_device)]),
            Choice(BACK, self._leave, _("leave")),
        ]

    def _leave(self) -> None:
        if cost := cost_of_leaving(self.view):
            self.open_dialog(Confirm(_("Leave this table?"), [cost], _("Leave"), self.close))
        else:
            self.close()

    def _step(self, step: int) -> None:
        self.cursor = (self.cursor + step) % len(self.view.chairs)

    def _click(self, seat: int) -> None:
        self.cursor = seat
        if seat == self.view.seat:
            self._change_looks()
        elif self.view.chairs[seat] is None and self.view.creator:
            self._choose_level()
        elif self.view.chairs[seat] is None:
            self.link.send(requests.Sit(seat=seat))

    def _open_rules(self) -> None:
        self.app.open_page(RuleBookPage(self.view.setup.game, options=self.view.setup.options))

    def _chat(self) -> None:
        self.open_dialog(ChatDialog(self.link))

    def _invite(self) -> None:
        self.open_dialog(InviteDialog(self.link))

    def _other_device(self) -> None:
        self.open_dialog(DeviceDialog(self.link))

    def _change_looks(self) -> None:
        open_looks_menu(self, lambda: self.link.profile, self.link.appear_as)

    def _choose_level(self) -> None:
        levels = cpu_levels(self.view)
        menu: Menu = Menu(
            _("Add a CPU"),
            lambda: [
                Choice("entry", menu.closing(partial(self._add_cpu, level)), level_name(level))
                for level in levels
            ],
            28,
        )
        menu.form.listing.cursor = levels.index("normal") if "normal" in levels else 0
        self.open_dialog(menu)

    def _add_cpu(self, level: str) -> None:
        seat = self.cursor if self.view.chairs[self.cursor] is None else None
        self.link.send(add_cpu_request(level, self.link.players, seat))

    def _remove(self) -> None:
        chair = self.view.chairs[self.cursor]
        if chair and chair.player.level is None:
            confirm_removal(self, self.link, self.cursor, chair.player.name)
        else:
            self.link.send(requests.Remove(seat=self.cursor))


def readiness(chair: Chair) -> Line:
    if chair.player.level:
        return styled(say("CPU {level}", level=level_name(chair.player.level)), "dim")
    if not chair.present:
        return styled(_("away"), "bad")
    if chair.creator:
        return styled(_("creator"), "gold")
    return Line("✓ ", _("ready"), style="good") if chair.ready else styled(_("not ready"), "dim")


def obstacle(view: TableNews) -> Words | None:
    chairs = view.chairs
    if None in chairs:
        return _("Every seat needs a player or a CPU first.")
    late = [local_name(chair.player.name) for chair in chairs if chair and not (chair.ready or chair.creator)]
    return say("Waiting for {names} to be ready.", names=listed(late)) if late else None


def cost_of_leaving(view: TableNews) -> str | None:
    """None for a spectator, and for one who is ready at a table of days, whose seat is kept."""
    own = None if view.seat is None else view.chairs[view.seat]
    if (own and own.ready and view.setup.days_per_move) or not (own or view.creator):
        return None
    if not view.creator:
        return _("You give up your seat.")
    if view.spectators or any(chair and chair is not own and not chair.player.level for chair in view.chairs):
        return _("You give up your seat, and somebody else takes over the table.")
    return _("Nobody else is here, so the table closes and its code stops working.")


def cpu_levels(view: TableNews) -> Sequence[str]:
    every = load_game(view.setup.game).levels
    return every[1:] or every  # The random bot is for tests.


def add_cpu_request(level: str, players: list[Player], seat: Seat | None = None) -> requests.AddCpu:
    cpu = cpu_player(level, players)
    who = requests.Who(name=cpu.name, character=cpu.character, token=cpu.token)
    return requests.AddCpu(who=who, level=level, temperament=cpu.temperament, seat=seat)
