"""The games of a run. Each depends only on the plan and its own index, so any worker can play it."""

import time
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from engine.arena.entrants import Entrant
from engine.arena.tally import Forfeit, Standing, Tally
from engine.core.chance import seeded_number
from engine.core.errors import BadWeights
from engine.core.protocols import Seat
from engine.core.registry import load_game
from engine.match import Match
from engine.polling import BotFault, raised_by_bot
from engine.record import MAX_NAME, Player, Result
from engine.record_file import record_text


class Batch(NamedTuple):
    tally: Tally
    records: list[str]
    """Each game's record as text, if the plan asks for them."""


class Plan(NamedTuple):
    game: str
    entrants: tuple[Entrant, ...]
    options: dict[str, Any]
    seed: int
    move_cap: int | None
    summarise: Callable[[Match], Hashable] | None
    keeps_records: bool

    def empty_tally(self) -> Tally:
        return Tally(tuple(Standing(entrant.label) for entrant in self.entrants))

    def entrant_at(self, index: int, seat: Seat) -> int:
        return (seat - index) % len(self.entrants)

    def play(self, index: int) -> Match:
        game, count = load_game(self.game), len(self.entrants)
        seated = [self.entrants[self.entrant_at(index, seat)] for seat in range(count)]
        # The bots' seeds change with the rotation, or equal entrants would play one game over and over.
        seeds = [seeded_number(self.seed, "bot", index, seat) >> 32 for seat in range(count)]
        players = [
            Player(
                name=f"{entrant.label[-MAX_NAME + 4 :]} {self.entrant_at(index, seat) + 1}", kind=entrant.kind
            ).model_copy(update={"bot_seed": seeds[seat]})
            for seat, entrant in enumerate(seated)
        ]
        dice = seeded_number(self.seed, "game", index // count) >> 16
        match = Match.new(game, players, self.options, seed=dice)
        for seat, entrant in enumerate(seated):
            try:
                match.bots[seat] = entrant.make(game, seeds[seat])
            except BadWeights:
                raise
            except (Exception, SystemExit) as error:  # noqa: BLE001 (whatever a bot raises is a forfeit)
                match.forfeit(raised_by_bot(seat, error))
                return match
        match.run(self.move_cap)
        return match

    def play_batch(self, indices: range) -> Batch:
        began = time.perf_counter()
        tally, records = self.empty_tally(), []
        for index in indices:
            match = self.play(index)
            tally += self._tally(index, match)
            if self.keeps_records:
                records.append(record_text(match.record()))
        return Batch(replace(tally, seconds=time.perf_counter() - began), records)

    def _tally(self, index: int, match: Match) -> Tally:
        result, count = match.result, len(self.entrants)
        assert result is not None, "every seat has a bot, so the match ran to an end"
        seats = sorted(range(count), key=lambda seat: self.entrant_at(index, seat))
        return Tally(
            players=tuple(
                _standing(entrant, seat, result) for entrant, seat in zip(self.entrants, seats, strict=True)
            ),
            games=1,
            moves=len(match.history),
            rounds=match.state.round,
            knockouts=int(sum(match.game.is_playing(match.state, seat) for seat in seats) == 1),
            endings=Counter([result.reason]),
            summaries=Counter([self.summarise(match)] if self.summarise else []),
            forfeits=(self._forfeit(index, match, match.fault),) if match.fault else (),
        )

    def _forfeit(self, index: int, match: Match, fault: BotFault) -> Forfeit:
        return Forfeit(
            number=index + 1,
            entrant=self.entrant_at(index, fault.seat),
            seat=fault.seat,
            # A copy, because the fault's traceback holds the whole match and its cause may not pickle.
            fault=BotFault(fault.template, **fault.values),
            trace=fault.trace,
            position=match.state.position(),
            record=match.record(),
        )


def _standing(entrant: Entrant, seat: Seat, result: Result) -> Standing:
    share = Fraction(seat in result.winners, len(result.winners))
    return Standing(entrant.label, 1, share, result.scores[seat], int(result.forfeited == seat))
