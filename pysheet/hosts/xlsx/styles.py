"""A workbook's styles. Cells know them by number, and the numbers hold in that workbook alone."""

from collections.abc import Iterator
from copy import deepcopy
from typing import NamedTuple

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

from pysheet.hosts.xlsx.package import MAIN, Element, child

# As the schema orders them.
_LISTS = "numFmts fonts fills borders cellStyleXfs cellXfs cellStyles dxfs"
_FONT = "b i strike condense extend outline shadow u vertAlign sz color name family charset scheme"
_JAPANESE_DATES = {*range(27, 37), *range(50, 59)}
_FIRST_OWN_FORMAT = 164


class Shift(NamedTuple):
    """How far the numbers of cells' styles, and of conditional formats' styles, have moved."""

    cells: int
    conditions: int

    def apply(self, sheet: Element) -> None:
        for tag, key, by in (
            ("c", "s", self.cells),
            ("row", "s", self.cells),
            ("col", "style", self.cells),
            ("cfRule", "dxfId", self.conditions),
        ):
            for element in sheet.iter(MAIN + tag):
                _add(element, key, by)


def date_styles(styles: Element) -> Iterator[int]:
    codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
    codes |= dict.fromkeys(map(str, _JAPANESE_DATES), "yyyy")
    for own in styles.iterfind(f"{MAIN}numFmts/{MAIN}numFmt"):
        codes[own.get("numFmtId", "")] = own.get("formatCode", "")
    for index, style in enumerate(styles.iterfind(f"{MAIN}cellXfs/{MAIN}xf")):
        if is_date_format(codes.get(style.get("numFmtId", ""), "")):
            yield index


def order_fonts(styles: Element) -> bool:
    """openpyxl saves a font's properties in an order that the standard forbids.

    Returns whether any was put right.
    """
    place, changed = {MAIN + tag: index for index, tag in enumerate(_FONT.split())}, False
    for font in styles.iter(MAIN + "font"):
        ordered = sorted(font, key=lambda part: place.get(str(part.tag), len(place)))
        if ordered != list(font):
            font[:], changed = ordered, True
    return changed


def append_styles(styles: Element, more: Element) -> Shift:
    more = deepcopy(more)
    formats = [int(it.attrib["numFmtId"]) + 1 for it in styles.iter(MAIN + "numFmt")]
    taken = max([_FIRST_OWN_FORMAT, *formats]) - _FIRST_OWN_FORMAT
    for element in more.iter(MAIN + "numFmt", MAIN + "xf"):
        if int(element.get("numFmtId", 0)) >= _FIRST_OWN_FORMAT:
            _add(element, "numFmtId", taken)

    def append(name: str) -> int:
        ours = child(styles, name, _LISTS)
        had = len(ours)
        ours.extend(list(child(more, name, _LISTS)))
        ours.set("count", str(len(ours)))
        return had

    for name in ("font", "fill", "border"):
        had = append(f"{name}s")
        for style in more.iter(MAIN + "xf"):
            _add(style, f"{name}Id", had)
    append("numFmts")
    # Column widths count in the first font, and a scheme would let Japanese Excel widen it.
    etree.strip_elements(child(styles, "fonts", _LISTS)[0], MAIN + "scheme")
    return Shift(append("cellXfs"), append("dxfs"))


def _add(element: Element, key: str, amount: int) -> None:
    if number := element.get(key):
        element.set(key, str(int(number) + amount))
