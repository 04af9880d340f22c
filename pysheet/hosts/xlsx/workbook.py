"""What a workbook's sheets have in common: names, text, date formats and calculation."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from io import BytesIO
from typing import Any

from lxml import etree
from openpyxl.reader.strings import read_string_table
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH
from openpyxl.worksheet._reader import WorkSheetParser

from pysheet.hosts.base import Area
from pysheet.hosts.openpyxl_io import FONT_ORDER
from pysheet.hosts.xlsx.package import MAIN, WORKBOOK, Element, Package
from pysheet.hosts.xlsx.sheet import FORMULA, VALUE, Sheet

PRINT_AREA = "_xlnm.Print_Area"
_LINK = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"
_JAPANESE_DATES = {*range(27, 37), *range(50, 59)}
_HAS_FORMULAS = re.compile(rb"<(\w+:)?f[ >]")
# What may come before the elements that we add to the workbook's XML, in the schema's order.
_ORDER = "fileVersion fileSharing workbookPr sheets functionGroups externalReferences definedNames"


class Workbook:
    def __init__(self, package: Package) -> None:
        self.package = package
        self._root = package.xml(WORKBOOK)
        self._links = package.links(WORKBOOK)
        entries = self._root.findall(f"{MAIN}sheets/{MAIN}sheet")
        self._titles = [entry.attrib["name"] for entry in entries]
        worksheets = self._links["worksheet"]  # a chart can be a sheet too
        self.parts = {
            entry.attrib["name"]: worksheets[entry.attrib[_LINK]]
            for entry in entries
            if entry.get(_LINK) in worksheets
        }
        self._sheets: dict[str, Sheet] = {}
        self._edited: set[str] = set()

    @property
    def names(self) -> dict[str, Area]:
        """The names of the whole workbook that are plain ranges, in lower case."""
        return {
            name.attrib["name"].lower(): area
            for name in self._root.iter(MAIN + "definedName")
            if name.get("localSheetId") is None
            if (area := Area.parse(name.text or "")) and area.sheet in self.parts
        }

    def sheet(self, title: str) -> Sheet:
        if title not in self._sheets:
            self._sheets[title] = Sheet(self.package.xml(self.parts[title]), self._cell_parser)
        return self._sheets[title]

    def edit(self, title: str) -> Sheet:
        self.package.edit(self.parts[title])
        self._edited.add(title)
        return self.sheet(title)

    @cached_property
    def _cell_parser(self) -> Any:
        strings: list[Any] = []
        for part in self._links["sharedStrings"].values():
            strings = read_string_table(BytesIO(self.package.read(part)))
        from_1904 = self._root.find(MAIN + "workbookPr")
        epoch = MAC_EPOCH if _is_true(from_1904, "date1904") else WINDOWS_EPOCH
        dates = set(self._date_styles())
        return WorkSheetParser(BytesIO(), strings, data_only=True, epoch=epoch, date_formats=dates)

    def _date_styles(self) -> Iterator[int]:
        for styles in self._styles():
            codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
            codes |= dict.fromkeys(map(str, _JAPANESE_DATES), "yyyy")
            for own in styles.iterfind(f"{MAIN}numFmts/{MAIN}numFmt"):
                codes[own.get("numFmtId", "")] = own.get("formatCode", "")
            for index, style in enumerate(styles.iterfind(f"{MAIN}cellXfs/{MAIN}xf")):
                if is_date_format(codes.get(style.get("numFmtId", ""), "")):
                    yield index

    def _styles(self) -> Iterator[Element]:
        for part in self._links["styles"].values():
            with suppress(KeyError, etree.XMLSyntaxError):  # no game depends on its looks
                yield self.package.xml(part)

    def define(self, name: str, area: Area, of_its_sheet: bool = False) -> None:
        scope = {"localSheetId": str(self._titles.index(area.sheet))} if of_its_sheet else {}
        names = self._own("definedNames")
        for old in list(names):
            same_scope = old.get("localSheetId") == scope.get("localSheetId")
            if same_scope and old.get("name", "").lower() == name.lower():
                names.remove(old)
        etree.SubElement(names, MAIN + "definedName", {"name": name, **scope}).text = area.reference

    @property
    def lacks_code_name(self) -> bool:
        """Calc drops it, and Excel then runs none of the workbook's events."""
        named = self._root.find(f"{MAIN}workbookPr[@codeName]") is not None
        return self.package.has_macros and not named

    def drop_calculation_order(self) -> None:
        """Excel makes it again, but takes a cell in it that has lost its formula for damage."""
        for link in list(self._links["calcChain"]):
            self.package.remove(WORKBOOK, link, self._links["calcChain"].pop(link))

    def serialise(self) -> bytes:
        self._forget_results()
        self._own("calcPr").set("fullCalcOnLoad", "1")
        if self.lacks_code_name:
            self._own("workbookPr").set("codeName", "ThisWorkbook")
        self._order_fonts()
        return self.package.serialise()

    def _forget_results(self) -> None:
        """A saved result that the edits may have outdated would be shown as if it were right."""
        formulas = {
            title: list(self.package.xml(part).iter(FORMULA))
            for title, part in self.parts.items()
            if _HAS_FORMULAS.search(self.package.read(part))
        }
        texts = {title: " ".join(f.text or "" for f in its) for title, its in formulas.items()}
        names = {name.get("name", "") for name in self._root.iter(MAIN + "definedName")}
        outdated: set[str] = set()
        spreading = set(self._edited)
        while spreading:
            outdated |= spreading
            words = {"indirect", *names, *(title.replace("'", "''") for title in spreading)}
            mention = re.compile("|".join(map(re.escape, words)), re.IGNORECASE)
            spreading = {title for title in texts.keys() - outdated if mention.search(texts[title])}
        for title in outdated & formulas.keys():
            for formula in formulas[title]:
                is_arithmetic = re.fullmatch(r"[\d\W]+", formula.text or "")
                result = formula.getnext()
                if not is_arithmetic and result is not None and result.tag == VALUE:
                    cell = next(formula.iterancestors())
                    cell.remove(result)
                    cell.attrib.pop("t", "")
                    self.package.edit(self.parts[title])
        self._edited.clear()

    def _order_fonts(self) -> None:
        """Format 1 was saved with each font's properties in an order that the standard forbids."""
        place = {MAIN + tag: index for index, tag in enumerate(FONT_ORDER)}
        for part, styles in zip(self._links["styles"].values(), self._styles(), strict=False):
            for font in styles.iter(MAIN + "font"):
                ordered = sorted(font, key=lambda child: place.get(str(child.tag), len(place)))
                if ordered != list(font):
                    font[:] = ordered
                    self.package.edit(part)

    def _own(self, tag: str) -> Element:
        """A child of the workbook's XML that is about to change. It is made if it is missing."""
        self.package.edit(WORKBOOK)
        if (element := self._root.find(MAIN + tag)) is None:
            earlier = [MAIN + name for name in _ORDER.partition(tag)[0].split()]
            after = [index for index, child in enumerate(self._root) if child.tag in earlier]
            self._root.insert(max(after, default=-1) + 1, element := etree.Element(MAIN + tag))
        return element


def _is_true(element: Element | None, key: str) -> bool:
    return element is not None and element.get(key) in ("1", "true")
