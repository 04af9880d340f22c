"""A kernel runs whatever has happened to its files on disk."""

import numba
import numpy as np
import pytest
from numba.core import caching

from pysheet.games.kernels import Kernel


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Makes a kernel as a new process would. Says whether it came from the disk."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))

    def run(source="one"):
        def answer(out):
            out[0] = 42

        (tmp_path / "source.py").write_text(source, "utf-8")
        kernel, out = Kernel(answer, tmp_path / "source.py"), np.zeros(1)
        kernel(out)
        assert out[0] == 42
        return bool(kernel.dispatcher.stats.cache_hits)

    return run


def test_a_kernel_is_compiled_again_only_when_a_source_changes(run):
    assert [run(), run(), run("two"), run("two")] == [False, True, False, True]


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:40], lambda data: b"\0" * 99]
)
def test_a_damaged_file_is_replaced(run, tmp_path, pattern, damage):
    run()
    [path] = tmp_path.rglob(pattern)
    path.write_bytes(damage(path.read_bytes()))
    assert [run(), run()] == [False, True]


@pytest.mark.parametrize(
    ("owner", "method"),
    [(caching._CacheLocator, "ensure_cache_path"), (caching.IndexDataCacheFile, "_open_for_write")],
    ids=["no folder can be written to", "the disk is full"],
)
def test_a_kernel_that_cannot_be_saved_still_runs(run, monkeypatch, owner, method):
    def refuse(*_arguments):
        raise OSError

    monkeypatch.setattr(owner, method, refuse)
    assert [run(), run()] == [False, False]
