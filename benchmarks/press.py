"""A late-game `pysheet press`, beside a process that only loads and saves the same book.

    python benchmarks/press.py [RUNS]

The two take turns, so that a noisy machine slows both alike. Needs a Unix, for `os.wait4`.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

PYSHEET = [sys.executable, "-m", "pysheet"]
BARE = [
    sys.executable,
    "-c",
    "import openpyxl, sys; openpyxl.load_workbook(sys.argv[1], keep_vba=True).save(sys.argv[1])",
]


def longer(times: int) -> list[str]:
    """Settings for a game `times` the usual length."""
    uses = {"move1": 2, "move2": 2, "move3": 2, "move4": 1, "move5": 1}
    uses |= {f"weapon{number}": 2 for number in range(1, 5)}
    return [
        f"--set=rounds={8 * times}",
        *(f"--set={card}.uses={n * times}" for card, n in uses.items()),
    ]


# How the game is made, and how many of its turns are played before the press.
CASES = {
    "20x20, 4 players": ([], 31),
    "50x50, 6 players": (["--set=board=50x50", "--players=A,B,C,D,E,F"], 47),
    "20x20, 3 times as long": (longer(3), 95),
    "20x20, 10 times as long": (longer(10), 319),
}


def timed(command: list[str], book: Path, scratch: Path) -> tuple[float, float]:
    """Seconds and peak megabytes, on a fresh copy of the book."""
    shutil.copy(book, scratch)
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _pid, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main(runs: int) -> None:
    print("| game | press | bare load and save | ratio | memory |\n|---|---|---|---|---|")
    for case, (options, turns) in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            book, scratch = Path(folder, "game.xlsm"), Path(folder, "scratch.xlsm")
            for step in (
                ["new", "moles", book, "--seed=1", *options],
                ["autoplay", book, "--bot=greedy", f"--turns={turns}"],
                ["press", book, "spawn"],
            ):
                subprocess.run([*PYSHEET, *map(str, step)], check=True, stdout=subprocess.DEVNULL)
            # Move moles is the dearest press: it rolls, and works out every highlight.
            commands = [*PYSHEET, "press", str(scratch), "moles"], [*BARE, str(scratch)]
            pairs = [[timed(command, book, scratch) for command in commands] for _ in range(runs)]
        press, bare = (median(pair[side][0] for pair in pairs) for side in (0, 1))
        memory = max(pair[0][1] for pair in pairs)
        times = f"{press * 1000:.0f} ms | {bare * 1000:.0f} ms | {press / bare:.2f}"
        print(f"| {case} | {times} | {memory:.0f} MB |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 15)
