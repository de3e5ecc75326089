"""Any game as a PettingZoo AEC environment. It needs the `learning` extra."""

import secrets
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import Any, TypeAlias

from engine.core.chance import seeded_number
from engine.core.errors import BadSetup, GameError
from engine.core.game import AnyGame, Options
from engine.core.phrases import N_
from engine.core.protocols import History, Move, Seat
from engine.match import Due, Match, Person
from engine.polling import MAX_FLOOR_MOVES, MAX_OFFERS, moves_since_chance
from engine.record import Player

try:
    import numpy as np
    from gymnasium.spaces import Box, Dict, Discrete
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}. Install Meeple with its extra: meeple[learning]") from error

Action: TypeAlias = tuple[str | int | float, ...]
"""What an action's number stands for, such as ("take", 2)."""

Blocks: TypeAlias = Mapping[str, Sequence[float]]
"""Parts of an observation, by name."""

HIGHEST = 100.0
"""Every feature is clipped to lie between 0 and this."""
_BOUNDS = np.array(0.0, np.float32), np.array(HIGHEST, np.float32)
_RENDER_MODES = ("ansi", "human")


class Encoding(ABC):
    """How one table of a game looks to a learner. Other seats are counted on from the learner's own."""

    game: AnyGame
    """The environment sets this."""
    actions: Sequence[Action]

    @abstractmethod
    def menu(self, state: Any, seat: Seat) -> Iterable[tuple[Action, Move]]:
        """The actions that the seat to act may take, each with the legal move that it makes."""

    @abstractmethod
    def features(self, state: Any, seat: Seat) -> Blocks:
        """The observation as named blocks, whose order and lengths never change."""

    @cached_property
    def numbers(self) -> dict[Action, int]:
        return {action: number for number, action in enumerate(self.actions)}

    def choices(self, state: Any, seat: Seat, history: History) -> Mapping[int, Move]:
        """The menu by action number, within a bot's bounds, so that no policy can hold the game up."""
        game, (offers, moves) = self.game, self.made(seat, history)
        menu = self.numbered(state, seat, offers < MAX_OFFERS)
        if moves >= MAX_FLOOR_MOVES and game.floor_order(state):
            fallback = game.fallback(state)
            return {number: move for number, move in menu.items() if move == fallback}
        return menu

    def made(self, seat: Seat, history: History) -> tuple[int, int]:
        """What the bounds count: the seat's offers, and all its moves, since chance last moved."""
        moves = moves_since_chance(history, seat)
        return sum(map(self.game.is_offer, moves)), len(moves)

    def numbered(self, state: Any, seat: Seat, may_offer: bool) -> Mapping[int, Move]:
        numbers, is_offer = self.numbers, self.game.is_offer
        return {
            numbers[action]: move
            for action, move in self.menu(state, seat)
            if may_offer or not is_offer(move)
        }

    def mask(self, menu: Mapping[int, Move]) -> Any:
        mask = bytearray(len(self.actions))
        for number in menu:
            mask[number] = 1
        return np.frombuffer(mask, np.int8)

    def blocks(self, state: Any, seat: Seat, history: History) -> Blocks:
        """A game in which the bounds can bind adds what is `made` to its features."""
        return self.features(state, seat)

    def observe(self, state: Any, seat: Seat, history: History) -> Any:
        blocks = self.blocks(state, seat, history).values()
        floats = b"".join([block if isinstance(block, array) else array("f", block) for block in blocks])
        return np.minimum(np.maximum(np.frombuffer(floats, np.float32), _BOUNDS[0]), _BOUNDS[1])


def packed(blocks: Blocks) -> dict[str, Sequence[float]]:
    """Blocks in the form that is quickest to observe, for those that are cached."""
    return {name: array("f", block) for name, block in blocks.items()}


def one_hot(value: object, choices: Iterable[object]) -> list[float]:
    return [value == choice for choice in choices]


def seats_from(seat: Seat, players: int) -> list[Seat]:
    return [(seat + step) % players for step in range(players)]


