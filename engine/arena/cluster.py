"""A Dask cluster as the arena's executor. It needs the `cluster` extra."""

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any, NamedTuple

from engine.core.errors import GameError
from engine.core.phrases import N_

CONNECT_SECONDS = 10


class Cluster(NamedTuple):
    executor: Executor
    threads: int
    """Of the workers that were there on connecting."""


@contextmanager
def dask_cluster(address: str, timeout: float = CONNECT_SECONDS) -> Iterator[Cluster]:
    """Connect to a scheduler. It gives a lost worker's games to another, which plays them the same way."""
    try:
        import distributed
    except ImportError:
        raise GameError(N_("Dask is not installed. Install Meeple with its extra: meeple[cluster]")) from None
    dask: Any = distributed
    try:
        if not address.strip():
            raise ValueError("no address")  # Dask would start a cluster of its own.
        client = dask.Client(address.strip(), timeout=timeout, set_as_default=False)
    except (OSError, ValueError, ImportError) as error:
        template = N_("No Dask scheduler answers at {address:quoted}: {message}")
        raise GameError(template, address=address, message=str(error)) from None
    try:
        # Without pure=False, Dask would merge equal calls.
        yield Cluster(client.get_executor(pure=False), sum(client.nthreads().values()))
    except dask.KilledWorker:
        raise GameError(N_("A worker process died, so the run cannot go on.")) from None
    except (CancelledError, OSError, dask.client.ClosedClientError):
        raise GameError(N_("The connection to the Dask scheduler was lost.")) from None
    except (ImportError, RuntimeError) as error:
        template = N_("The cluster cannot play these games. Is this Meeple on every machine? {message}")
        raise GameError(template, message=str(error)) from error
    finally:
        client.close()
