"""Swapping the game's sheets and macros for another workbook's. All else stays where it is."""

import re
from collections.abc import Collection, Mapping
from copy import deepcopy

from lxml import etree

from pysheet.hosts.base import OURS, Area
from pysheet.hosts.xlsx.package import MAIN, WORKBOOK, Element
from pysheet.hosts.xlsx.sheet import CELL, VALUE
from pysheet.hosts.xlsx.styles import append_styles
from pysheet.hosts.xlsx.workbook import LINK, Workbook

_FILTER = "_xlnm._filterdatabase"
_SHEET_IN_A_FORMULA = re.compile(r"'((?:[^']|'')+)'!|([\w.]+)!")


def swap_sheets(book: Workbook, leaving: Collection[str], fresh: Workbook) -> bytes:
    """The file without the sheets that are `leaving`, and with those of `fresh` before the rest.

    This uses `book` up.
    """
    package, sheets = book.package, book.own("sheets")
    staying = [entry for entry in sheets if entry.attrib["name"] not in leaving]
    titles = _titles(book, fresh, [entry.attrib["name"] for entry in staying])
    _merge_names(book, fresh, leaving, titles)

    gone = [entry.attrib[LINK] for entry in sheets if entry not in staying]
    package.unlink(WORKBOOK, [*gone, *book.links["vbaProject"]])
    book.drop_calculation_order()
    for title in book.parts.keys() - set(leaving):
        _disown(package.edit(book.parts[title]))

    [styles], [more] = book.links["styles"].values(), fresh.links["styles"].values()
    shift = append_styles(package.edit(styles), fresh.package.xml(more))
    last_id = max(int(entry.attrib["sheetId"]) for entry in sheets)
    sheets[:] = [*deepcopy(fresh.own("sheets")), *staying]
    for number, (entry, title) in enumerate(zip(sheets, titles, strict=False), start=last_id + 1):
        link, part = package.adopt(WORKBOOK, fresh.package, entry.attrib[LINK])
        entry.attrib.update({"name": titles[title], "sheetId": str(number), LINK: link})
        shift.apply(package.edit(part))
        _spell_out_texts(package.edit(part), fresh)
    for link in fresh.links["vbaProject"]:
        package.adopt(WORKBOOK, fresh.package, link)
    book.own("bookViews")[:] = deepcopy(fresh.own("bookViews"))[:]

    swapped = Workbook(package)
    for title in titles.values():
        swapped.edit(title)  # so that results which depended on the old sheets are forgotten
    return swapped.serialise()


def _titles(book: Workbook, fresh: Workbook, staying: Collection[str]) -> dict[str, str]:
    """What each fresh sheet is to be called. The user's formulas know sheets by their titles."""
    names = book.names
    old = {
        area.sheet: names[name].sheet
        for name, area in fresh.names.items()
        if name.startswith(OURS) and name in names
    }
    taken = {title.casefold() for title in [*staying, *old.values()]}
    return {
        title: old.get(title) or (f"{title} (pysheet)" if title.casefold() in taken else title)
        for title in fresh.titles
    }


def _merge_names(
    book: Workbook, fresh: Workbook, leaving: Collection[str], titles: Mapping[str, str]
) -> None:
    """Of two names that are alike, the user's own stays."""
    order = [*titles.values(), *(title for title in book.titles if title not in leaving)]
    ours = {name.attrib["name"].lower() for name in fresh.own("definedNames")} | {_FILTER}
    names: dict[tuple[str, str | None], Element] = {}

    def keep(name: Element, scope: str | None) -> None:
        if scope:
            name.set("localSheetId", str(order.index(scope)))
        names[name.attrib["name"].lower(), scope] = name

    for name in deepcopy(fresh.own("definedNames")):
        name.text = _SHEET_IN_A_FORMULA.sub(
            lambda found: Area(titles[_title(found)], 0, 0).reference.removesuffix("$A$1"),
            name.text or "",
        )
        scope = _scope(fresh, name)
        keep(name, scope and titles[scope])
    for name in book.own("definedNames"):
        word, scope = name.attrib["name"].lower(), _scope(book, name)
        used = {scope, *map(_title, _SHEET_IN_A_FORMULA.finditer(name.text or ""))} & {*leaving}
        is_the_games = word.startswith(OURS) or (used and word in ours)
        if not is_the_games and used <= {*order}:
            keep(name, scope)
    book.own("definedNames")[:] = list(names.values())


def _scope(book: Workbook, name: Element) -> str | None:
    return book.titles[int(index)] if (index := name.get("localSheetId")) else None


def _title(found: re.Match[str]) -> str:
    return found[2] or found[1].replace("''", "'")


def _disown(sheet: Element) -> None:
    """Its code name was of the old macros, and it is no longer the sheet that opens first."""
    for tag, key in (("sheetPr", "codeName"), ("sheetView", "tabSelected")):
        for element in sheet.iter(MAIN + tag):
            element.attrib.pop(key, "")


def _spell_out_texts(sheet: Element, fresh: Workbook) -> None:
    """A cell's text may be only a number in its workbook's list of texts."""
    texts = [it for part in fresh.links["sharedStrings"].values() for it in fresh.package.xml(part)]
    for cell in sheet.iterfind(f".//{CELL}[@t='s']"):
        text = texts[int(cell.findtext(VALUE, ""))]
        cell.set("t", "inlineStr")
        cell[:] = []
        etree.SubElement(cell, MAIN + "is").extend(list(deepcopy(text)))