class GameEnv(AECEnv):  # type: ignore[misc]
    """Asks the seat to act, and plays chance itself. The winners share a reward of 1 at the end."""

    def __init__(
        self,
        game: AnyGame,
        encoding: Encoding,
        players: int,
        options: Options | None = None,
        move_cap: int | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            template = N_("{place} must be one of {expected}, not {found:quoted}.")
            raise BadSetup(template, place="render_mode", expected="None, 'ansi', 'human'", found=render_mode)
        self.metadata = {
            "name": f"{game.name}_v0",
            "render_modes": [*_RENDER_MODES],
            "is_parallelizable": False,
        }
        self.game, self.encoding, self.render_mode = game, encoding, render_mode
        encoding.game = game
        self.options = {**game.arena_options, **game.spell_out(options)}
        self.move_cap = move_cap or game.move_cap
        self.actions = tuple(encoding.actions)
        blocks = encoding.blocks(game.start(players, self.options), 0, ())
        edges = [0, *accumulate(map(len, blocks.values()))]
        self.layout = dict(zip(blocks, map(slice, edges, edges[1:]), strict=True))
        """Where each named block lies in an observation."""
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.action_spaces: dict[str, Any] = {
            agent: Discrete(len(self.actions)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: Dict(
                observation=Box(0.0, HIGHEST, (edges[-1],), np.float32),
                action_mask=Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = Box(0.0, HIGHEST, (players * edges[-1],), np.float32)
        self._next_seed = secrets.randbits(48)

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed fixes this game's chance, and that of later games reset without one."""
        seed = self._next_seed if seed is None else int(seed)
        self._next_seed = seeded_number(seed, "next game") >> 16
        self.agents = self.possible_agents.copy()
        self.match = Match.new(
            self.game, [Player(name=name) for name in self.agents], self.options, seed=seed
        )
        self.match.move_cap = self.move_cap
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._advance()

    def step(self, action: Any) -> None:
        if self.match.over:
            self._was_dead_step(action)
            return
        move = None if action is None else self.menu.get(int(action))
        if move is None:
            raise GameError(N_("Action {action:quoted} is not in the action mask."), action=action)
        self.match.play(move)
        self._advance()

    def _advance(self) -> None:
        match = self.match
        while isinstance(step := match.what_next(), Due):
            match.play(step.move)
        self.menu: Mapping[int, Move] = {}
        """The move that each action in the mask makes."""
        if isinstance(step, Person):
            self.agent_selection = self.agents[step.seat]
            self.menu = self.encoding.choices(match.state, step.seat, match.history)
        if self.render_mode == "human":
            self.render()
        if (result := match.result) is None:
            return
        ended = self.terminations if result.reason == "rules" else self.truncations
        for seat, agent in enumerate(self.agents):
            ended[agent] = True
            self.rewards[agent] = (seat in result.winners) / len(result.winners)
        self._accumulate_rewards()
        self.agent_selection = self.agents[0]

    def observe(self, agent: str) -> dict[str, Any]:
        match, encoding = self.match, self.encoding
        return {
            "observation": encoding.observe(match.state, self.possible_agents.index(agent), match.history),
            "action_mask": encoding.mask(self.menu if agent == self.agent_selection else {}),
        }

    def state(self) -> Any:
        """Every agent's observation, in seat order."""
        match, seats = self.match, range(len(self.possible_agents))
        return np.concatenate([self.encoding.observe(match.state, seat, match.history) for seat in seats])

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        text = "\n".join(f"{key}: {value}" for key, value in self.match.state.position().items())
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def checked(self) -> Any:
        """This environment in PettingZoo's guard against calls before `reset`."""
        return _Guard(self)


class _Guard(OrderEnforcingWrapper):  # type: ignore[misc]
    """Spares a step the wrapper's `__getattr__`, which costs more than the move does."""

    agents = property(attrgetter("env.agents"))
    agent_selection = property(attrgetter("env.agent_selection"))

    def last(self, observe: bool = True) -> Any:
        return self.env.last(observe) if self._has_reset else super().last(observe)
