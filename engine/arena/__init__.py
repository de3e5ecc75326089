"""Many games between bots, with rotating seats and the same dice in every rotation."""

from engine.arena.cluster import dask_cluster
from engine.arena.entrants import Entrant
from engine.arena.running import simulate
from engine.arena.tally import Forfeit, Standing, Tally, wilson

__all__ = ["Entrant", "Forfeit", "Standing", "Tally", "dask_cluster", "simulate", "wilson"]
