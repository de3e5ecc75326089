"""A table before its game: taking seats, adding CPUs, getting ready and starting."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.core.protocols import Seat
from engine.core.registry import load_game
from engine.online.wire import requests
from engine.online.wire.news import Chair, TableNews
from engine.record import Player
from tui.play.books import RuleBook
from tui.play.keys import BACK, Key
from tui.play.online.chat import Chat
from tui.play.online.link import Link
from tui.play.online.sharing import DEVICE, INVITE, Invitation, PersonalCode
from tui.play.online.terms import Terms
from tui.play.online.turns import table_words
from tui.play.questions import Choice, LiveDraft, Question, confirm, menu
from tui.play.rule_changes import rules_line
from tui.players.cast import level_name, local_name, player_name
from tui.players.seating import cpu_player
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import listed, say

ADD_CPU = Key("online.add-cpu", "c", N_("Add a CPU"))
REMOVE = Key("online.remove", "x", N_("Remove a player"))
OPTIONS = Key("online.options", "o", N_("Table options"))
WATCH = Key("online.watch", "w", N_("Just watch"))
RULES = Key("online.rules", "? f1", N_("How to play"))
NOT_READY = Key("online.not-ready", "u", N_("I am not ready"))


def removal(link: Link, seat: Seat, chair: Chair) -> Question | None:
    """A CPU goes at once, and a person after a warning, unless somebody else has the seat by then."""

    def remove() -> None:
        chairs = link.client.table.chairs if link.client.table else []
        if any(it and it.player.name == chair.player.name for it in chairs[seat : seat + 1]):
            link.send(requests.Remove(seat=seat))

    words = say("{name} must leave this table, and cannot come back to it.", name=player_name(chair.player))
    if chair.player.level is None:
        return confirm(_(REMOVE.name), [words], _("Remove"), remove)
    remove()
    return None


def cpu_menu(game: str, others: Callable[[], Sequence[Player]], add: Callable[..., None]) -> Question:
    """`add` gets the fields of a request for a CPU that looks like none of the others."""

    def choose(level: str) -> None:
        cpu = cpu_player(level, others())
        who = requests.Who(name=cpu.name, character=cpu.character, token=cpu.token)
        add(who=who, level=level, temperament=cpu.temperament)

    every = load_game(game).levels
    levels = every[1:] or every  # The random bot is for tests.
    choices = [Choice(level, partial(choose, level), level_name(level)) for level in levels]
    return menu(_(ADD_CPU.name), choices, "normal" if "normal" in levels else levels[0])


class WaitingRoom(LiveDraft):
    def __init__(self, chat: Chat, view: TableNews, left: Callable[[object], None]) -> None:
        self.link, self.chat, self._left = chat.link, chat, left
        self.show(view)

    def show(self, view: TableNews) -> None:
        self.view, self._terms = view, Terms(self.link, view.setup)

    def closed(self) -> None:
        self._left(self)

    @property
    def _ready(self) -> bool:
        own = None if self.view.seat is None else self.view.chairs[self.view.seat]
        return bool(own and own.ready)

    def facts(self) -> list[tuple[Words, Words]]:
        """Who is watching, and the terms other than the rules."""
        names = [*map(local_name, self.view.spectators)]
        return [*([(_("Watching"), listed(names))] if names else []), *self._terms.described()]

    def advice(self) -> Words:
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

    def question(self) -> Question:
        view, main = self.view, self._main()
        chairs: list[Words] = [
            Line(player_name(chair.player), " (", readiness(chair), ")") if chair else _("free seat")
            for chair in view.chairs
        ]
        title = table_words(view.setup.game, view.code, listed(chairs))
        facts = [Line(label, ": ", value) for label, value in self.facts()]
        choices = [
            main,
            *self._arranging(),
            self.chat.choice(),
            Choice(RULES, partial(RuleBook, view.setup.game, options=view.setup.options), brief=_("rules")),
            self.link.person.looks_choice(),
            Choice(INVITE, partial(Invitation, self.link)),
            *([] if view.seat is None else [Choice(DEVICE, partial(PersonalCode, self.link))]),
            Choice(BACK, self._leave, _("leave"), number=0),
        ]
        lines = [rules_line(view.setup.game, view.setup.options), *facts, self.advice()]
        return Question("waiting-room", title, lines, choices, None if main.key else main.id)

    def _main(self) -> Choice:
        if self.view.seat is None:
            return self.sitting()
        if self.view.creator:
            start = partial(self.link.send, requests.Start())
            return Choice("start", start, _("Start the game"), why_not=obstacle(self.view), commits=True)
        if self._ready:
            return Choice(NOT_READY, partial(self.link.send, requests.Ready(on=False)), commits=True)
        return Choice("ready", partial(self.link.send, requests.Ready()), _("I am ready"), commits=True)

    def _arranging(self) -> list[Choice]:
        view = self.view
        if not view.creator:
            return [] if view.seat is None else [Choice(WATCH, partial(self.link.send, requests.Stand()))]
        others = [
            Choice(f"seat-{seat}", partial(removal, self.link, seat, chair), player_name(chair.player))
            for seat, chair in enumerate(view.chairs)
            if chair and not chair.creator
        ]
        alone = None if others else _("Nobody else has a seat.")
        return [
            self.adding_cpu(),
            Choice(REMOVE, partial(menu, _(REMOVE.name), others), why_not=alone),
            Choice(OPTIONS, partial(Terms, self.link, view.setup)),
        ]

    def sitting(self, seat: Seat | None = None) -> Choice:
        full = None if None in self.view.chairs else _("That seat is not free.")
        return Choice("sit", partial(self.link.send, requests.Sit(seat=seat)), _("Take a seat"), why_not=full)

    def adding_cpu(self, seat: Seat | None = None) -> Choice:
        """To this seat if it is free, and otherwise to any."""

        def add(**cpu: object) -> None:
            free = seat if seat is not None and None in self.view.chairs[seat : seat + 1] else None
            self.link.send(requests.AddCpu.model_validate({"seat": free, **cpu}))

        ask = partial(cpu_menu, self.view.setup.game, lambda: self.link.players, add)
        return Choice(ADD_CPU, ask, why_not=None if None in self.view.chairs else _("Every seat is taken."))

    def _leave(self) -> Question | None:
        if cost := cost_of_leaving(self.view):
            return confirm(_("Leave this table?"), [cost], _("Leave"), partial(self.front.dismiss, self))
        self.front.dismiss(self)
        return None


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
    late = [player_name(chair.player) for chair in chairs if chair and not (chair.ready or chair.creator)]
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
