"""The History sheet."""

from pysheet.core.language import _
from pysheet.workbook import history_sheet, names
from pysheet.workbook.template.page import BAND, CENTRED, RULED, Page, Style, Template
from pysheet.workbook.template.rules import add_masthead

_WORDS: Style = {"num_format": "@", "text_wrap": True}
_NAME: Style = {"num_format": "@", "shrink": True}
_COLUMNS: list[tuple[int, Style]] = [
    (44, CENTRED),
    (110, _WORDS | {"bold": True}),
    (130, _WORDS),
    (220, _WORDS),
    *[(72, CENTRED | {"num_format": "0.0"})] * history_sheet.FIGURES,
    (100, _NAME),
    (90, _NAME),
    (60, CENTRED | {"num_format": "#,##0"}),
    (110, _NAME),
    (60, _NAME),
]
_TOP = 3


def add(template: Template) -> None:
    page, record = Page(template, _("History")), len(_COLUMNS) - 1
    for column, ((pixels, style), title) in enumerate(
        zip(_COLUMNS, history_sheet.headings(), strict=True)
    ):
        page.columns(column, 1, pixels, style, hidden=column == record)
        heading = BAND | CENTRED | {"text_wrap": True, "font_size": 9, "num_format": "@"}
        page.put(page.area(_TOP, column), title, heading)
    add_masthead(page, record, _("Each try of Simulate"))
    page.button(
        page.area(1, 0), "preset", _("Bring back the selected row's rules"), (444, 4, 280, 28)
    )
    page.sheet.set_row_pixels(_TOP, 56)
    page.sheet.freeze_panes(_TOP + 1, 0)
    page.name(names.HISTORY, page.area(_TOP, 0, 1, len(_COLUMNS)))
    page.name(names.HISTORY_RECORD, page.area(_TOP, record))
    page.when(page.area(_TOP + 1, 0, 2000, record), f"ISNUMBER($A{_TOP + 2})", RULED)
    page.print_on_one_page(landscape=True, as_long_as_needed=True)
