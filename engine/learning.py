"""Any game as a PettingZoo AEC environment. It needs the `learning` extra."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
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

HIGHEST = 100.0
"""Every feature is clipped to lie between 0 and this."""


class Encoding(ABC):
    """How one table of a game looks to a learner. Other seats are counted on from the learner's own."""

    game: AnyGame
    actions: Sequence[Action]

    @abstractmethod
    def menu(self, state: Any, seat: Seat) -> Iterable[tuple[Action, Move]]:
        """The actions that the seat to act may take, each with the legal move that it makes."""

    @abstractmethod
    def features(self, state: Any, seat: Seat) -> Mapping[str, Sequence[float]]:
        """The observation as named blocks, whose order and lengths never change."""

    def choices(self, state: Any, seat: Seat, history: History) -> dict[int, Move]:
        """A learner has a bot's bounds, so that no policy can hold the game up."""
        game, made = self.game, moves_since_chance(history, seat)
        menu = {self.actions.index(action): move for action, move in self.menu(state, seat)}
        if len(made) >= MAX_FLOOR_MOVES and game.floor_order(state):
            return {number: move for number, move in menu.items() if move == game.fallback(state)}
        if sum(map(game.is_offer, made)) >= MAX_OFFERS:
            return {number: move for number, move in menu.items() if not game.is_offer(move)}
        return menu

    def mask(self, menu: Mapping[int, Move]) -> Any:
        mask = np.zeros(len(self.actions), np.int8)
        mask[list(menu)] = 1
        return mask

    def observe(self, state: Any, seat: Seat, history: History) -> Any:
        features = np.fromiter(chain.from_iterable(self.features(state, seat).values()), np.float32)
        return features.clip(0.0, HIGHEST)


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
        if render_mode not in (None, "ansi"):
            template = N_("{place} must be one of {expected}, not {found:quoted}.")
            raise BadSetup(template, place="render_mode", expected="None, 'ansi'", found=render_mode)
        self.metadata = {"name": f"{game.name}_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        self.game, self.encoding, self.render_mode = game, encoding, render_mode
        self.options = {**game.arena_options, **game.spell_out(options)}
        self.move_cap = move_cap or game.move_cap
        self.actions = tuple(encoding.actions)
        blocks = encoding.features(game.start(players, self.options), 0)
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
        self.menu: dict[int, Move] = {}
        """The move that each action in the mask makes."""
        if isinstance(step, Person):
            self.agent_selection = self.agents[step.seat]
            self.menu = self.encoding.choices(match.state, step.seat, match.history)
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

    def render(self) -> str | None:
        if self.render_mode is None:
            return None
        return "\n".join(f"{key}: {value}" for key, value in self.match.state.position().items())

    def close(self) -> None:
        """There is nothing to release."""

    def checked(self) -> Any:
        """This environment in PettingZoo's guard against calls before `reset`."""
        return OrderEnforcingWrapper(self)
