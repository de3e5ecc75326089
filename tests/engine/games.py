"""Whole games for the archive's tests. Seeded random moves make them, so no bot's tuning can change them."""

from functools import cache

from engine import load_bot, load_game
from engine.match import Match
from engine.record import Player, Record
from engine.record_file import write_record

OPTIONS = {"metropolis": {"max_rounds": 12}, "zooloretto": {}}
AWKWARD_NAMES = ["[red]x", "../a", "山田 太郎", "\x1b[31mesc"]
AS_SHOWN = ["[red]x", "../a", "山田 太郎", "\ufffd[31mesc"]


@cache
def _moves(game, count, seed):
    rules = load_game(game)
    players = [Player(name="x", kind="cpu:random")] * count
    bots = {seat: load_bot(rules, "random", seed * 10 + seat) for seat in range(count)}
    match = Match.new(rules, players, OPTIONS[game], seed=seed, bots=bots)
    match.run()
    return match.record().moves


def player(name):
    """ "cpu:easy" is a CPU, "Ada@id" has a profile, and anything else is a person's name."""
    if name.startswith("cpu:"):
        return Player(name=name.removeprefix("cpu:").title(), kind=name)
    name, _, profile = name.partition("@")
    return Player(name=name, profile=profile or None)


def played(game="zooloretto", names=("Ada", "Ben"), seed=1, *, stop=None, day=1, **keys):
    """The match after `stop` moves, by default all."""
    keys = {"id": f"{game}-{seed}-{day}", "updated": f"2026-03-{day:02}T12:00:00+00:00"} | keys
    moves = _moves(game, len(names), seed)[:stop]
    return Match(
        Record(
            game=game, players=[*map(player, names)], options=OPTIONS[game], seed=seed, moves=moves, **keys
        )
    )


def won_by(seat, names=("Ada", "Ben"), game="zooloretto", **keys):
    games = (played(game, names, seed, **keys) for seed in range(1, 100))
    return next(match for match in games if match.result.winners == [seat])


def saved(path, match, **changes):
    write_record(path, match.record().model_copy(update=changes))
    return path


def with_bad_move(match, good):
    moves = match.record().moves
    return [*moves[:good], "0 juggle", *moves[good + 1 :]]
