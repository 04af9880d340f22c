"""The report's charts. They are the spreadsheet's own, drawn from the sheet of figures."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from pysheet.core.study import Estimate, Measure
from pysheet.core.view import GRID_LINE, INK

WIDTH, HEIGHT = 480, 280
PALETTE = ("#2F7D5B", "#E8963A", "#3F74B8", "#B8504A", "#8666B0", "#8C8C5A", "#4FB0BF", "#C77BA4")
FIRST_MEAN = 3
"""The column of the first run's figures. Row 0 has the runs' labels, and column 1 the parts'."""
MAX_SIDE_BY_SIDE = 4
MAX_LABELLED = 12


class Block(NamedTuple):
    """A measure's rows in the sheet of figures, from `row` down. `figures` are by part and run."""

    sheet: str
    row: int
    measure: Measure
    figures: Sequence[Sequence[Estimate | None]]


def charts_of(book: Any, block: Block, runs: int) -> Iterator[Any]:
    """A few runs stand side by side over each part. Many go along the axis instead."""
    measure, parts = block.measure, len(block.figures)
    if not any(map(any, block.figures)):
        return
    if measure.parts and runs <= MAX_SIDE_BY_SIDE:
        kind, series = "line" if measure.look == "line" else "column", _by_run(block, runs)
    elif runs > 1 and measure.look == "columns":
        kind, series = "line" if measure.parts else "column", _by_part(block, runs)
    else:
        return
    chart = book.add_chart({"type": kind})
    digits = "0%" if measure.share else "0.0"
    for number, (source, figures) in enumerate(series):
        colour = {"color": PALETTE[number % len(PALETTE)]}
        looks = {"line": colour | {"width": 2}} if kind == "line" else {"fill": colour, "gap": 70}
        if kind == "column" and parts * runs <= MAX_LABELLED:
            labelled = {"value": True, "num_format": digits, "font": {"size": 9}}
            looks["data_labels"] = labelled | {"position": "outside_end"}
        chart.add_series(source | looks | {"y_error_bars": _whiskers(figures)})
    faint, none = {"color": GRID_LINE}, {"none": True}
    negative = any(figure.mean < 0 for part in block.figures for figure in part if figure)
    chart.set_title({"name": measure.title, "name_font": {"size": 11, "color": INK}})
    chart.set_x_axis({"line": faint, "label_position": "low", "num_font": {"size": 9}})
    chart.set_y_axis(
        {
            "num_format": "0%" if measure.share else "General",
            "min": None if negative else 0,
            "line": none,
            "major_gridlines": {"visible": True, "line": faint},
        }
    )
    chart.set_legend({"position": "bottom"} if len(series) > 1 else none)
    chart.set_chartarea({"border": faint})
    chart.set_size({"width": WIDTH, "height": HEIGHT})
    yield chart


Series = list[tuple[dict[str, Any], Sequence[Estimate | None]]]


def _by_run(block: Block, runs: int) -> Series:
    sheet, top, bottom = block.sheet, block.row, block.row + len(block.figures) - 1
    return [
        (
            {
                "name": [sheet, 0, FIRST_MEAN + run],
                "categories": [sheet, top, 1, bottom, 1],
                "values": [sheet, top, FIRST_MEAN + run, bottom, FIRST_MEAN + run],
            },
            [part[run] for part in block.figures],
        )
        for run in range(runs)
    ]


def _by_part(block: Block, runs: int) -> Series:
    sheet, left, right = block.sheet, FIRST_MEAN, FIRST_MEAN + runs - 1
    return [
        (
            {
                "name": [sheet, row, 1],
                "categories": [sheet, 0, left, 0, right],
                "values": [sheet, row, left, row, right],
            },
            figures,
        )
        for row, figures in enumerate(block.figures, start=block.row)
    ]


def _whiskers(figures: Sequence[Estimate | None]) -> dict[str, Any]:
    known = [it if it and math.isfinite(it.high) else Estimate(0, 0, 0) for it in figures]
    return {
        "type": "custom",
        "plus_values": [figure.high - figure.mean for figure in known],
        "minus_values": [figure.mean - figure.low for figure in known],
        "line": {"color": INK, "width": 0.75},
    }
