"""Moving a user's own sheets from one workbook file into another."""

from collections.abc import Collection
from copy import copy
from io import BytesIO
from itertools import chain
from typing import Any
from zipfile import ZipFile

from openpyxl.worksheet.worksheet import Worksheet

from pysheet.hosts.base import Area
from pysheet.hosts.openpyxl_io import existing_cells, load, serialise

_LOOKS = ("font", "fill", "border", "alignment", "protection", "number_format")


def with_sheets_of(source: bytes, target: bytes, leaving: Collection[str]) -> bytes:
    """`target`, with the sheets of `source` but those in `leaving`, and the names that it lacks."""
    old: Any = load(source)
    moving = [sheet for sheet in old._sheets if sheet.title not in leaving]
    if not moving:
        return target
    new: Any = load(target, keep_macros="xl/vbaProject.bin" in ZipFile(BytesIO(target)).namelist())
    for sheet in moving:
        # The user's formulas know their sheet by its title, and we know ours by defined names.
        for ours in (it for it in new if it.title.casefold() == sheet.title.casefold()):
            _retitle(new, ours, f"{ours.title} (pysheet)")
        if isinstance(sheet, Worksheet):
            _restyle(sheet, new)
            sheet.sheet_properties.codeName = None
            sheet.sheet_view.tabSelected = False
        sheet._parent = new
        new._sheets.append(sheet)
    titles = {sheet.title for sheet in moving}
    for name, defined in old.defined_names.items():
        if (area := Area.parse(defined.attr_text or "")) and area.sheet in titles:
            new.defined_names.setdefault(name, defined)
    return serialise(new)


def _retitle(book: Any, sheet: Any, title: str) -> None:
    for defined in book.defined_names.values():
        if (area := Area.parse(defined.attr_text)) and area.sheet == sheet.title:
            defined.attr_text = area._replace(sheet=title).reference
    sheet.title = title


def _restyle(sheet: Any, book: Any) -> None:
    """A style is a set of numbers that mean something only in its own workbook."""
    things: list[Any] = [
        *existing_cells(sheet).values(),
        *sheet.row_dimensions.values(),
        *sheet.column_dimensions.values(),
    ]
    styled = [thing for thing in things if thing.has_style]
    examples = {tuple(thing._style): thing for thing in styled}
    looks = {key: [copy(getattr(it, part)) for part in _LOOKS] for key, it in examples.items()}
    keys = [tuple(thing._style) for thing in styled]
    sheet._parent = book
    for key, thing in examples.items():
        thing._style = type(thing._style)()
        for part, value in zip(_LOOKS, looks[key], strict=True):
            setattr(thing, part, value)
    for key, thing in zip(keys, styled, strict=True):
        thing._style = copy(examples[key]._style)
    for rule in chain.from_iterable(cells.rules for cells in sheet.conditional_formatting):
        if rule.dxf:
            rule.dxfId = book._differential_styles.add(rule.dxf)
