"""The report: a workbook that leads with sentences and charts, and then gives every figure."""

import math
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook

from pysheet.core.errors import TableError
from pysheet.core.files import require_suffix, write_whole
from pysheet.core.language import _
from pysheet.core.squares import column_name
from pysheet.core.study import Measure
from pysheet.core.view import GRID_LINE, GROUND, INK
from pysheet.hosts.locks import require_closed
from pysheet.lab.charts import FIRST_MEAN, HEIGHT, PALETTE, WIDTH, Block, charts_of
from pysheet.lab.findings import caption
from pysheet.lab.simulation import Run

MARK = "pysheet-report"
"""A keyword in the file's properties, by which a report knows that it may replace the file."""

MAX_MAPS = 12
_LINE = 22  # pixels
_GAP = 12
_FULL_WIDTH = 2 * WIDTH + _GAP


def check_report(path: Path) -> None:
    """Refuse a path before any game is played."""
    require_suffix(path, ".xlsx")
    require_folder(path)
    require_closed(path)
    if path.exists() and not _is_report(path):
        raise TableError(
            _("{file} exists and is not a report, so it is kept. Choose another name.", file=path)
        )


def require_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise TableError(_("There is no folder {folder}. Make it first.", folder=path.parent))


def _is_report(path: Path) -> bool:
    with suppress(OSError, KeyError, zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return f">{MARK}<".encode() in archive.read("docProps/core.xml")
    return False


def write_report(path: Path, runs: Sequence[Run], sentences: Sequence[str]) -> None:
    check_report(path)
    made = BytesIO()
    # Card names and settings are the user's text, whatever they look like.
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(made, options) as book:
        book.set_properties({"keywords": MARK})
        _Report(book, runs).write(sentences)
    write_whole(path, made.getvalue())


class _Report:
    def __init__(self, book: Any, runs: Sequence[Run]) -> None:
        self._book, self._runs = book, runs

    def write(self, sentences: Sequence[str]) -> None:
        front = self._add_sheet(_("Findings"))
        blocks = self._write_figures(self._add_sheet(_("Figures")))
        self._write_front(front, sentences, blocks)
        maps = [(run, it) for run in self._runs for it in run.plan.measures if it.look == "map"]
        if maps:
            self._write_maps(self._add_sheet(_("Map")), maps[:MAX_MAPS])
        self._write_rules(self._add_sheet(_("Settings")))

    def _style(self, **looks: object) -> Any:
        return self._book.add_format({"font_color": INK, "valign": "vcenter", **looks})

    def _heading(self, **looks: object) -> Any:
        return self._style(bold=True, bg_color=GROUND.fill, text_wrap=True, **looks)

    def _add_sheet(self, name: str) -> Any:
        sheet = self._book.add_worksheet(name)
        sheet.hide_gridlines(2)
        sheet.set_paper(9)  # A4
        sheet.fit_to_pages(1, 0)
        return sheet

    def _write_front(self, sheet: Any, sentences: Sequence[str], blocks: list[Block]) -> None:
        sheet.set_column_pixels(0, 0, _GAP)
        sheet.set_column_pixels(1, 1, _FULL_WIDTH)
        title = _("Playtest report: {game}", game=self._runs[0].plan.study.game.layout().title)
        note = _("{run} Whiskers show 95% intervals.", run=caption(self._runs[0]))
        sheet.set_row_pixels(0, 2 * _LINE)
        sheet.write_string(0, 1, title, self._style(bold=True, font_size=18))
        sheet.write_string(1, 1, note, self._style(font_color="#66736B"))
        plain = self._style(font_size=12, text_wrap=True, indent=1, bg_color=GROUND.fill)
        for row, sentence in enumerate(sentences, start=3):
            # A spreadsheet fits a row to its text only when someone types in it.
            width = sum(8 if letter.isascii() else 17 for letter in sentence)
            sheet.set_row_pixels(row, 6 + _LINE * math.ceil(width / _FULL_WIDTH))
            sheet.write_string(row, 1, sentence, plain)
        top, runs = len(sentences) + 4, len(self._runs)
        charts = [chart for block in blocks for chart in charts_of(self._book, block, runs)]
        for number, chart in enumerate(charts):
            row, side = divmod(number, 2)
            sheet.set_row_pixels(top + row, HEIGHT + _GAP)
            sheet.insert_chart(top + row, 1, chart, {"x_offset": side * (WIDTH + _GAP)})
        sheet.print_area(0, 0, top + (len(charts) - 1) // 2, 1)

    def _write_figures(self, sheet: Any) -> list[Block]:
        """A row for each metric: the mean of each run, and then the interval of each."""
        sheet.set_column(0, 0, 44)
        sheet.set_column(1, 2, 22)
        sheet.freeze_panes(2, 2)
        sheet.repeat_rows(0, 1)
        heading, right = self._heading(), self._heading(align="right")
        sheet.write_row(0, 0, ["", "", ""], heading)
        sheet.write_row(1, 0, [_("Figure"), "", _("Metric")], heading)
        sheet.set_row(0, 15 * max(len(run.plan.settings) or 1 for run in self._runs))
        for number, run in enumerate(self._runs):
            mean, low = FIRST_MEAN + number, self._low_column(number)
            width = max(12, *(len(word) + 2 for word in [*run.plan.label.split(), ""]))
            sheet.set_column(mean, mean, width)
            sheet.set_column(low, low + 1, max(width / 2, 10))
            sheet.write_column(0, mean, [run.plan.label, _("Mean")], right)
            sheet.merge_range(0, low, 0, low + 1, run.plan.label, right)
            sheet.write_row(1, low, [_("95% low"), _("95% high")], right)
        blocks, row = [], 2
        for measure in self._all_measures():
            figures = [[run.figures.get(it) for run in self._runs] for it in measure.metrics]
            blocks.append(Block(sheet.name, row, measure, figures))
            self._write_block(sheet, blocks[-1])
            row += len(figures)
        return blocks

    def _low_column(self, run: int) -> int:
        return FIRST_MEAN + len(self._runs) + 2 * run

    def _all_measures(self) -> list[Measure]:
        """One set of rules may have cards or rounds that another lacks."""
        merged: dict[str, Measure] = {}
        for measure in (it for run in self._runs for it in run.plan.measures if it.look != "map"):
            known = merged.get(measure.name, measure)
            merged[measure.name] = replace(
                known, parts={**known.parts, **measure.parts, **known.parts}
            )
        return list(merged.values())

    def _write_block(self, sheet: Any, block: Block) -> None:
        measure = block.measure
        labels = list(measure.parts.values()) or [""]
        for part, metric in enumerate(measure.metrics):
            row, rule = block.row + part, {"top": int(not part), "top_color": GRID_LINE}
            digits = self._style(num_format="0.0%" if measure.share else "#,##0.00", **rule)
            texts = ["" if part else measure.title, labels[part], metric]
            for column, text in enumerate(texts):
                sheet.write_string(row, column, text, self._style(**rule))
            for number, figure in enumerate(block.figures[part]):
                mean, *ends = (it if math.isfinite(it) else None for it in figure or [math.nan] * 3)
                sheet.write(row, FIRST_MEAN + number, mean, digits)
                sheet.write_row(row, self._low_column(number), ends, digits)

    def _write_maps(self, sheet: Any, maps: list[tuple[Run, Measure]]) -> None:
        sheet.set_column_pixels(0, max(measure.width for _run, measure in maps), 36)
        edge = self._heading(align="center")
        digits = self._style(num_format="0.00", font_size=8, align="center")
        top, breaks = 0, []
        for run, measure in maps:
            figures = [run.figures[metric] for metric in measure.metrics]
            widest = max(figure.high - figure.mean for figure in figures)
            title = f"{measure.title}  {run.plan.label}"
            sheet.write_string(top, 0, title, self._style(bold=True, font_size=13))
            if math.isfinite(widest):
                note = _("Each 95% interval is within ±{half:.3f}.", half=widest)
                sheet.write_string(top + 1, 0, note, self._style())
            sheet.write_row(top + 2, 1, map(column_name, range(measure.width)), edge)
            height = len(figures) // measure.width
            for row in range(height):
                line = figures[row * measure.width :][: measure.width]
                sheet.set_row_pixels(top + 3 + row, 30)
                sheet.write_number(top + 3 + row, 0, row + 1, edge)
                sheet.write_row(top + 3 + row, 1, [figure.mean for figure in line], digits)
            scale = {"type": "2_color_scale", "min_color": "#FFFFFF", "max_color": PALETTE[1]}
            sheet.conditional_format(top + 3, 1, top + 2 + height, measure.width, scale)
            top += height + 5
            breaks.append(top)
        sheet.set_h_pagebreaks(breaks[:-1])

    def _write_rules(self, sheet: Any) -> None:
        """Every setting that is in use. Those that differ from the default stand out."""
        sheet.set_column(0, len(self._runs), 32)
        sheet.freeze_panes(1, 1)
        games = [run.plan.study.game for run in self._runs]
        labels = [run.plan.label or _("Value") for run in self._runs]
        sheet.write_row(0, 0, [_("Setting"), *labels], self._heading())
        sheet.write_row(1, 0, [_("Games played"), *(f"{run.games:,}" for run in self._runs)])
        usual, changed = self._style(), self._style(bold=True, bg_color="#FFF1C2")
        used = (it for it in games[0].settings() if any(game.rules[it.key] for game in games))
        for row, setting in enumerate(used, start=2):
            sheet.write_string(row, 0, setting.key, usual)
            for column, game in enumerate(games, start=1):
                same = game.values[setting.key] == setting.read(setting.default)
                sheet.write_string(row, column, game.rules[setting.key], usual if same else changed)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
