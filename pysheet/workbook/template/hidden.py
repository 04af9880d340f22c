"""The hidden sheets: what conditional formats look up, and the settings of xlwings' add-in."""

from pysheet.core.language import _, current_language
from pysheet.core.log import FORMAT
from pysheet.core.view import LOOKUPS, Value
from pysheet.workbook import names
from pysheet.workbook.template import grid
from pysheet.workbook.template.page import Page, Template

_TEXT = {"num_format": "@"}


def add(template: Template) -> None:
    page = Page(template, "pysheet")
    page.sheet.hide()
    page.columns(0, 2, 140, _TEXT)
    page.name(LOOKUPS, page.area(0, 0, names.MAX_LOOKUPS, 2))
    cells: dict[str, Value] = {
        names.FORMAT: FORMAT,
        names.LANGUAGE: current_language(),
        names.SETUP_HELP: _(
            "The buttons are not set up on this computer. Close the workbook, and run this once "
            "in a terminal: pysheet open, followed by the workbook's name."
        ),
        **dict.fromkeys((names.LOG_END, names.STRUCK, names.PAINT, names.SEAT, names.OUTLINE)),
    }
    formulas = grid.formulas(template.layout)
    for row, (name, value) in enumerate((cells | dict.fromkeys(formulas)).items()):
        page.put(page.area(row, 2), name, {})
        page.put(page.area(row, 3), value, {}, name)
        if name in formulas:
            page.sheet.write_formula(row, 3, formulas[name], None, "")

    grid.add_shades_sheet(template)
    if template.with_buttons:
        config = Page(template, "xlwings.conf")
        config.sheet.hide()
        # Or a stray pysheet.py in the workbook's folder would be imported in our place.
        config.sheet.write_row(0, 0, ["ADD_WORKBOOK_TO_PYTHONPATH", "false"])
