"""The kernel's two records: the rules as tables, and the game being played.

Every array has room for the largest rules. So one compiled kernel serves all settings, it never
allocates, and passing everything to a function is passing two pointers.

A square is `(row + 1) * STRIDE + column`, and a set of squares is one word for each row, with
column 0 in the lowest bit. The rows above and below the board exist, and are always closed.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pysheet.games.moles.lab.bot_weights import DECK
from pysheet.games.moles.lab.kernel.lanes import LANES

Rules: TypeAlias = Any
Table: TypeAlias = Any

SHIFT = 7
STRIDE = 1 << SHIFT
ROWS = 64
SQUARES = ROWS * STRIDE
# The running sums have room for any box to hang over the edge of the board.
MARGIN = 56
SUMS = 184

SEATS = 6
COLOURS = 8
CARDS = 2 * DECK
ROUTES = 8192
RUNS = 256
STOPS = RUNS * LANES
SHOTS = 28
BOXES = 5400
LOG_LINES = 400_000

RANDOM = 0
PASS = -1
LOWEST = -(2**31)

# The kinds of line in the log. Each is followed by three numbers.
ATTEMPT, SPAWNED, ROW, SCURRIED, MOVE, ATTACK = range(6)


def _record(numbers: str, *others: tuple[Any, ...]) -> np.dtype[np.void]:
    return np.dtype([*others, *((name, "i8") for name in numbers.split())], align=True)


RULES = _record(
    "seats rounds colours squares majority_bonus set_size set_bonus width height "
    "setup_spawns spawning_rounds on_free_squares block_distance swap_card shots "
    "first_swap runs reach_south reach_east",
    ("shares", "f8", COLOURS),
    ("turn_yield", "f8"),
    ("card_yields", "f8", CARDS),
    ("last_use_yield", "f8"),
    ("spawn_dice", "i8", 3),
    ("colour_dice", "i8", 3),
    ("colour_of_roll", "i1", 512),
    ("starts", "i8", SEATS),
    ("uses", "i8", CARDS),
    ("square_at", "u2", 4096),
    # A route below DECK is the card of that number, used to stay. From `first_swap`, one swaps
    # with each seat. Any other is a shorter route and one more square. Where it may not stop, or
    # has whacked that square already, the offset is 0: the pawn is there, and never a mole.
    ("card_of_route", "u1", ROUTES),
    ("route_before", "u2", ROUTES),
    ("route_offset", "i2", ROUTES),
    ("last_whacked", "i2", ROUTES),
    # A bit for each route that a hand has, and that stays on the board from a row or a column.
    ("routes_of_hand", "i8", (2**DECK, ROUTES // 64)),
    ("routes_from_row", "i8", (ROWS, ROUTES // 64)),
    ("routes_from_column", "i8", (ROWS, ROUTES // 64)),
    # Routes stop in runs of LANES squares along a row, and a stop is `run * LANES + lane`.
    # A run below SEATS begins on that seat's pawn, and the others at an offset from the mover's.
    ("stop_of_route", "u2", ROUTES),
    ("run_offset", "i2", RUNS),
    ("run_in_sums", "i2", RUNS),
    ("runs_of_hand", "i8", (2**DECK, RUNS // 64)),
    ("runs_from_row", "i8", (ROWS, RUNS // 64)),
    # A shot's area is cut into boxes, which may overlap on the pawn. A box is its top, bottom,
    # left and right, the far edges left out. Its corners are offsets into the table's `sums`.
    # A shot's boxes begin at its `first_box`, and end where the next shot's begin.
    ("first_box", "u4", SHOTS + 1),
    ("boxes", "i1", (BOXES, 4)),
    ("corners", "u2", (BOXES, 4)),
    ("boxes_on_pawn", "i4", SHOTS),
    ("card_of_shot", "u1", SHOTS),
    ("shots_of_card", "i8", CARDS),
    # By SQUARES plus an offset: a bit for each shot that covers it, and that a pawn there blocks.
    ("covering", "i4", 2 * SQUARES),
    ("blocking", "i4", 2 * SQUARES),
)

TABLE = _record(
    "turn seat side moles moves logged",
    # What is written in lanes comes first, so that no lanes straddle two lines of the cache.
    ("worth_at", "i4", SQUARES),
    ("sums", "i4", SUMS * SUMS),
    ("best_yield", "i4", STOPS),
    # The odd length keeps the shots from all wanting the same few places in the cache.
    ("yields", "i4", (SHOTS, STOPS + 27 * LANES)),
    ("luck", "u8"),
    ("occupied", "i8", ROWS),
    # A mole's colour has three bits, each in a set of its own. Moving writes to the other `side`.
    ("colour_bits", "i8", (2, 3, ROWS)),
    ("stepping", "i8", (4, ROWS)),
    ("open", "i8", ROWS),
    ("pawns", "i8", SEATS),
    ("hands", "i8", (SEATS, CARDS)),
    ("whacked", "i8", (SEATS, COLOURS)),
    ("worths", "i8", COLOURS),
    ("charges", "i4", CARDS),
    ("has_pawn", "i1", SQUARES),
    ("hit_rows", "u1", BOXES),
    ("hit_columns", "i8", BOXES),
    ("ranks", "i8", ROUTES),
    # What a route whacks, less the charge for its card.
    ("gains", "i4", ROUTES),
    # Of each run in play: its first stop, and where that is in `sums` and in `worth_at`.
    ("runs", "i4", (RUNS, 3)),
)


def new_table() -> NDArray[np.void]:
    """An array that holds one TABLE record, at the start of a line of the processor's cache."""
    room = np.zeros(TABLE.itemsize + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: TABLE.itemsize].view(TABLE)
