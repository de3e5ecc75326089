"""Measures the Metropolis levels against each other and the baselines, and times their decisions.

python -m benchmarks.metropolis_strength [ROW]... [--scale 0.1] [--jobs N]
"""

from collections import Counter
from functools import partial
from itertools import pairwise
from statistics import fmean

from benchmarks.metropolis_baselines import Swindler
from benchmarks.metropolis_swapper import Swapper, fresh_network
from benchmarks.strength import Contest, Row, play, report, run, time_levels
from engine import load_bot
from engine.core.bots import TEMPERAMENTS
from metropolis import GAME, SQUARES, View, moves
from training.list_price import ListPricePlayer

SEED = 70_000
"""Far from the seeds of the training."""
PLAYERS = 4
ROUNDS_TO_END = 100

contest = partial(
    Contest, GAME, players=PLAYERS, seed=SEED, baselines={"list-price": ListPricePlayer, "swindler": Swindler}
)


def games_end(level: str, usual: int, scale: float, jobs: int | None) -> bool:
    """Equal bots would play each of the arena's rotations alike, so every game here has its own dice."""
    games, knockouts = max(1, round(usual * scale)), 0
    for game in range(games):
        bots = [load_bot(GAME, level) for _ in range(PLAYERS)]
        end = play(GAME, bots, SEED + game, {"max_rounds": ROUNDS_TO_END}).state
        knockouts += len(View(end).playing) == 1
    row = f"{PLAYERS} {level}, won by bankruptcy within {ROUNDS_TO_END} rounds"
    return report(row, knockouts / games, games, "90% or more", knockouts / games >= 0.9)


def swapper(scale: float, jobs: int | None) -> bool:
    baselines = {"swapper": partial(Swapper, fresh_network(scale, jobs))}
    return contest("swapper", "expert", games=400, target=0.30, baselines=baselines)(scale, jobs)


def _habits(temperament: str, games: int) -> dict[str, float]:
    """How a `normal` CPU of one temperament behaves among three steady ones."""
    verbs: Counter[str] = Counter()
    bids, cash_left = [], []
    for game in range(games):
        me = game % PLAYERS
        bots = [load_bot(GAME, "normal", 0, temperament if seat == me else None) for seat in range(PLAYERS)]
        own = [turn for turn in play(GAME, bots, SEED + game).history if turn[1].seat == me]
        verbs.update(move.verb for _, move in own)
        for (state, move), (after, following) in pairwise(own):
            if isinstance(move, moves.Build) and isinstance(following, moves.Roll):
                cash_left.append(View(after).player(me).cash)
            if isinstance(move, moves.Bid) and (auction := View(state).auction):
                bids.append(move.amount / SQUARES[auction.square].price)
    return {
        "cash left after building": fmean(cash_left or [0]),
        "mean bid, % of the price": 100 * fmean(bids or [0]),
        "offers in 10 games": 10 * verbs["offer"] / games,
        "% of offers accepted": 100 * verbs["accept"] / max(1, verbs["accept"] + verbs["decline"]),
    }


def temperaments(scale: float, jobs: int | None) -> bool:
    """Each temperament must stand out from `steady` in what it is named for."""
    games = max(1, round(100 * scale))
    habits = {temperament: _habits(temperament, games) for temperament in TEMPERAMENTS}
    for temperament, figures in habits.items():
        listed = "; ".join(f"{name}: {figure:.0f}" for name, figure in figures.items())
        print(f"{temperament}, {games} games. {listed}", flush=True)
    orders = {
        "cash left after building": ("bold", "steady", "cautious"),
        "offers in 10 games": ("stubborn", "steady", "dealer"),
    }
    return all(
        habits[low][name] < habits[middle][name] < habits[high][name]
        for name, (low, middle, high) in orders.items()
    )


ROWS: dict[str, Row] = {
    "easy": contest("easy", "random", games=1000, target=0.35),
    "normal": contest("normal", "easy", games=2000, target=0.35),
    "hard": contest("hard", "normal", games=1000, target=0.35),
    "expert": contest("expert", "hard", games=1000, target=0.33),
    "quick": contest("hard", "normal", games=1000, target=0.35, options={"rules": "quick"}),
    "family": contest("hard", "normal", games=1000, target=0.35, options={"rules": "family"}),
    "swapper": swapper,
    "list-price": contest("hard", "list-price", games=1000, target=0.90, seed=90_000),
    "swindler": contest("swindler", "hard", games=200, target=0.10),
    "normal-ends": partial(games_end, "normal", 1000),
    "hard-ends": partial(games_end, "hard", 300),
    "temperaments": temperaments,
    "times": partial(time_levels, GAME, (2, 3, 4, 4, 4, 4, 5, 6), SEED),
}

if __name__ == "__main__":
    run(ROWS, __doc__)
