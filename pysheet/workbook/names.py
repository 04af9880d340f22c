"""The defined names and sizes that the template and the presses agree on.

Everything is found by name, so sheets can be renamed and whole blocks moved. Saved games depend
on all of this: a change needs a new format version.
"""

from pysheet.hosts.base import OURS

# For people and programs
BOARD, STATUS = "board", "status"
PLAYERS, BOTS, SEED = "players", "bots", "seed"
COMMON_CELLS = (BOARD, STATUS, PLAYERS, BOTS, SEED)
COMMON_BUTTONS = ("hint", "undo", "redo", "new", "print", "rules", "simulate")

# The Board sheet
GRID, BANNER, PANEL = (OURS + name for name in ("grid", "banner", "panel"))
PANEL_WIDTH = 24
LEGEND_ENTRY_WIDTH = 3
MAX_INPUTS, MAX_INPUTS_APART = 8, 3

# The Log sheet: the heading of each column
LOG_COLUMNS = tuple(
    f"{OURS}log_{name}"
    for name in ("step", "round", "player", "phase", "choice", "result", "record", "notes")
)
LOG_STEP, LOG_CHOICE, LOG_RECORD, LOG_NOTES = (LOG_COLUMNS[index] for index in (0, 4, 6, 7))

# The Summary sheet
SUMMARY = OURS + "summary"
SUMMARY_SIZE = (500, 15)

# The Rules sheet, by the heading of each column, and the Cards sheet
RULE_KEYS, RULE_VALUES, RULES_IN_PLAY = (
    f"{OURS}rule_{name}" for name in ("keys", "values", "in_play")
)
RULES_STATUS, CARDS_STATUS = OURS + "rules_status", OURS + "cards_status"
CANVAS = OURS + "card_"

# The hidden sheet. The last five are written at each press.
FORMAT, LANGUAGE, SETUP_HELP = (OURS + name for name in ("format", "language", "setup_help"))
LOG_END, STRUCK, PAINT, SEAT, OUTLINE = (
    OURS + name for name in ("log_end", "struck", "paint", "seat", "outline")
)
MAX_LOOKUPS = 10_000

REFUSED = "⚠ "
"""Begins a refusal in a status cell, which a conditional format then turns red."""
