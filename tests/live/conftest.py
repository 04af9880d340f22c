import itertools
from contextlib import ExitStack, closing

import pytest

from tests.live.desk import OpenGame, private_screen
from tests.programs import need_calc


@pytest.fixture(scope="session")
def display():
    need_calc()
    with private_screen() as display:
        yield display


@pytest.fixture
def sit_at(display, tmp_path):
    """Runs `pysheet open` on a book. Whatever is still running when the test ends is killed."""
    folders = (tmp_path / f"desk{number}" for number in itertools.count())
    with ExitStack() as stack:
        yield lambda book: stack.enter_context(closing(OpenGame(book, display, next(folders))))
