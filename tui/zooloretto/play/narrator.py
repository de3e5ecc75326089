"""Zooloretto's events and moves in sentences."""

from collections.abc import Sequence

from engine.core.facts import Event
from engine.core.phrases import Vocabulary
from engine.core.protocols import Seat
from tui.play.narrator import Narrator
from tui.words.i18n import N_, _
from tui.words.line import Line
from tui.words.wording import listed, say_n
from tui.zooloretto.play.tiles import a_tile, counted, herd_name, place_name, tile_name, truck_name
from zooloretto import BARN, STALLS, Move, Place, State, Tile, View, events

_MOVES = {
    "draw": N_("Draw a tile"),
    "tile": N_("Turn over {tile:a_tile}"),
    "load": N_("Load the {tile:tile} on {truck:truck}"),
    "take": N_("Take {truck:truck}"),
    "place": N_("Put the {tile:tile} in {place:place}"),
    "move": N_("Move the {tile:tile} from the barn to {place:place} for {cost:money}"),
    "shift": N_("Shift the {tile:tile} from {source:place} to {place:place} for {cost:money}"),
    "swap": N_("Swap the animals of {source:place} and {place:place} for {cost:money}"),
    "buy": N_("Buy the {tile:tile} of {seller:player} for {cost:money}, and put it in {place:place}"),
    "discard": N_("Discard the {tile:tile} for {cost:money}"),
    "expand": N_("Expand the zoo for {cost:money}"),
}
_BESIDE = {
    "place": N_("Put the {tile:tile} beside {place:place}"),
    "buy": N_("Buy the {tile:tile} of {seller:player} for {cost:money}, and put it beside {place:place}"),
}
_SWAP_WITH_BARN = N_("Swap the animals of {source:place} for the {tile:herd} in the barn for {cost:money}")

_EVENTS: dict[type[Event], str] = {
    events.RoundBegan: N_("Round {round} begins with {first:player}."),
    events.TileDrawn: N_("{seat:player} drew {tile:a_tile}."),
    events.LastRoundBegan: N_("The draw pile is used up: this is the last round."),
    events.TileLoaded: N_("{seat:player} loaded the {tile:tile} on {truck:truck}."),
    events.TruckTaken: N_("{seat:player} took {truck:truck}: {tiles:tiles}."),
    events.TilePlaced: N_("{seat:player} put the {tile:tile} in {place:place}."),
    events.TileMoved: N_("{seat:player} moved {tile:a_tile} from the barn to {place:place}."),
    events.StallShifted: N_("{seat:player} shifted the {tile:tile} from {source:place} to {place:place}."),
    events.AnimalsSwapped: N_(
        "{seat:player} swapped the {first_species:herd} in {first:place} "
        "for the {second_species:herd} in {second:place}."
    ),
    events.TileBought: N_("{seat:player} bought {tile:a_tile} from {seller:player} for {place:place}."),
    events.TileDiscarded: N_("{seat:player} discarded {tile:a_tile} from the barn."),
    events.ZooExpanded: N_("{seat:player} expanded the zoo with {place:place}."),
    events.YoungBorn: N_("A young {species:species} was born to {seat:player} in {place:place}."),
    events.EnclosureFilled: N_("{seat:player} filled {place:place} with {species:herd}."),
    events.TruckCleared: N_("Nobody took {truck:truck}, so it left with {tiles:tiles}."),
}

_PAID: dict[type[Event], str] = {
    events.TileMoved: N_(
        "{seat:player} paid {cost:money} to move {tile:a_tile} from the barn to {place:place}."
    ),
    events.StallShifted: N_("{seat:player} paid {cost:money} to shift the {tile:tile} to {place:place}."),
    events.AnimalsSwapped: N_(
        "{seat:player} paid {cost:money} to swap the {first_species:herd} in {first:place} "
        "for the {second_species:herd} in {second:place}."
    ),
    events.TileBought: N_(
        "{seat:player} paid {cost:money} for {tile:a_tile} from {seller:player}, now in {place:place}."
    ),
    events.TileDiscarded: N_("{seat:player} paid {cost:money} to discard {tile:a_tile}."),
    events.ZooExpanded: N_("{seat:player} paid {cost:money} to open {place:place}."),
}
"""A money action together with its price."""


