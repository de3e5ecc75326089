"""The CPU player: it rates every move worth a thought, and makes the best."""

from collections.abc import Iterable
from random import Random

from engine.core.chance import seeded_number
from engine.core.phrases import Remark
from engine.core.protocols import History, Seat
from engine.search import Branch, Search
from zooloretto import moves
from zooloretto.bots import duel
from zooloretto.bots.appraisal import best_plan, valuation_for
from zooloretto.bots.draws import likely_draws
from zooloretto.bots.lookahead import Node, RoundModel, Stakes, seats_in, trucks_of
from zooloretto.bots.outlook import outlook_for_placing, outlook_of
from zooloretto.bots.spending import Scheme, schemes
from zooloretto.bots.styles import Style
from zooloretto.bots.valuation import Valuation
from zooloretto.bots.weights import RULES_OF_THUMB, Weights, tuned
from zooloretto.chapters import money
from zooloretto.game import GAME
from zooloretto.moves import Move
from zooloretto.state import State

SEARCHED_KINDS = 6
"""Of tile, when `expert` searches at a larger table. With them all, it would not get past the next turn."""


class ZooBot:
    def __init__(self, style: Style, seed: int = 0, weights: Weights | None = None) -> None:
        self.style = style
        self.seed = seed
        self._weights = weights

    def choose(self, state: State, seat: Seat, history: History = ()) -> Move | None:
        if state.to_act != seat:
            return None
        legal = state.legal_moves()
        if len(legal) == 1:
            return legal[0]
        valuation = self._valuation(state)
        if state.phase == "place":
            plan = best_plan(valuation, state.zoos[seat], state.coins[seat], state.hand, self.style.tuned)
            return moves.place(seat, *plan.steps[0])
        free = [move for move in legal if move.verb not in money.ACTIONS]
        paid = schemes(state, legal[len(free) :], valuation, self.style, history)
        if len(free) == 1 and not paid:
            return free[0]
        return self._best(state, valuation, free, paid)

    def explain(self, state: State, move: Move, history: History = ()) -> Remark | None:
        return GAME.adviser().explain(state, move)

    def _valuation(self, state: State) -> Valuation:
        style = self.style
        weights = self._weights or (
            tuned(state.setup.players, style.close) if style.tuned else RULES_OF_THUMB
        )
        outlook = outlook_for_placing(state) if state.phase == "place" else outlook_of(state)
        if style.close:
            outlook = outlook._replace(pool=state.bag)
        if outlook.rounds > style.foresight:
            outlook = outlook._replace(rounds=style.foresight)
        return valuation_for(outlook, weights)

    def _best(self, state: State, valuation: Valuation, free: list[Move], paid: list[Scheme]) -> Move:
        style, seat, players = self.style, state.turn, state.setup.players
        seats, trucks = seats_in(state), trucks_of(state)
        draws = likely_draws(state, seats) if style.tuned else []
        model = RoundModel(players, style.rivalry / (players - 1), draws)
        middle = tuple(sorted(trucks.values()))
        root: Node = Stakes(valuation, state, seats, draws), middle, seats, "".join(state.hand)

        branches: dict[Move, Branch[Node]] = {}
        for move in free:
            if move.verb == "draw":
                branches[move] = model.draw(root)
            else:
                branches[move] = (model.take if move.verb == "take" else model.load)(root, trucks[move.truck])
        for move, after, gains in paid:
            node = Stakes(valuation, after, seats, draws), middle, seats[1:] + seats[:1], ""
            branches[move] = node, model.payoff(gains), 1

        for move, lean in self._leanings(state, branches).items():
            node, reward, cost = branches[move]
            shifted = list(reward or [0.0] * players)
            shifted[seat] += lean
            branches[move] = node, shifted, cost
        choices, ways, effort = list(branches), list(branches.values()), style.effort
        if style.close and players == 2 and len(state.trucks) == duel.TRUCKS:
            if leads := duel.leads(model, root, ways, effort.steps):
                return choices[leads.index(max(leads))]
            # The trucks are all but empty, and looking a little further on seldom changes the choice.
            effort = effort._replace(most_depth=effort.least_depth)
        elif style.close and len(seats) > 1:
            model = model.roughly(root, ways, SEARCHED_KINDS)
        return choices[Search(model).choose(seat, ways, effort)]

    def _leanings(self, state: State, choices: Iterable[Move]) -> dict[Move, float]:
        """The points that temperament and a beginner's misjudgement add to moves."""
        style = self.style
        if not (style.leanings or style.doubt):
            return {}
        whim = Random(seeded_number(self.seed, state.turn, state.bag.hex(), state.coins))
        return {move: style.lean(move.verb) + style.doubt * (2 * whim.random() - 1) for move in choices}
