"""From a real click to the repainted board in Calc, late in a mole game.

Run it from the top of the repository: python -m benchmarks.click
"""

import mmap
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing, nullcontext
from itertools import cycle, islice
from pathlib import Path
from unittest.mock import Mock

from pysheet.hosts.excel import ExcelHost
from pysheet.hosts.file import FileHost
from pysheet.table.autoplay import autoplay
from pysheet.table.buttons import answer
from tests.hosts.pretend_excel import pretend_excel
from tests.live.books import new_game
from tests.live.desk import Session, private_screen

LATE_TURN = 31
SAMPLES = 20
SETTLE_SECONDS = 0.7
BUTTONS = ("moles", "undo")  # The first moves every mole, and the second puts them back.
LINE_BYTES, LINES = 1366 * 4, 768


def book_at_turn(folder, turn):
    book = new_game(folder / f"turn{turn}.xlsm")
    with FileHost(book) as host:
        autoplay(host, "greedy", turns=turn - 1)
        answer(host, "spawn")
    return book


def count_calls(book):
    with pretend_excel(book) as opened:
        host = Mock(wraps=ExcelHost(opened))
        answer(host, "moles")
        calls = Counter(name for name, *_ in host.method_calls)
        return f"host calls {dict(calls)}, range transfers {dict(opened.app.impl.transfers)}"


def watcher(screen_file, left, top, right, bottom):
    """A function that gives the pixels of a box. A screenshot would take a core from Calc."""
    with screen_file.open("rb") as file:
        screen = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    starts = [len(screen) - (LINES - line) * LINE_BYTES for line in range(top, bottom)]
    return lambda: [screen[start + left * 4 : start + right * 4] for start in starts]


def time_repaints(pixels, prepare, act):
    """`act(0)` and `act(1)` alternate. The first of each shows what picture to wait for."""
    pictures, times = {}, []
    for side in islice(cycle((0, 1)), SAMPLES + 2):
        with prepare(side):
            start = time.perf_counter()
            act(side)
            if side in pictures:
                while pixels() != pictures[side]:
                    assert time.perf_counter() < start + 30, "the board was not repainted"
                    time.sleep(0.002)
                times.append((time.perf_counter() - start) * 1000)
        time.sleep(SETTLE_SECONDS)
        pictures.setdefault(side, pixels())
    assert pictures[0] != pictures[1]
    return f"median {statistics.median(times):.0f} ms, from {min(times):.0f} to {max(times):.0f}"


def time_calc(book, display, folder):
    # Asking where things are wakes Calc's accessibility layer, which slows it. So ask another.
    with closing(Session(book, display, folder / "survey")) as desk:
        buttons = [desk.eyes("button_box", f"press_{button}") for button in BUTTONS]
        first, last, aim = desk.eyes("cell_boxes", ["A1", "T20", "aim"])
        pixels = watcher(folder / "Xvfb_screen0", *first[:2], *last[:2])
        desk.quit()

    with closing(Session(book, display, folder / "timed")) as desk:

        def hold_button(side):
            desk.point_at(buttons[side])
            desk.xdotool("mousedown", 1, "sleep", 0.1)
            return desk.until_saved()

        def type_and_hold_button(side):
            desk.point_at(aim)
            desk.xdotool("click", 1, "type", "NS"[side])
            return hold_button(side)

        def release_button(_side):
            desk.xdotool("mouseup", 1)

        def write_block(side):
            desk.eyes("overwrite", "A1:T20", [["●○"[side]] * 20] * 20)

        print("click to repaint:", time_repaints(pixels, hold_button, release_button))
        print("in mid-typing:", time_repaints(pixels, type_and_hold_button, release_button))
        desk.eyes("show_blank_sheet")
        print("bare 20×20 write to repaint:", time_repaints(pixels, nullcontext, write_block))


def main():
    with tempfile.TemporaryDirectory() as name, private_screen("-fbdir", name) as display:
        folder = Path(name)
        books = {turn: book_at_turn(folder, turn) for turn in (1, LATE_TURN)}
        for turn, book in books.items():
            print(f"turn {turn}:", count_calls(book))
        time_calc(books[LATE_TURN], display, folder)


if __name__ == "__main__":
    main()
