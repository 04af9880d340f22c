"""An xlwings engine over a workbook in memory, for machines without Excel.

The real `Book`, `Range` and `Book.caller()` run on top of it. It imitates those habits of Excel
that ExcelHost must get round, as xlwings' source and issues describe them, in the dialect of
Windows or of macOS. It tests our use of xlwings, and says nothing about COM or AppleScript.
"""

import datetime as dt
import re
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import openpyxl
import xlwings
from openpyxl.utils import get_column_letter, range_boundaries

from pysheet.hosts import excel
from tests.books import load

MISSING_VALUE = object()
COM_NOT_AVAILABLE = -2146826246


@contextmanager
def pretend_excel(path, mac=False):
    """The xlwings Book of `path`, open in the only running Excel."""
    app = App(mac)
    engine = xlwings.main.Engine(impl=app.engine)
    with patch.object(xlwings.engines, "active", engine), patch.object(excel, "MAC", mac):
        yield xlwings.Book(impl=app.books.open(str(path)))


class App:
    pid, version = 1, "16.0"
    screen_updating = display_alerts = True

    def __init__(self, mac):
        self.mac = mac
        self.engine = SimpleNamespace(name="pretend", type="desktop", apps=[self])
        self.books = Books(self)
        self.selection = None
        self.alerts = []
        self.transfers = Counter()

    def alert(self, prompt, *style):
        self.alerts.append(prompt)


class Books(list):
    def __init__(self, app):
        self.app = app

    def __call__(self, name):
        return {book.name: book for book in self}[name]

    def open(self, fullname, *options):
        self.append(Book(self.app, Path(fullname)))
        return self[-1]


class Book:
    def __init__(self, app, path):
        self.app, self.path = app, path
        self.file = load(path)
        self.names = Names(self.file)
        self.api = None if app.mac else SimpleNamespace(SaveCopyAs=self.file.save)

    @property
    def name(self):
        return self.path.name

    @property
    def fullname(self):
        return str(self.path)

    def sheets(self, name):
        return Sheet(self, self.file[name])

    def save(self, path, password):
        self.path = Path(path or self.path)
        self.file.save(self.path)


class Names:
    def __init__(self, file):
        self.file = file

    def __call__(self, name):
        return Name(name, self.file.defined_names[name])

    def snapshot(self):
        names = [self(name) for name in self.file.defined_names]
        for sheet in self.file:
            names += [Name(f"{sheet.title}!{k}", v) for k, v in sheet.defined_names.items()]
        return [(name.name, name) for name in names]


class Name:
    def __init__(self, name, definition):
        self.name, self.definition = name, definition

    @property
    def refers_to(self):
        return f"={self.definition.value}"

    @refers_to.setter
    def refers_to(self, formula):
        self.definition.value = formula[1:] if formula.startswith("=") else f'"{formula}"'


class Sheet:
    def __init__(self, book, cells):
        self.book, self.cells, self.name = book, cells, cells.title
        self.page_setup = cells  # It has `print_area`.

    @property
    def api(self):
        filtered = bool(self.filtered_rows())
        if self.book.app.mac:
            mode = SimpleNamespace(get=lambda: filtered)
            return SimpleNamespace(filter_mode=mode, show_all_data=self.show_all)
        return SimpleNamespace(FilterMode=filtered, ShowAllData=self.show_all)

    @property
    def used_range(self):
        return Range(self, self.cells.dimensions)

    def range(self, address, other=None):
        return Range(self, address)

    def filtered_rows(self):
        rows = self.cells.row_dimensions.items() if self.cells.auto_filter.filterColumn else ()
        return {number for number, row in rows if row.hidden}

    def show_all(self):
        if not self.filtered_rows():
            raise RuntimeError("ShowAllData method of Worksheet class failed")
        for number in self.filtered_rows():
            self.cells.row_dimensions[number].hidden = False
        self.cells.auto_filter.filterColumn = []


class Range:
    def __init__(self, sheet, address):
        self.sheet, self.address = sheet, address
        self.app = sheet.book.app

    def __len__(self):
        return 1  # xlwings asks only whether a selection is empty.

    @property
    def column(self):
        return range_boundaries(self.address)[0]

    @property
    def row(self):
        return range_boundaries(self.address)[1]

    @property
    def shape(self):
        left, top, right, bottom = range_boundaries(self.address)
        return bottom - top + 1, right - left + 1

    @property
    def raw_value(self):
        self.app.transfers["read"] += 1
        rows = [[self._shown(cell) for cell in row] for row in self._rows()]
        if self.shape == (1, 1):
            return rows[0][0]
        return rows[0] if self.app.mac and len(rows) == 1 else rows

    @raw_value.setter
    def raw_value(self, rows):
        if self.sheet.cells.protection.sheet:
            raise RuntimeError("The cell is on a protected sheet")
        assert (len(rows), len(rows[0])) == self.shape
        self.app.transfers["write"] += 1
        hidden = self.sheet.filtered_rows()
        visible = [cells for cells in self._rows() if cells[0].row not in hidden]
        for cells, values in zip(visible, rows, strict=False):
            for cell, value in zip(cells, values, strict=True):
                _type_into(cell, value)

    @property
    def column_width(self):
        return self._columns()[0].width

    @column_width.setter
    def column_width(self, width):
        for column in self._columns():
            column.hidden, column.width = not width, width or column.width

    def _columns(self):
        columns = self.sheet.cells.column_dimensions
        # A file holds neighbouring columns that are alike as one run.
        for run in list(columns.values()):
            for number in range((run.min or 0) + 1, (run.max or 0) + 1):
                column = columns[get_column_letter(number)]
                column.width, column.hidden = run.width, run.hidden
            run.max = run.min
        return [columns[get_column_letter(self.column + n)] for n in range(self.shape[1])]

    def _rows(self):
        left, top, right, bottom = range_boundaries(self.address)
        return self.sheet.cells.iter_rows(top, bottom, left, right)

    def _shown(self, cell):
        if cell.data_type == "e" or (cell.data_type, cell.value) == ("f", "=NA()"):
            return MISSING_VALUE if self.app.mac else COM_NOT_AVAILABLE
        if cell.value is None or cell.data_type == "f":  # No other formula is calculated.
            return "" if self.app.mac else None
        if isinstance(cell.value, dt.time):
            return dt.datetime.combine(dt.date(1899, 12, 30), cell.value)
        return float(cell.value) if type(cell.value) is int else cell.value


def _type_into(cell, value):
    """Excel takes a string as if someone had typed it."""
    if isinstance(cell, openpyxl.cell.MergedCell):
        return
    if not isinstance(value, str):
        cell.value = value
    elif value.startswith("'"):
        cell.value = value[1:]
        cell.data_type = "s"
    elif re.fullmatch(r"[+-]?\d+", value):
        cell.value = int(value)
    elif re.fullmatch(r"\d-\d", value):
        cell.value = dt.datetime(2026, int(value[0]), int(value[2]))
    else:
        cell.value = value or None  # openpyxl, too, makes a formula of =1+1 and an error of #N/A.
