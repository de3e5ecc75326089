"""A money action: first its source, if it has one, and then its target."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from engine.core.phrases import Refusal
from tui.play.questions import Choice, Question
from tui.words.i18n import N_, _
from tui.words.line import Line, Words
from tui.words.wording import money, say
from tui.zooloretto.play.keys import VERBS
from tui.zooloretto.play.outcome import Outcome, gain
from tui.zooloretto.play.step import Step
from tui.zooloretto.play.targets import Target, place_target, tile_target
from tui.zooloretto.play.tiles import counted, destination, pen_number, place_title, tile_name
from zooloretto import BARN, KIND, Move, View, moves
from zooloretto.bots.advice import best_of

_ASKS = {
    "move": N_("Which tile leaves the barn?"),
    "shift": N_("Which stall?"),
    "swap": N_("Which animals?"),
    "buy": N_("Which tile, from whose barn?"),
    "discard": N_("Which tile leaves the game?"),
    "expand": N_("Open one more enclosure."),
}


class MoneyMove(NamedTuple):
    """A legal move, as a source and a target on the board. In a swap, a tile stands for its species."""

    source: Target | None
    target: Target
    move: Move


def _ways(view: View, verb: str) -> list[MoneyMove]:
    seat, found = view.turn, []
    for move in view.moves(verb):
        there = place_target(seat, move.place)
        if verb == "expand":
            found.append(MoneyMove(None, place_target(seat, view.zoo(seat).unopened[0].place), move))
        elif verb == "discard":
            found.append(MoneyMove(None, tile_target(seat, BARN, move.tile), move))
        elif verb == "swap":
            here = place_target(seat, move.source)
            there = tile_target(seat, BARN, move.tile) if move.tile else there
            found += [MoneyMove(here, there, move), MoneyMove(there, here, move)]
        else:
            owner = move.seller if verb == "buy" else seat
            found.append(MoneyMove(tile_target(owner, move.source or BARN, move.tile), there, move))
    return sorted(found, key=lambda way: way.source or ()) if verb == "swap" else found


def _at_once(outcome: Outcome) -> tuple[int, int]:
    return outcome.points, len(outcome.births)


class Spending(Step):
    topic = "money"

    def __init__(self, earlier: Step, action: str, source: Target | None = None) -> None:
        super().__init__(earlier.asker, earlier.state, earlier)
        self.action, self.source, self.cost = action, source, self.view.costs[action]
        ways = [way for way in _ways(self.view, action) if source in (None, way.source)]
        self.pays = ways[0].source == source
        """Whether this is the last step."""
        self.ways: dict[str, MoneyMove] = {}
        """By the id of its choice. For a source, the one that scores most."""
        for way in ways:
            id = " ".join(map(str, way.source[1:])) if way.source and not self.pays else str(way.move)
            outcome = Outcome.of(self.state, way.move)
            if id not in self.ways or _at_once(outcome) > _at_once(self.outcomes[id]):
                self.ways[id], self.outcomes[id] = way, outcome
        self.best = max(self.ways, key=lambda id: _at_once(self.outcomes[id]))
        if self.pays:
            surest = max(map(self._plain_good, self.ways))
            good = [way.move for id, way in self.ways.items() if self._plain_good(id) == surest]
            self.best = str(best_of(self.state, good))

    def _plain_good(self, id: str) -> tuple[bool, bool]:
        """A tile stays out of the barn, and a pair breeds, whatever the learned value makes of that."""
        if self.action == "swap":
            return True, True
        return self.ways[id].move.place != BARN, any(it.place != BARN for it in self.outcomes[id].births)

    def question(self) -> Question:
        title = Line(_(VERBS[self.action].name), "  ", money(self.cost))
        line = self._in_full(self.source) if self.source else _(_ASKS[self.action])
        return Question(self.action, title, [line], [*map(self._choice, self.ways)], self.best)

    def _choice(self, id: str) -> Choice:
        source, target, move = self.ways[id]
        if source and not self.pays:
            run = partial(Spending, self, self.action, source)
            note = say("Points at best: {points}", points=gain(self.outcomes[id].points))
            return Choice(
                id, run, self._in_full(source), self.name(source), note=note, targets=self.all_of(source)
            )
        placed = source and self.action != "swap"
        brief = destination(self.view.zoo(self.seat), move.tile, move.place) if placed else self.name(target)
        play = partial(self.asker.play, move)
        return self.offer(move, play, self.all_of(target), self.best, brief=brief, commits=True)

    def all_of(self, target: Target) -> Sequence[Target]:
        """A species leaves the barn together."""
        if self.action != "swap" or target.kind != "tile":
            return [target]
        barn = self.view.zoo(self.seat).barn
        return [target._replace(tile=tile) for tile in barn if KIND[tile] == target.tile]

    def name(self, target: Target) -> Line:
        """Beside its picture."""
        if self.action == "expand":
            return say("{spaces} more spaces", spaces=self.view.zoo(self.seat).unopened[0].spaces)
        if self.action == "buy":
            return self.narrator.cast.label(target.number)
        return place_title(target.place) if self.action in ("swap", "shift") else tile_name(target.tile)

    def _in_full(self, source: Target) -> Line:
        tiles: Sequence[str] = [it.tile for it in self.all_of(source)]
        if source.kind == "place":
            tiles = self.view.zoo(self.seat).enclosures[pen_number(source.place) - 1].animals
        return Line(self.name(source), "" if self.action == "move" else Line(": ", counted(tiles)))

    def verb(self, choice: Choice) -> Words:
        return say("Pay {cost:money}", cost=self.cost) if self.pays else super().verb(choice)

    def why_not(self, target: Target) -> Refusal | None:
        """For a source with no way out, the first enclosure says why."""
        source, whole = self.source, target.kind == "place"
        if target.number != self.seat or not target.place:
            return None
        pens = [pen.place for pen in self.view.zoo(self.seat).enclosures if pen.place != target.place]
        in_barn = not whole and target.place == BARN
        if self.action == "swap" and (in_barn or (whole and (source or target.place != BARN))):
            other = source or place_target(self.seat, pens[0])
            species = KIND.get(other.tile or target.tile, "")
            return self.view.why_not(moves.swap(self.seat, other.place, target.place, species))
        if source and whole:
            return self.view.why_not(self.ways[self.best].move._replace(place=target.place))
        if self.action == "move" and in_barn and not source:
            return self.view.why_not(moves.move(self.seat, target.tile, pens[0]))
        return None
