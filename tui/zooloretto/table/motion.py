"""What moves on the table as events are shown: tiles turn and fly, trucks drive off, banners go up."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, cast

from engine.core.facts import Event
from engine.core.protocols import Seat
from tui.table.tabletop import Tabletop
from tui.table.view import TableView
from tui.words.i18n import _
from tui.words.line import Line, Words
from tui.zooloretto.play.outcome import BIRTH
from tui.zooloretto.play.step import DraftingAsker
from tui.zooloretto.play.targets import PILE, Target, place_target, truck_target
from tui.zooloretto.table.scene import Mark
from zooloretto import BARN, State, Tile, events

_STEPS = 6
_STEP_SECONDS = 0.05
_GLANCE_SECONDS = 0.3
_NEWS_SECONDS = 0.7


class FlyingTile(NamedTuple):
    tile: Tile
    start: Target
    end: Target
    share: float


class AnimatedView(TableView):
    def __init__(self, table: Tabletop) -> None:
        super().__init__(table)
        self.reset()

    def reset(self) -> None:
        self.before: State | None = None
        """The state before the move in motion."""
        self.landed = True
        """Whether the move has had its effect on the board yet."""
        self.flight: FlyingTile | None = None
        self.leaving: tuple[int, float] | None = None
        self.marks: dict[Target, Mark] = {}
        self.coin_changes: dict[Seat, int] = {}
        self._round_waits = False

    end_move = reset

    @property
    def _held(self) -> State | None:
        return cast(DraftingAsker, self.table.session.asker).foreseen()

    @property
    def state(self) -> State:
        if self._held:
            return self._held
        after: State = self.table.state
        return self.before if self.before and not self.landed else after

    @property
    def depot_state(self) -> State:
        """The trucks come back only when the new round is announced."""
        return self.before if self.before and self._round_waits and not self._held else self.state

    def begin_move(self, before: State, move: object) -> None:
        after = self.table.state
        self.before, self.landed = before, after.phase == "tile"
        self._round_waits = after.round != before.round and before.phase != "turn"

    def is_automatic(self, event: Event) -> bool:
        automatic = (events.YoungBorn, events.EnclosureFilled, events.TruckCleared, events.RoundBegan)
        return isinstance(event, (*automatic, events.LastRoundBegan))

    def animate(self, event: Event) -> Iterator[float]:
        for seconds in self._steps(event):
            if not self._held or isinstance(event, events.YoungBorn | events.EnclosureFilled):
                yield seconds

    def _steps(self, event: Event) -> Iterator[float]:
        table, say = self.table, self.table.narrator.say
        own = partial(place_target, getattr(event, "seat", 0))
        match event:
            case events.TileDrawn():
                table.sound("card")
                yield _GLANCE_SECONDS / 2
                self.landed = True
            case events.TileLoaded():
                yield from self._fly(event.tile, PILE, truck_target(event.truck))
            case events.TruckTaken():
                table.sound("step")
                for step in range(1, _STEPS + 1):
                    self.leaving = None if self._held else (event.truck, (step / _STEPS) ** 2)
                    yield _STEP_SECONDS
                self.leaving, self.landed = None, True
            case events.TilePlaced():
                took = self.before.took[event.seat] if self.before else None
                yield from self._fly(event.tile, truck_target(took or 0), own(event.place))
            case events.TileMoved():
                yield from self._fly(event.tile, own(BARN), own(event.place))
            case events.StallShifted():
                yield from self._fly(event.tile, own(event.source), own(event.place))
            case events.TileBought():
                yield from self._fly(event.tile, place_target(event.seller, BARN), own(event.place))
            case events.AnimalsSwapped():
                yield from self._fly(event.first_species, own(event.first), own(event.second))
            case events.TileDiscarded():
                yield from self._light(own(BARN))
            case events.ZooExpanded():
                table.sound("build")
                yield from self._light(own(event.place))
            case events.CoinsMoved():
                yield from self._pay(event)
            case events.YoungBorn():
                table.sound("birth")
                news = say("A young {species:species} is born to {seat:player}!", **vars(event))
                brief = say("A young {species:species} for {seat:player}!", **vars(event))
                table.announce(Line(BIRTH, " ", news, " ", BIRTH), "#f78fc0", brief=brief)
                yield from self._light(own(event.place), f" {BIRTH} ", _NEWS_SECONDS)
            case events.EnclosureFilled():
                table.sound("build")
                table.announce(
                    say("{seat:player} fills an enclosure with {species:herd}!", **vars(event)),
                    "good",
                    brief=say("{seat:player} fills an enclosure!", **vars(event)),
                )
                yield from self._light(own(event.place), _("full!"), _NEWS_SECONDS)
            case events.RoundBegan():
                self._round_waits = False
                table.announce(say("Round {round}: the trucks are back.", round=event.round), "info")
            case events.LastRoundBegan():
                table.announce(_("Last round!"), "bad")
                yield _NEWS_SECONDS
            case events.GameOver():
                table.sound("win")

    def _fly(self, tile: Tile, start: Target, end: Target) -> Iterator[float]:
        for step in range(1, _STEPS + 1):
            self.flight = None if self._held else FlyingTile(tile, start, end, step / _STEPS)
            yield _STEP_SECONDS
        self.flight = None
        self.table.sound("step")
        yield from self._light(end)

    def _light(self, target: Target, note: Words = "", seconds: float = _GLANCE_SECONDS) -> Iterator[float]:
        self.landed, self.marks = True, {target: Mark(bool(note), note)}
        yield seconds

    def _pay(self, event: events.CoinsMoved) -> Iterator[float]:
        self.table.sound("money")
        for seat, amount in ((event.payer, -event.amount), (event.payee, event.amount)):
            if seat is not None and not self._held:
                self.coin_changes[seat] = self.coin_changes.get(seat, 0) + amount
        yield _GLANCE_SECONDS