class ZoolorettoNarrator(Narrator):
    landmarks = (
        (N_("birth"), events.YoungBorn),
        (N_("full enclosure"), events.EnclosureFilled),
        (N_("last round"), events.LastRoundBegan),
    )

    details = (events.TileDrawn,)
    asides = (events.YoungBorn, events.EnclosureFilled, events.LastRoundBegan)
    seat_fields = ("seat", "seller", "payer", "payee")

    def moods(self, event: Event) -> list[tuple[Seat, str]]:
        match event:
            case events.YoungBorn() | events.EnclosureFilled() | events.TileBought():
                return [(event.seat, "glad")]
            case events.TileDiscarded():
                return [(event.seat, "sore")]
            case events.TilePlaced() if event.place == BARN:
                return [(event.seat, "sore")]
        return []

    def kinds(self) -> Vocabulary:
        return {
            "tile": tile_name,
            "a_tile": a_tile,
            "tiles": lambda tiles: listed([a_tile(tile) for tile in tiles]),
            "species": tile_name,
            "herd": herd_name,
            "points": lambda count: say_n("{count} point", "{count} points", count),
            "tile_count": lambda count: say_n("{count} tile", "{count} tiles", count),
            "place": place_name,
            "truck": truck_name,
        }

    def event(self, event: Event) -> Line | None:
        template = self._template(event)
        if isinstance(event, events.GameOver):
            return self._game_over(event)
        return self.say(template, **vars(event)) if template else None

    def continues(self, last: Event, event: Event) -> bool:
        match last, event:
            case events.CoinsMoved(payer=int()), _:
                return True
            case (_, events.CoinsMoved(payer=None) | events.TilePlaced() | events.TileLoaded()):
                return True
        return False

    def run(self, run: Sequence[Event]) -> Line | None:
        cost = sum(it.amount for it in run if isinstance(it, events.CoinsMoved) and it.payer is not None)
        acts = [it for it in run if not isinstance(it, events.CoinsMoved)]
        match acts:
            case []:
                return None
            case [act] if cost:
                return self.say(_PAID[type(act)], **vars(act), cost=cost)
            case [act]:
                return self.event(act)
            case [events.TileDrawn(), loaded]:
                return self.say(
                    "{seat:player} drew {tile:a_tile} and loaded it on {truck:truck}.", **vars(loaded)
                )
        return self._unloading(acts)

    def _unloading(self, run: Sequence[Event]) -> Line:
        places: dict[Place, list[Tile]] = {}
        rest = [*run[0].tiles] if isinstance(run[0], events.TruckTaken) else []
        for event in run:
            if isinstance(event, events.TilePlaced):
                places.setdefault(event.place, []).append(event.tile)
                if event.tile in rest:
                    rest.remove(event.tile)
        parts = [
            self.say("{tiles} to {place:place}", tiles=counted(it), place=place)
            for place, it in places.items()
        ]
        load = Line.join(_("; "), [*parts, counted(rest)] if rest else parts)
        if isinstance(run[0], events.TruckTaken):
            return self.say("{seat:player} took {truck:truck}: {load}.", **vars(run[0]), load=load)
        return self.say("{seat:player} unloaded {load}.", **vars(run[0]), load=load)

    def _template(self, event: Event) -> str | None:
        match event:
            case events.TileDrawn(from_end_pile=True):
                return N_("{seat:player} drew {tile:a_tile} from the end pile.")
            case events.TilePlaced() if event.tile in STALLS and event.place != BARN:
                return N_("{seat:player} opened the {tile:tile} beside {place:place}.")
            case events.YoungBorn() if event.place == BARN:
                return N_("A young {species:species} was born to {seat:player}, and had to go to the barn.")
            case events.EnclosureFilled() if event.coins:
                return N_("{seat:player} filled {place:place} with {species:herd}, and earned {coins:money}.")
            case events.CoinsMoved(payer=int(), payee=int()):
                return N_("{payer:player} paid {payee:player} {amount:money}.")
            case events.CoinsMoved(payer=int()):
                return N_("{payer:player} paid the bank {amount:money}.")
        return _EVENTS.get(type(event))

    def _game_over(self, event: events.GameOver) -> Line:
        players = listed([self.cast.label(seat) for seat in event.winners])
        template = {
            "none": N_("{players} won with a score of {score}."),
            "coins": N_("{players} won with a score of {score}, on the most coins."),
            "shared": N_("{players} shared the win with a score of {score}."),
        }[event.tie_break]
        return self.say(template, players=players, score=event.scores[event.winners[0]])

    def luck(self, state: State, move: Move, run: Sequence[Event]) -> Line:
        return self.say("the {tile:tile} that {seat:player} drew", tile=move.tile, seat=state.turn)

    def move(self, state: State, move: Move) -> Line:
        view, template = View(state), _MOVES[move.verb]
        if move.tile in STALLS and move.place != BARN:
            template = _BESIDE.get(move.verb, template)
        elif move.verb == "swap" and move.place == BARN:
            template = _SWAP_WITH_BARN
        values = move._asdict() | {"cost": view.costs.get(move.verb, 0)}
        if move.verb == "load":
            values["tile"] = view.hand[0]
        return self.say(template, **values)
