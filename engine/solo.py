"""One learner against CPUs as a Gymnasium environment, and the trained policy as a bot."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeAlias

from gymnasium import Env

from engine.arena.entrants import Entrant, as_entrant
from engine.core.bots import load_bot
from engine.core.errors import BadSetup, GameError
from engine.core.phrases import N_
from engine.core.protocols import History, Move, Seat
from engine.learning import GameEnv
from engine.match import Match
from engine.polling import MAX_OFFERS, BotFault, moves_since_chance
from engine.record import Player

Policy: TypeAlias = Callable[[Any, Any], Any]
"""From the observation and the mask to an action's number."""
Opponents: TypeAlias = str | Sequence[str | Entrant]

_REWARDS = ("win", "win_chances")
_NOT_IN_MASK = N_("Action {action:quoted} is not in the action mask.")


def list_opponents(opponents: Opponents) -> Sequence[str | Entrant]:
    return opponents.split(",") if isinstance(opponents, str) else opponents


class Decisions:
    """What a policy is asked, in training and in play alike.

    A CPU of the level `trader` takes over the `trades`, which are names of actions and verbs of moves.
    """

    def __init__(self, table: GameEnv, trader: str | None = None, trades: Collection[str] = ()) -> None:
        self.table, self.trades = table, trades
        self.trader = None if trader is None else load_bot(table.game, trader)
        self._kept = [number for number, action in enumerate(table.actions) if action[0] not in trades]

    def menu(self, state: Any, seat: Seat, history: History) -> Mapping[int, Move]:
        """The actions of the seat to act. With only one, the policy is not asked."""
        if self.trader and (trade := self._trade(self.trader.choose(state, seat, history), history)):
            return {0: trade}
        menu = self.table.encoding.choices(state, seat, history)
        return {number: menu[number] for number in self._kept if number in menu} if self.trader else menu

    def _trade(self, move: Any, history: History) -> Any:
        is_offer = self.table.game.is_offer
        if is_offer(move) and sum(map(is_offer, moves_since_chance(history, move.seat))) >= MAX_OFFERS:
            return None
        return move if move and move.verb in self.trades else None

    def mask(self, menu: Mapping[int, Move]) -> Any:
        return self.table.encoding.mask(menu).astype(bool)


class SoloEnv(Env[Any, Any]):
    """The learner's seat is drawn anew for each game, and the opponents follow it in their order."""

    def __init__(self, decisions: Decisions, opponents: Opponents, reward: str = "win") -> None:
        if reward not in _REWARDS:
            template = N_("{place} must be one of {expected}, not {found:quoted}.")
            raise BadSetup(template, place="reward", expected=", ".join(_REWARDS), found=reward)
        self._decisions, self._table = decisions, (table := decisions.table)
        self._shaped = reward == "win_chances"
        self._opponents = [as_entrant(table.game, entry, 0) for entry in list_opponents(opponents)]
        self.game, self.actions, self.layout = table.game, table.actions, table.layout
        self.metadata, self.render_mode = {"render_modes": ["ansi"], "render_fps": 1}, table.render_mode
        self.action_space = table.action_space("player_0")
        self.observation_space = table.observation_space("player_0")["observation"]
        self.menu: Mapping[int, Move] = {}
        """The move that each action in the mask makes."""

    @property
    def match(self) -> Match:
        return self._table.match

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, Any]:
        super().reset(seed=seed)
        self._deal(seed)
        while not self.menu:  # A very short game can end without a decision.
            self._deal(None)
        self._credited = self._chance()
        return self._observe(), {}

    def _deal(self, seed: int | None) -> None:
        table, count = self._table, len(self._opponents) + 1
        dice, *seeds = map(int, self.np_random.integers(2**48, size=count))
        self.seat = int(self.np_random.integers(count))
        players, bots = [Player(name="learner")] * count, {}
        for after, (entrant, own) in enumerate(zip(self._opponents, seeds, strict=True), 1):
            seat = (self.seat + after) % count
            players[seat] = Player(name=f"opponent_{after}", kind=entrant.kind)
            bots[seat] = entrant.make(self.game, own)
        table.match = Match.new(
            self.game, players, table.options, seed=dice if seed is None else seed, bots=bots
        )
        self._advance()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """An action outside the mask forfeits, as in the arena. Gymnasium's checks allow no exception."""
        if not self.menu:
            raise GameError(N_("The game is over."))
        if (move := self.menu.get(int(action))) is None:
            self.match.forfeit(BotFault(_NOT_IN_MASK, seat=self.seat, action=int(action)))
        else:
            self.match.play(move)
        self._advance()
        result = self.match.result
        worth = self._chance() if result is None else (self.seat in result.winners) / len(result.winners)
        reward, self._credited = worth - self._credited, worth
        capped = result is not None and result.reason == "move-cap"
        info = {} if result is None else {"result": result.model_dump(exclude_none=True)}
        return self._observe(), reward, result is not None and not capped, capped, info

    def _advance(self) -> None:
        """Play on until the learner has a choice, or the game is over."""
        match, self.menu = self.match, {}
        while True:
            while (move := match.next_move()) is not None:
                match.play(move)
            if match.over:
                return
            menu = self._decisions.menu(match.state, self.seat, match.history)
            if len(menu) > 1:
                self.menu = menu
                return
            match.play(*menu.values())

    def _chance(self) -> float:
        return float(self.game.win_chances(self.match.state)[self.seat]) if self._shaped else 0.0

    def _observe(self) -> Any:
        return self._table.encoding.observe(self.match.state, self.seat, self.match.history)

    def action_masks(self) -> Any:
        return self._decisions.mask(self.menu)

    def render(self) -> Any:
        return self._table.render()


class PolicyBot:
    """Plays as the learner did: never out of turn, and with the same moves made for it."""

    def __init__(self, decisions: Decisions, policy: Policy, fixed: Callable[[Any], object]) -> None:
        """`fixed` reads from a state the options on which the actions and the observation depend."""
        self._decisions, self._policy, self._fixed, table = decisions, policy, fixed, decisions.table
        self._trained_on = fixed(table.game.start(len(table.possible_agents), table.options))

    def choose(self, state: Any, seat: Seat, history: History = ()) -> Move | None:
        if seat != state.to_act:
            return None
        table = self._decisions.table
        if (players := len(table.game.scores(state))) != (trained := len(table.possible_agents)):
            template = N_("This policy is for {trained} players, not {players}.")
            raise BadSetup(template, trained=trained, players=players)
        if self._fixed(state) != self._trained_on:
            raise BadSetup(N_("This policy is for a game with other options."))
        menu = self._decisions.menu(state, seat, history)
        if len(menu) == 1:
            return next(iter(menu.values()))
        action = int(self._policy(table.encoding.observe(state, seat, history), self._decisions.mask(menu)))
        if action not in menu:
            raise GameError(_NOT_IN_MASK, action=action)
        return menu[action]
