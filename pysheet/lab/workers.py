"""Sharing games out in batches, among threads here or the workers of a Dask cluster."""

import math
import os
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple, Self

from pysheet.core.errors import TableError
from pysheet.core.game import AnyGame
from pysheet.core.language import _, current_language, use_language
from pysheet.core.study import Lineup, Study, study_of
from pysheet.lab.measures import ratios_of
from pysheet.lab.tally import Tally

# Short enough for Ctrl-C to feel immediate, and small enough to keep memory flat.
BATCH_SECONDS = 0.2
MAX_BATCH = 8192
CONNECT_SECONDS = 5


class Job(NamedTuple):
    """All that a worker needs, in a form that is small to send."""

    kind: type[AnyGame]
    rules: tuple[tuple[str, str], ...]
    players: tuple[str, ...]
    lineup: Lineup
    language: str

    @classmethod
    def of(cls, game: AnyGame, lineup: Lineup) -> Self:
        return cls(type(game), tuple(game.rules.items()), game.players, lineup, current_language())


@lru_cache(maxsize=2)
def _study(
    kind: type[AnyGame], rules: tuple[tuple[str, str], ...], players: tuple[str, ...]
) -> Study:
    return study_of(kind(dict(rules), players))


def _play(job: Job, games: range) -> tuple[Tally, float]:
    """A batch's tally, and the seconds that it took."""
    began = time.perf_counter()
    with use_language(job.language):
        played = _study(job.kind, job.rules, job.players).play(job.lineup, games)
    tally = Tally.of(len(games), ratios_of(played, job.lineup.thorough))
    return tally, time.perf_counter() - began


def _call(function: Callable[..., object], *arguments: object) -> None:
    function(*arguments)


class WorkerPool:
    """Workers. `everywhere` calls a function once in each of their processes."""

    def __init__(
        self, executor: Executor, size: int, everywhere: Callable[..., object] = _call
    ) -> None:
        self._executor, self._size, self._everywhere = executor, size, everywhere
        self._warming_up = False
        self.stopped = False
        self.on_progress: Callable[[int], object] = lambda games: None

    def stop(self) -> None:
        """For a signal handler: have `play` return what is finished, and play no more."""
        impatient = self.stopped or self._warming_up
        self.stopped = True
        if impatient:
            raise KeyboardInterrupt

    def warm_up(self, job: Job) -> None:
        """Compile and solve, so that `play` spends its time on playing."""
        try:
            self._warming_up = not self.stopped
            if self._warming_up:
                self._everywhere(_play, job, range(1))
        except KeyboardInterrupt:
            if not self.stopped:
                raise
        finally:
            self._warming_up = False

    def play(self, job: Job, games: range, seconds: float = math.inf) -> Tally:
        """Tally `games`, or as many from the first on as there is time for."""
        tally, size, deadline = Tally(), 1, time.perf_counter() + seconds
        pending: deque[Future[tuple[Tally, float]]] = deque()
        try:
            while (games or pending) and not self.stopped:
                while games and len(pending) < 2 * self._size:
                    share = min(size, math.ceil(len(games) / self._size))
                    pending.append(self._executor.submit(_play, job, games[:share]))
                    games = games[share:]
                if wait([pending[0]], timeout=BATCH_SECONDS).done:
                    batch, took = pending.popleft().result()
                    tally += batch
                    size = min(math.ceil(batch.games * BATCH_SECONDS / took), MAX_BATCH)
                    self.on_progress(batch.games)
                    if time.perf_counter() > deadline:
                        break
        finally:
            for future in pending:
                future.cancel()
        return tally


@contextmanager
def threads(workers: int | None = None) -> Iterator[WorkerPool]:
    """Kernels let go of Python's lock, so threads run side by side and share what is compiled."""
    workers = workers or os.cpu_count() or 1
    with ThreadPoolExecutor(workers) as executor:
        yield WorkerPool(executor, workers)


@contextmanager
def cluster(address: str) -> Iterator[WorkerPool]:
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise TableError(
            _("--scheduler needs Dask. Install pysheet again with its extra [cluster].")
        ) from None
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise TableError(
            _(
                "No Dask scheduler answers at {address}. Check the address, or leave out "
                "--scheduler to play on this computer.",
                address=address,
            )
        ) from None
    with client:
        if not (size := sum(client.nthreads().values())):
            raise TableError(
                _("The scheduler at {address} has no workers. Start some.", address=address)
            )
        yield WorkerPool(client.get_executor(pure=False), size, client.run)
