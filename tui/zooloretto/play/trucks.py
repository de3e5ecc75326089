"""Loading a tile on a truck, and unloading a truck, which is all a draft until its last tile is placed."""

from collections.abc import Sequence
from functools import partial

from engine.core.phrases import Refusal
from tui.play.inputs import Option, PickOne
from tui.play.questions import Choice, Entry, Question
from tui.words.i18n import _, pgettext
from tui.words.line import Line, Words, styled
from tui.words.wording import money, say
from tui.zooloretto.play.keys import BEST, START_OVER
from tui.zooloretto.play.outcome import Outcome, gain
from tui.zooloretto.play.step import DraftingAsker, Step
from tui.zooloretto.play.targets import Target, place_target, truck_target
from tui.zooloretto.play.tiles import counted, destination, pen_number, tile_name
from zooloretto import BARN, Move, State, Tile, moves
from zooloretto.bots.advice import Worth, best_placement
from zooloretto.coach.worth import top_worth


def worth_words(worth: Worth, gap: str = " ") -> Line:
    return Line(gain(worth.points), styled(gap + money(worth.coins) if worth.coins else "", "gold"))


class Loading(Step):
    topic = "load"

    def __init__(self, asker: DraftingAsker, state: State) -> None:
        super().__init__(asker, state)
        self.tile, self.loads, trucks = self.view.hand[0], self.view.moves("load"), self.view.trucks
        self.takers = [zoo.seat for zoo in self.view.zoos if not zoo.sitting_out]
        self.worths = {
            str(move): {
                it: top_worth(state, it, (*trucks[move.truck].tiles, self.tile)) for it in self.takers
            }
            for move in self.loads
        }
        """Of each choice's truck with the tile on it, to each player still in."""

    def question(self) -> Question:
        about = _("What each truck would then be worth to you.")
        if self.takers[1:]:
            about = _("What each truck would then be worth to each player still in.")
        title = self.narrator.say("Which truck gets the {tile:tile}?", tile=self.tile)
        return Question("load", title, [about], [*map(self._choice, self.loads)], str(self.loads[0]))

    def _choice(self, move: Move) -> Choice:
        worths, number = self.worths[str(move)], move.truck + 1
        each = [Line(self.narrator.cast.label(seat), " ", worth_words(it)) for seat, it in worths.items()]
        if self.takers[1:] and len(set(worths.values())) == 1:
            each = [say("{points} for all", points=worth_words(worths[self.seat]))]
        verb = say("Load truck {number}", number=number)
        return Choice(
            str(move),
            partial(self.asker.play, move),
            Line(verb, ": ", counted(self.view.trucks[move.truck].tiles)),
            verb,
            note=Line.join(_(", "), each),
            targets=[truck_target(move.truck)],
            number=number,
            commits=True,
        )

    def verb(self, choice: Choice) -> Words:
        return choice.brief

    def why_not(self, target: Target) -> Refusal | None:
        return self.view.why_not(moves.load(self.seat, target.number)) if target.kind == "truck" else None


def go_on(step: Step, *more: Move) -> Step | None:
    """Add moves to those drafted: ask for the next tile, or play them all."""
    after = Outcome.of(step.state, *more).after
    if after.phase == "place":
        return Unloading(step.asker, after, step, [*step.drafted, *more])
    step.asker.play_on(step.state, step.drafted, *more)
    return None


def best_for_all(step: Step, plan: Outcome) -> Choice:
    steps = Line.join("; ", step.told(plan))
    run = partial(go_on, step, *plan.moves)
    return Choice(
        "best", run, Line(_(BEST.name), ": ", steps), note=plan.note(), key=BEST, number=7, commits=True
    )


class Unloading(Step):
    """Where one tile of the hand goes."""

    topic = "place"

    def __init__(
        self, asker: DraftingAsker, state: State, earlier: Step | None, drafted: Sequence[Move]
    ) -> None:
        super().__init__(asker, state, earlier)
        self.drafted, self.plan = drafted, Outcome.of(state, *best_placement(state))
        self.hold(self.plan.moves[0].tile)

    def hold(self, tile: Tile) -> None:
        self.tile, self.places = tile, [move for move in self.view.moves("place") if move.tile == tile]
        self.outcomes = {str(move): Outcome.of(self.state, move) for move in self.places}

    def question(self) -> Question:
        best = next(str(move) for move in self.plan.moves if move.tile == self.tile)
        entries: list[Entry] = [self._choice(move, best) for move in self.places]
        entries.append(best_for_all(self, self.plan))
        if len(tiles := dict.fromkeys(self.view.hand)) > 1:
            options = [Option(tile, tile_name(tile)) for tile in tiles]
            entries.append(PickOne("tile", _("Tile to place"), options, self.tile, self.hold, number=8))
        if self.earlier:
            entries.append(Choice("start-over", self._start_over, key=START_OVER, number=9))
        return Question("place", _("Place your tiles"), [counted(self.view.hand)], entries, best)

    def _choice(self, move: Move, best: str) -> Choice:
        return self.offer(
            move,
            partial(go_on, self, move),
            [place_target(self.seat, move.place)],
            best,
            brief=destination(self.view.zoo(self.seat), move.tile, move.place),
            number=6 if move.place == BARN else pen_number(move.place),
            commits=len(self.view.hand) == 1,
        )

    def _start_over(self) -> None:
        step: Step = self
        while step.earlier and step.drafted:
            self.front.dismiss(step)
            step = step.earlier

    def verb(self, choice: Choice) -> Words:
        return pgettext("zooloretto", "Place")

    def why_not(self, target: Target) -> Refusal | None:
        if target.kind == "place" and target.number == self.seat:
            return self.view.why_not(moves.place(self.seat, self.tile, target.place))
        return None
