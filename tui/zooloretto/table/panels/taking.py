"""Taking a truck and placing its tiles. It is all a draft until the last tile is confirmed."""

from functools import partial
from typing import TYPE_CHECKING, cast

from engine.core.phrases import Refusal
from tui.kit.canvas import Canvas
from tui.kit.dialogs import Message
from tui.kit.text import cut
from tui.play.questions import Choice
from tui.table.home import HINT, UNDO
from tui.words.i18n import _, pgettext
from tui.words.line import Line, Words, styled
from tui.words.wording import say
from tui.zooloretto.play.keys import BEST, OTHER_TILE, START_OVER
from tui.zooloretto.play.outcome import Outcome
from tui.zooloretto.play.tiles import chip, chips, herd_name, pen_number, place_title
from tui.zooloretto.table.panels.choosing import ChoicePanel, Option, draw_tile_heading
from tui.zooloretto.table.scene import Mark, Target, place_target, truck_target
from zooloretto import BARN, STALLS, Move, Place, State, Tile, ZooView, moves
from zooloretto.bots.advice import best_placement

if TYPE_CHECKING:
    from tui.table.page import Table
    from tui.zooloretto.table.view import ZoolorettoView


def destination(zoo: ZooView, tile: Tile, place: Place) -> Line:
    """A place as a row of a list."""
    if place == BARN:
        return place_title(place)
    number, species = pen_number(place), zoo.enclosures[pen_number(place) - 1].species
    if tile in STALLS:
        return say("Beside enclosure {number}", number=number)
    return (
        say("{number}: with the {herd}", number=number, herd=herd_name(species))
        if species
        else place_title(place)
    )


def play_on(table: "Table", state: State, drafted: list[Move], *more: Move) -> None:
    """Add moves to a draft that has led to `state`: ask for the next tile, or play it all."""
    after = state
    for move in more:
        after = after.apply(move)
    if after.phase == "place":
        table.open_panel(PlacePanel(table, after, [*drafted, *more]))
        return
    table.submit(*drafted, *more)
    cast("ZoolorettoView", table.view).motion.hold(state, list(drafted))


class TakePanel(ChoicePanel):
    help_topic = "place"

    def __init__(self, table: "Table", state: State) -> None:
        super().__init__(table, state)
        self.plans = [[take, *best_placement(state.apply(take))] for take in self.view.moves("take")]
        outcomes = [Outcome.of(state, *plan) for plan in self.plans]
        options = [
            Option(
                [truck_target(plan[0].truck)],
                partial(self._label, plan[0].truck),
                partial(play_on, table, state, [], plan[0]),
                outcome.brief,
                partial(self._details, plan, outcome),
                commits=len(plan) == 1,
            )
            for plan, outcome in zip(self.plans, outcomes, strict=True)
        ]
        self.offer(options, max(range(len(options)), key=lambda at: outcomes[at].points + outcomes[at].coins))

    def _label(self, truck: int) -> Line:
        return Line(truck + 1, " ", chips(self.view.trucks[truck].tiles))

    def _details(self, plan: list[Move], outcome: Outcome) -> list[Words]:
        if self.roomy:
            zoo = self.view.zoo(self.seat)
            steps = [
                Line(chip(move.tile), " → ", destination(zoo, move.tile, move.place)) for move in plan[1:]
            ]
            return [*outcome.sentences(), *steps]
        steps = [
            Line(chip(move.tile), "→", _("barn") if move.place == BARN else pen_number(move.place))
            for move in plan[1:]
        ]
        return [*outcome.sentences(), Line.join("  ", steps)]

    def marks(self) -> dict[Target, Mark]:
        """The places that the best way to unload it would use are lit as well."""
        plan = self.plans[self.listing.cursor]
        return super().marks() | {place_target(self.seat, move.place): Mark() for move in plan[1:]}

    def title(self) -> Words:
        return _("Take a truck")

    def verb(self) -> Words:
        return pgettext("zooloretto", "Take")

    def more_buttons(self) -> list[Choice]:
        plan = self.plans[self.listing.cursor]
        return [Choice(BEST, partial(play_on, self.table, self.state, [], *plan), commits=True)]

    def why_not(self, target: Target) -> Refusal | None:
        return self.view.why_not(moves.take(self.seat, target.number)) if target.kind == "truck" else None


