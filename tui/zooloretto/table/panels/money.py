"""The money actions: first the source, then the target with what it would bring."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from engine.core.phrases import Refusal
from engine.core.protocols import Seat
from tui.kit.canvas import Canvas
from tui.kit.text import cut, width_of
from tui.words.i18n import N_, _
from tui.words.line import Line, Words, styled
from tui.words.wording import money, say
from tui.zooloretto.play.keys import VERBS
from tui.zooloretto.play.outcome import Outcome, gain
from tui.zooloretto.play.tiles import chip, pen_number, place_title, tile_name
from tui.zooloretto.table.panels.choosing import ChoicePanel, Option
from tui.zooloretto.table.panels.taking import destination
from tui.zooloretto.table.scene import Mark, Target, place_target, tile_target
from tui.zooloretto.table.zoo import pen_summary
from zooloretto import BARN, KIND, Move, State, View, moves

if TYPE_CHECKING:
    from tui.table.page import Table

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


class MoneyPanel(ChoicePanel):
    help_topic = "money"

    def __init__(self, table: "Table", state: State, action: str) -> None:
        super().__init__(table, state)
        self.action = action

    def title(self) -> Words:
        return Line(_(VERBS[self.action].name), "  ", money(self.view.costs[self.action]))

    def targets(self, target: Target) -> Sequence[Target]:
        if self.action != "swap" or target.kind != "tile":
            return [target]
        barn = self.view.zoo(self.seat).barn
        return [target._replace(tile=tile) for tile in barn if KIND[tile] == target.tile]

    def name(self, target: Target) -> Line:
        zoo = self.view.zoo(target.number)
        if self.action == "expand":
            plot = zoo.unopened[0]
            return say(
                "Enclosure {number}: {spaces} spaces", number=pen_number(plot.place), spaces=plot.spaces
            )
        if target.kind == "place":
            return Line(
                pen_summary(zoo.enclosures[pen_number(target.place) - 1]), " ", place_title(target.place)
            )
        if self.action == "swap":
            return Line(chip(target.tile), f" ×{len(self.targets(target)):<2} ", place_title(BARN))
        if self.action == "buy":
            return Line(chip(target.tile), " ", self.table.cast.label(target.number))
        if self.action == "shift":
            return Line(chip(target.tile), " ", place_title(target.place))
        return Line(chip(target.tile), " ", tile_name(target.tile))


class SourcePanel(MoneyPanel):
    one_click = True

    def __init__(self, table: "Table", state: State, action: str, ways: list[MoneyMove]) -> None:
        super().__init__(table, state, action)
        self.sources: dict[Target, list[MoneyMove]] = {}
        for way in ways:
            self.sources.setdefault(way.source or way.target, []).append(way)
        best = [max(self.view.preview(way.move).points for way in own) for own in self.sources.values()]
        options = [
            Option(
                self.targets(source),
                partial(self.name, source),
                partial(self._go_on, source),
                partial(gain, points),
                partial(self._about, source, points),
            )
            for source, points in zip(self.sources, best, strict=True)
        ]
        self.offer(options, best.index(max(best)))

    def _go_on(self, source: Target) -> None:
        self.table.open_panel(TargetPanel(self.table, self.state, self.action, self.sources[source]))

    def _about(self, source: Target, points: int) -> list[Words]:
        about = styled(say("Points at best: {points}", points=gain(points)), "dim")
        return [tile_name(source.tile), about] if self.action == "buy" else [about]

    def looks_at(self) -> Seat:
        return self.current.targets[0].number

    def draw_heading(self, canvas: Canvas) -> int:
        return canvas.paragraph(0, _(_ASKS[self.action]))

    def why_not(self, target: Target) -> Refusal | None:
        """A source has no way out. The first enclosure says why."""
        if target.number != self.seat or target.kind not in ("place", "tile"):
            return None
        pens = [pen.place for pen in self.view.zoo(self.seat).enclosures if pen.place != target.place]
        if self.action == "move" and target.kind == "tile" and target.place == BARN:
            return self.view.why_not(moves.move(self.seat, target.tile, pens[0]))
        if self.action == "swap" and (target.place == BARN) == (target.kind == "tile"):
            return self.view.why_not(moves.swap(self.seat, target.place, pens[0], KIND.get(target.tile, "")))
        return None


class TargetPanel(MoneyPanel):
    def __init__(self, table: "Table", state: State, action: str, ways: list[MoneyMove]) -> None:
        super().__init__(table, state, action)
        self.source, self.example = ways[0].source, ways[0].move
        outcomes = [Outcome.of(state, way.move) for way in ways]
        options = [
            Option(
                self.targets(way.target),
                partial(self._label, way),
                partial(table.submit, way.move),
                outcome.brief,
                outcome.sentences,
                commits=True,
            )
            for way, outcome in zip(ways, outcomes, strict=True)
        ]
        self.offer(options, max(range(len(ways)), key=lambda at: (outcomes[at].points, outcomes[at].coins)))

    def _label(self, way: MoneyMove) -> Line:
        if way.source and self.action != "swap":
            return destination(self.view.zoo(self.seat), way.source.tile, way.target.place)
        return self.name(way.target)

    def verb(self) -> Words:
        return say("Pay {cost:money}", cost=self.view.costs[self.action])

    def marks(self) -> dict[Target, Mark]:
        chosen = self.targets(self.source) if self.source else ()
        return dict.fromkeys(chosen, Mark(True)) | super().marks()

    def draw_heading(self, canvas: Canvas) -> int:
        if not self.source:
            return canvas.paragraph(0, _(_ASKS[self.action]))
        arrow = styled(" ←→" if self.action == "swap" else " →", "dim")
        canvas.put(0, 0, Line(cut(self.name(self.source), canvas.width - width_of(arrow)), arrow))
        return 1

    def why_not(self, target: Target) -> Refusal | None:
        source = self.source
        if not source or target.number != self.seat or target.kind not in ("place", "tile"):
            return None
        if self.action != "swap":
            return (
                self.view.why_not(self.example._replace(place=target.place))
                if target.kind == "place"
                else None
            )
        if target.kind == "tile" and target.place != BARN:
            return None
        species = KIND.get(source.tile or target.tile, "")
        return self.view.why_not(moves.swap(self.seat, source.place, target.place, species))


def begin_action(table: "Table", state: State, action: str, at: Target | None = None) -> None:
    """Open the action's first step. If it was begun by a click on its source, go on to the second."""
    ways = _ways(View(state), action)
    if ways[0].source is None:
        only_step = TargetPanel(table, state, action, ways)
        table.open_panel(only_step)
        if at:
            only_step.select(at)
    else:
        first_step = SourcePanel(table, state, action, ways)
        table.open_panel(first_step)
        if at:
            first_step.pick(at)
