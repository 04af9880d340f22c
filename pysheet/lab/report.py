"""The report: a workbook that leads with sentences and charts, and then gives every figure."""

import math
import zipfile
from collections.abc import Sequence
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

from rich.cells import cell_len
from xlsxwriter import Workbook

from pysheet.core.errors import TableError
from pysheet.core.files import require_suffix, write_whole
from pysheet.core.language import _
from pysheet.core.view import GROUND
from pysheet.hosts.locks import require_closed
from pysheet.lab.charts import HEIGHT, WIDTH, Block, chart_of
from pysheet.lab.findings import caption
from pysheet.lab.sheets import Sheets
from pysheet.lab.simulation import Run

MARK = "pysheet-report"
"""A keyword in the file's properties, by which a report knows that it may replace the file."""

# In pixels.
_LINE, _LETTER, _GAP = 22, 8, 12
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
    with Workbook(made, {"in_memory": True}) as book:
        book.set_properties({"keywords": MARK})
        sheets = Sheets(book, runs)
        front = sheets.add(_("Findings"))
        blocks = sheets.write_figures()
        sheets.write_maps()
        sheets.write_settings()
        sheets.write_whiskers(blocks)
        _write_sentences(sheets, front, sentences)
        _draw_charts(sheets, front, blocks, top=len(sentences) + 4)
    write_whole(path, made.getvalue())


def _write_sentences(sheets: Sheets, front: Any, sentences: Sequence[str]) -> None:
    front.set_column_pixels(0, 0, _GAP)
    front.set_column_pixels(1, 1, _FULL_WIDTH)
    first = sheets.runs[0]
    title = _("Playtest report: {game}", game=first.plan.study.game.layout().title)
    note = _("{run} Whiskers show 95% intervals.", run=caption(first))
    front.set_row_pixels(0, 2 * _LINE)
    front.write(0, 1, title, sheets.style(bold=True, font_size=18))
    front.write(1, 1, note, sheets.style(font_color="#66736B"))
    plain = sheets.style(font_size=12, text_wrap=True, indent=1, bg_color=GROUND.fill)
    for row, sentence in enumerate(sentences, start=3):
        # A spreadsheet fits a row to its text only when someone types in it.
        lines = math.ceil(cell_len(sentence) * _LETTER / _FULL_WIDTH)
        front.set_row_pixels(row, 6 + _LINE * lines)
        front.write(row, 1, sentence, plain)


def _draw_charts(sheets: Sheets, front: Any, blocks: Sequence[Block], top: int) -> None:
    charted = [block for block in blocks if block.is_worth_a_chart]
    for number, block in enumerate(charted):
        row, side = divmod(number, 2)
        chart = chart_of(sheets.book, block, sheets.varied)
        front.set_row_pixels(top + row, HEIGHT + _GAP)
        front.insert_chart(top + row, 1, chart, {"x_offset": side * (WIDTH + _GAP)})
    front.print_area(0, 0, top + (len(charted) - 1) // 2, 1)
