"""The kernel's two records: the rules as tables, and the game being played.

Every array has room for the largest rules. So one compiled kernel serves all settings, it never
allocates, and passing everything to a function is passing two pointers.

A square is `(row + 1) * STRIDE + column`, and a set of squares is one word for each row, with
column 0 in the lowest bit. The rows above and below the board exist, and are always closed.
"""

from typing import Any, TypeAlias

import numpy as np

from pysheet.games.moles.prices import DECK

Rules: TypeAlias = Any
Table: TypeAlias = Any

SHIFT = 7
STRIDE = 1 << SHIFT
ROWS = 64
SQUARES = ROWS * STRIDE

SEATS = 6
COLOURS = 8
CARDS = 2 * DECK
ROUTES = 8192
ENTERED = 14_000
SHOTS = 28
BOXES = 5400
LOG_LINES = 400_000

RANDOM = 0
NO_ROUTE = 0
"""The route of a swap, or of staying: it enters no square that could hold a mole."""
PASS = -1

# The kinds of line in the log. Each is followed by three numbers.
ATTEMPT, SPAWNED, ROW, SCURRIED, MOVE, ATTACK = range(6)


def _record(numbers: str, *others: tuple[Any, ...]) -> np.dtype[np.void]:
    return np.dtype([*((name, "i8") for name in numbers.split()), *others], align=True)


RULES = _record(
    "seats rounds colours squares majority_bonus set_size set_bonus width height "
    "setup_spawns spawning_rounds on_free_squares block_distance swap_card shots",
    ("mean_spawn", "f8"),
    ("knobs", "f8", 16),
    ("shares", "f8", COLOURS),
    ("sizes", "f8", CARDS),
    ("spawn_dice", "i8", 3),
    ("colour_dice", "i8", 3),
    ("colour_of_roll", "i8", 512),
    ("starts", "i8", SEATS),
    ("uses", "i8", CARDS),
    ("square_at", "i8", 2500),
    # Each `first` says where a run begins in another array. It ends where the next begins.
    ("first_route", "u4", DECK + 1),
    ("route_offset", "i8", ROUTES),
    ("route_rows", "i8", ROUTES),
    ("route_columns", "i8", ROUTES),
    ("first_entered", "u4", ROUTES),
    ("entered", "i8", ENTERED),
    # A shot's area is cut into boxes: top, bottom, left and right, the far edges left out.
    ("first_box", "u4", SHOTS + 1),
    ("boxes", "i8", (BOXES, 4)),
    ("card_of_shot", "i8", SHOTS),
    ("shots_of_card", "i8", CARDS),
    # By SQUARES plus an offset: a bit for each shot that covers it, and that a pawn there blocks.
    ("covering", "i4", 2 * SQUARES),
    ("blocking", "i4", 2 * SQUARES),
)

TABLE = _record(
    "turn seat moles moves logged",
    ("luck", "u8"),
    # Word 0 of a row says where its moles are. The other three are the bits of their colours.
    ("rows", "i8", (ROWS, 4)),
    ("open", "i8", ROWS),
    ("pawns", "i8", SEATS),
    ("hands", "i8", (SEATS, CARDS)),
    ("whacked", "i8", (SEATS, COLOURS)),
    ("worths", "i8", COLOURS),
    ("charges", "i8", CARDS),
    ("has_pawn", "i1", SQUARES),
    ("move_card", "u2", ROUTES),
    ("move_route", "u2", ROUTES),
    ("move_to", "i8", ROUTES),
    # The search's workings.
    ("worth_at", "i4", SQUARES),
    ("worth_before", "i4", (ROWS, ROWS)),
    ("stop_of", "u2", SQUARES),
    ("stops", "i4", ROUTES),
    ("yields", "i4", (SHOTS, 2504)),
    ("best_yield", "i4", 2504),
    ("move_gain", "i4", ROUTES),
    ("move_bound", "i4", ROUTES),
    ("logging", "?"),
    ("log", "i8", (LOG_LINES, 4)),
)
