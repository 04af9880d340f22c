"""The Summary sheet."""

from pysheet.core.language import _
from pysheet.core.view import ACCENT
from pysheet.workbook import names, summary_sheet
from pysheet.workbook.template.page import BAND, CENTRED, RULED, TITLE, Page, Template


def add(template: Template) -> None:
    page, (height, width) = Page(template, _("Summary")), names.SUMMARY_SIZE
    page.sheet.set_default_row(18)
    page.columns(0, 1, 200, {"font_size": 11, "indent": 1, "shrink": True})
    page.columns(1, width - 1, 78, CENTRED | {"font_size": 11, "shrink": True})
    page.name(names.SUMMARY, page.area(0, 0, height, width))
    page.sheet.set_row_pixels(0, 32)
    page.put(page.area(0, 0, 1, 8), None, TITLE | {"font_size": 15})
    page.put(page.area(1, 0, 1, 8), None, {"font_size": 11, "indent": 1, "shrink": True})

    tables = page.area(2, 0, height - 2, width)
    at = "2*(ROW()-ROW($A$1))"
    kind, last = (
        f"MID({names.OUTLINE},{at}+1,1)",
        f'CODE(MID({names.OUTLINE},{at}+2,1)&"@")-CODE("A")',
    )

    def row_is(wanted: str) -> str:
        return f'AND({kind}="{wanted}",COLUMN()-COLUMN($A$1)<={last})'

    for piece in template.layout.pieces:
        named = f'AND(LEFT({tables.corner},2)="{piece.marks[0]} ",COLUMN()>COLUMN($A$1))'
        page.when(tables, named, {"bg_color": piece.fill, "font_color": piece.ink, "bold": True})
    page.when(tables, row_is(summary_sheet.TITLE), {"bold": True, "font_color": ACCENT})
    page.when(tables, row_is(summary_sheet.HEADER), BAND)
    page.when(tables, row_is(summary_sheet.BODY), RULED)
    page.print_on_one_page(landscape=True)
