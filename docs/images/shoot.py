"""Take the manual's screenshots, in Calc on a 1366×768 screen.

Run it from the top of the repository: python -m docs.images.shoot
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path

from pysheet import Table
from pysheet.core.language import use_language
from pysheet.games import find_game
from pysheet.hosts.file import FileHost
from pysheet.table.autoplay import autoplay
from pysheet.table.create import default_players
from tests.live.books import new_game
from tests.live.desk import Session, private_screen

HERE = Path(__file__).parent
SETTLE_SECONDS = 2

# How many turns to play, and what to press then. A hint fills in the cells, so highlights show.
SCENES = {"moles": (10, ("spawn", "moles", "hint")), "harvest": (9, ("roll", "hint"))}


def mid_game(path, game, language):
    turns, buttons = SCENES[game]
    with use_language(language):
        new_game(path, game, players=default_players(find_game(game)), language=language)
    with FileHost(path) as host:
        autoplay(host, turns=turns)
    with Table.open(path) as table:
        for button in buttons:
            table.press(button)
    return path


def shoot(desk, name):
    time.sleep(SETTLE_SECONDS)
    desk.screenshot().save(HERE / f"{name}.png", optimize=True)


def main():
    with tempfile.TemporaryDirectory() as folder, private_screen() as display:
        for game in SCENES:
            for language, name in (("en", game), ("ja", f"{game}-ja")):
                book = mid_game(Path(folder, f"{name}.xlsm"), game, language)
                with closing(Session(book, display, Path(folder, name))) as desk:
                    shoot(desk, name)
                    for sheet in ("Rules", "Cards") if name == "moles" else ():
                        desk.eyes("show_sheet", sheet)
                        shoot(desk, sheet.lower())


if __name__ == "__main__":
    main()
