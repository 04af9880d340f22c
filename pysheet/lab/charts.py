"""The report's charts. They are the spreadsheet's own, drawn from the sheet of figures."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_range_abs

from pysheet.core.study import Estimate, Measure
from pysheet.core.view import GRID_LINE, INK
from pysheet.lab.findings import differ

WIDTH, HEIGHT = 480, 280
PALETTE = ("#62B68C", "#F0A552", "#7BA4DB", "#DB7F79", "#8666B0", "#8C8C5A", "#4FB0BF", "#C77BA4")
MAX_SIDE_BY_SIDE = 4
MAX_LABELLED = 8

FIRST_MEAN = 3
"""The column of the first run's means. Row 0 has the runs' labels, and column 1 the parts'."""

ABOVE, BELOW = "above", "below"
"""Hidden sheets, laid out like the means, with how far each interval reaches."""


class Block(NamedTuple):
    """A measure's rows in the sheet of figures, from `row` down. `figures` are by part and run."""

    sheet: str
    row: int
    measure: Measure
    figures: Sequence[Sequence[Estimate | None]]

    @property
    def runs(self) -> int:
        return len(self.figures[0])

    @property
    def side_by_side(self) -> bool:
        """A few runs stand side by side over each part. Many go along the axis instead."""
        return bool(self.measure.parts) and self.runs <= MAX_SIDE_BY_SIDE

    @property
    def is_worth_a_chart(self) -> bool:
        if self.side_by_side:
            return any(map(any, self.figures))
        pairs = (pair for part in self.figures for pair in combinations(filter(None, part), 2))
        return self.measure.look == "columns" and any(differ(*pair) for pair in pairs)


def chart_of(book: Any, block: Block, runs_differ_in: str) -> Any:
    measure, series = block.measure, _series(block)
    is_line = measure.look == "line" or not (block.side_by_side or len(series) == 1)
    chart = book.add_chart({"type": "line" if is_line else "column"})
    for number, source in enumerate(series):
        colour = {"color": PALETTE[number % len(PALETTE)]}
        looks = {"line": {**colour, "width": 2}} if is_line else _column_looks(block, colour)
        chart.add_series(source | looks)
    faint, none, small = {"color": GRID_LINE}, {"none": True}, {"size": 9, "bold": False}
    negative = any(figure.mean < 0 for part in block.figures for figure in part if figure)
    chart.set_title({"name": measure.title, "name_font": {"size": 11, "color": INK}})
    chart.set_x_axis(
        {
            "name": None if block.side_by_side else runs_differ_in or None,
            "name_font": small,
            "num_font": small,
            "line": faint,
            "label_position": "low",
        }
    )
    chart.set_y_axis(
        {
            "num_format": "0%" if measure.share else "General",
            "min": None if negative or (is_line and not block.side_by_side) else 0,
            "line": none,
            "major_gridlines": {"visible": True, "line": faint},
        }
    )
    chart.set_legend({"position": "bottom"} if len(series) > 1 else none)
    chart.set_chartarea({"border": faint})
    chart.set_size({"width": WIDTH, "height": HEIGHT})
    return chart


def _column_looks(block: Block, colour: dict[str, str]) -> dict[str, Any]:
    looks: dict[str, Any] = {"fill": colour, "gap": 70}
    if block.runs * len(block.figures) <= MAX_LABELLED:
        digits = "0%" if block.measure.share else "0.0"
        # At the foot, where no whisker crosses them.
        looks["data_labels"] = {"value": True, "num_format": digits, "position": "inside_base"}
    if not block.side_by_side and block.runs <= MAX_SIDE_BY_SIDE:  # a run keeps its colour
        looks["points"] = [{"fill": {"color": fill}} for fill in PALETTE[: block.runs]]
    return looks


def _series(block: Block) -> list[dict[str, Any]]:
    rows = range(block.row, block.row + len(block.figures))
    columns = range(FIRST_MEAN, FIRST_MEAN + block.runs)

    def one(name: list[int], categories: list[int], values: list[int]) -> dict[str, Any]:
        cells = xl_range_abs(*values)
        whiskers = {"plus_values": f"={ABOVE}!{cells}", "minus_values": f"={BELOW}!{cells}"}
        return {
            "name": [block.sheet, *name],
            "categories": [block.sheet, *categories],
            "values": [block.sheet, *values],
            "y_error_bars": {"type": "custom", "line": {"color": INK, "width": 0.75}, **whiskers},
        }

    top, bottom, left, right = rows[0], rows[-1], columns[0], columns[-1]
    if block.side_by_side:
        return [one([0, it], [top, 1, bottom, 1], [top, it, bottom, it]) for it in columns]
    return [one([it, 1], [0, left, 0, right], [it, left, it, right]) for it in rows]
