"""The start of a turn: draw, take a truck, or one money action."""

from dataclasses import replace
from functools import partial

from engine.core.phrases import Refusal
from tui.play.questions import Choice, Question, menu
from tui.words.i18n import N_, _, pgettext
from tui.words.line import Line, Words
from tui.words.wording import money, say
from tui.zooloretto.play.keys import VERBS
from tui.zooloretto.play.outcome import Outcome
from tui.zooloretto.play.spending import Spending
from tui.zooloretto.play.step import DraftingAsker, Step
from tui.zooloretto.play.targets import PILE, Target, truck_target
from tui.zooloretto.play.tiles import counted
from tui.zooloretto.play.trucks import go_on
from zooloretto import BARN, Move, State, moves
from zooloretto.bots.advice import best_placement
from zooloretto.coach.worth import top_plan

_ABOUT = {
    "draw": N_("Turn a tile over and load it on a truck."),
    "take": N_("Place its tiles, then sit out this round."),
    "move": N_("Put one tile from your barn into your zoo."),
    "shift": N_("To another stall space, or to the barn."),
    "swap": N_("Two species change places in your zoo."),
    "buy": N_("From another player's barn. They cannot refuse."),
    "discard": N_("One tile of your barn leaves the game."),
    "expand": N_("Open one more enclosure."),
}


class Taking(Step):
    """Each truck's outcome is its worth: the most that it can score at once."""

    topic = "place"

    def __init__(self, turn: Step) -> None:
        super().__init__(turn.asker, turn.state, turn)
        self.takes = self.view.moves("take")
        self.outcomes = {str(it): self._top(it) for it in self.takes}

    def _top(self, take: Move) -> Outcome:
        steps = top_plan(self.state, self.seat, self.view.trucks[take.truck].tiles).steps
        return Outcome.of(self.state, take, *(moves.place(self.seat, *step) for step in steps))

    def advised(self, choice: Choice) -> Outcome:
        """The way to unload it that is best in the long run, which may score less for now."""
        take = self.outcomes[choice.id].moves[0]
        return Outcome.of(self.state, take, *best_placement(self.state.apply(take)))

    def prospect(self, choice: Choice) -> list[Words]:
        """What the advised way brings, and why, if that is not the truck's whole worth."""
        top, advised = self.outcomes[choice.id], self.advised(choice)
        if (top.points, top.coins) == (advised.points, advised.coins):
            return [advised.totals(), advised.news()]
        return [say("Worth {top}. Settling for {less} pays later:", top=top.brief(), less=advised.brief())]

    def question(self) -> Question:
        worths = {id: outcome.points + outcome.coins for id, outcome in self.outcomes.items()}
        best = max(worths, key=worths.__getitem__, default=None)
        return Question("take", _("Take a truck"), [], [*map(self._take, self.takes)], best)

    def _take(self, move: Move) -> Choice:
        return self.offer(
            move,
            partial(go_on, self, move),
            [truck_target(move.truck)],
            label=Line(
                self.narrator.move(self.state, move), ": ", counted(self.view.trucks[move.truck].tiles)
            ),
            number=move.truck + 1,
            commits=len(self.outcomes[str(move)].moves) == 1,
        )

    def verb(self, choice: Choice) -> Words:
        return pgettext("zooloretto", "Take")

    def why_not(self, target: Target) -> Refusal | None:
        return self.view.why_not(moves.take(self.seat, target.number)) if target.kind == "truck" else None


class Turn(Step):
    topic = "turn"

    def __init__(self, asker: DraftingAsker, state: State) -> None:
        super().__init__(asker, state)
        self.refusals = {verb: self.view.why_none(verb) for verb in ("draw", "take", *self.view.costs)}
        self.taking = Taking(self)
        self.outcomes = self.taking.outcomes

    def question(self) -> Question:
        trucks = self.taking.question()
        choices = [replace(self.action("draw"), number=0), *trucks.choices]
        if not all(self.refusals[verb] for verb in self.view.costs):
            spend = say("Spend money ({cash:money})", cash=self.view.zoo(self.seat).coins)
            actions = [self.action(verb) for verb in self.view.costs]
            choices.append(Choice("spend", partial(menu, spend, actions), spend, number=9))
        title = self.narrator.say("Your turn, {seat:player}", seat=self.seat)
        last = [_("This is the last round.")] * self.view.last_round
        return Question("turn", title, last, choices, trucks.obvious if self.refusals["draw"] else "draw")

    def action(self, verb: str) -> Choice:
        """One kind of move, for a front with the room to offer them all at once."""
        refusal, cost = self.refusals[verb], self.view.costs.get(verb)
        return Choice(
            verb,
            partial(self._begin, verb),
            note=money(cost) if cost else "",
            help=_(_ABOUT[verb]),
            why_not=self.narrator.tell(refusal) if refusal else None,
            targets=[PILE] * (verb == "draw"),
            key=VERBS[verb],
            commits=verb == "draw",
        )

    def _begin(self, verb: str) -> Step | None:
        if verb == "draw":
            self.asker.play(moves.draw(self.seat))
            return None
        return self.taking if verb == "take" else Spending(self, verb)

    def meant_by(self, target: Target) -> str | None:
        """The kind of move that a tap on the board most likely begins."""
        if target.kind in ("pile", "truck"):
            return "draw" if target.kind == "pile" else "take"
        if target.number != self.seat:
            return "buy" if target.kind == "tile" and target.place == BARN else None
        if target.place == BARN:
            movable = any(target.tile in ("", move.tile) for move in self.view.moves("move"))
            return "move" if movable or self.refusals["discard"] else "discard"
        if target.kind == "tile":
            return "shift" if "shift" in self.refusals else None
        unopened = any(plot.place == target.place for plot in self.view.zoo(self.seat).unopened)
        return "expand" if unopened else "swap"

    def spending_on(self, verb: str, target: Target) -> Spending:
        """A money action begun on the board: past its first step, if the target answers that."""
        spending = Spending(self, verb)
        sources = [way.source for way in spending.ways.values() if way.source]
        source = next((it for it in sources if target in spending.all_of(it)), None)
        return Spending(self, verb, source) if source else spending

    def why_not(self, target: Target) -> Refusal | None:
        return self.taking.why_not(target)