class PlacePanel(ChoicePanel):
    """One tile of the hand. Each further tile opens another of these, so going back is closing it."""

    help_topic = "place"
    one_click = True

    def __init__(self, table: "Table", state: State, drafted: list[Move]) -> None:
        super().__init__(table, state)
        self.drafted, self.plan = drafted, best_placement(state)
        self.hold(self.plan[0].tile)

    def hold(self, tile: Tile) -> None:
        self.tile = tile
        places = [move for move in self.view.moves("place") if move.tile == tile]
        outcomes = [Outcome.of(self.state, move) for move in places]
        options = [
            Option(
                [place_target(self.seat, move.place)],
                partial(destination, self.view.zoo(self.seat), tile, move.place),
                partial(play_on, self.table, self.state, self.drafted, move),
                outcome.brief,
                partial(self._details, move, outcome, outcomes),
                commits=len(self.view.hand) == 1,
            )
            for move, outcome in zip(places, outcomes, strict=True)
        ]
        self.offer(options, next((places.index(move) for move in self.plan if move in places), 0))

    def _details(self, move: Move, outcome: Outcome, all_outcomes: list[Outcome]) -> list[Words]:
        patient = move in self.plan and any(other.points > outcome.points for other in all_outcomes)
        return [*outcome.sentences(), *([styled(_("Best in the long run."), "dim")] if patient else [])]

    def _hint(self) -> None:
        """The table's own hint knows nothing of the draft."""
        steps = [self.table.narrator.move(self.state, move) for move in self.plan]
        self.table.open_dialog(Message(_("Hint"), steps))

    def _next_tile(self) -> None:
        tiles = list(dict.fromkeys(self.view.hand))
        self.hold(tiles[(tiles.index(self.tile) + 1) % len(tiles)])

    def _start_over(self) -> None:
        for panel in self.table.panels:
            if isinstance(panel, PlacePanel):
                panel.close()

    def title(self) -> Words:
        return _("Place your tiles")

    def verb(self) -> Words:
        return pgettext("zooloretto", "Place")

    def more_buttons(self) -> list[Choice]:
        best = Choice(BEST, partial(play_on, self.table, self.state, self.drafted, *self.plan), commits=True)
        return [best, Choice(START_OVER, self._start_over)] if self.drafted else [best]

    def actions(self) -> list[Choice]:
        actions = super().actions()
        if len(set(self.view.hand)) > 1:
            actions.append(Choice(OTHER_TILE, self._next_tile))
        if self.drafted:
            actions += [Choice(UNDO, self.close, listed=False)]
        if self.drafted and self.table.session.assists:
            actions.append(Choice(HINT, self._hint))
        return actions

    def why_not(self, target: Target) -> Refusal | None:
        if target.kind == "place" and target.number == self.seat:
            return self.view.why_not(moves.place(self.seat, self.tile, target.place))
        return None

    def draw_heading(self, canvas: Canvas) -> int:
        waiting = list(self.view.hand)
        waiting.remove(self.tile)
        width = 4 * len(waiting)
        more, top = draw_tile_heading(
            canvas.sub(width=canvas.width - width), self.tile, len(self.options) + 5
        )
        row, x = (more, 0) if more.height else (canvas, canvas.width - width + 1)
        if more.height and waiting:
            row = canvas.sub(more.left - canvas.left, more.top - canvas.top)
            x = row.put(0, 0, cut(styled(pgettext("zooloretto", "then"), "dim"), row.width - width)) + 1
        for tile in waiting:
            x = row.put(x, 0, chip(tile), click=None if row.upright else partial(self.hold, tile)) + 1
        return top
