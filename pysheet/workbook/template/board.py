"""The Board sheet: the grid from A1, so that squares are named as cells are, and a panel beside it.

The panel's 20 rows and the usual 20 columns of the grid fill a 1366×768 screen.
"""

from itertools import accumulate, product

from rich.cells import cell_len

from pysheet.core.language import _
from pysheet.core.view import LOOKUPS, Input, Tile
from pysheet.hosts.base import Area
from pysheet.workbook import names
from pysheet.workbook.board_sheet import panel_height
from pysheet.workbook.template import grid
from pysheet.workbook.template.page import (
    BAND,
    CENTRED,
    INPUT,
    JAPANESE_FONT,
    MARKED,
    RULED,
    SMALL,
    TITLE,
    Page,
    Style,
    Template,
    text_constant,
)

SQUARE_PIXELS, GAP_PIXELS, COLUMN_PIXELS = 22, 20, 33
LETTER_PIXELS = 7
WIDTH = names.PANEL_WIDTH
BANNER_ROW, LABEL_ROW, BUTTON_ROW, STATUS_ROW, PANEL_ROW = 0, 2, 4, 6, 9


def add(template: Template) -> None:
    page, layout = Page(template, _("Board")), template.layout
    rows, columns = layout.grid
    for row in range(max(rows, PANEL_ROW + panel_height(layout, template.kind.seats[-1]) + 1)):
        page.sheet.set_row_pixels(row, SQUARE_PIXELS)
    if columns:
        page.columns(
            0,
            columns,
            SQUARE_PIXELS,
            CENTRED | {"font_size": 9, "font_name": JAPANESE_FONT, "shrink": True},
        )
        page.name(names.GRID, page.area(0, 0, rows, columns))
        grid.colour(page, page.area(0, 0, rows, columns))
    page.columns(columns, 1, GAP_PIXELS)
    # Filled, to cover the page breaks that Calc draws where there are none.
    page.columns(columns + 1, WIDTH, COLUMN_PIXELS, {"bg_color": "#FFFFFF"})

    def strip(row: int, height: int = 1) -> Area:
        return page.area(row, columns + 1, height, WIDTH)

    page.put(strip(BANNER_ROW), None, TITLE)
    page.put(strip(BANNER_ROW + 1), None, MARKED | {"font_size": 11, "indent": 1, "shrink": True})
    page.name(names.BANNER, strip(BANNER_ROW, 2))
    _add_inputs(page, strip(LABEL_ROW))
    _add_buttons(page, strip(BUTTON_ROW))
    page.status(strip(STATUS_ROW, 3), names.STATUS)
    panel = strip(PANEL_ROW, panel_height(layout, template.kind.seats[-1]))
    _add_panel(page, panel)
    _add_shade_legend(page, strip(panel.top + panel.height))

    page.print_on_one_page(landscape=True)
    page.sheet.set_header("&L" + layout.title.replace("&", "&&"))
    if layout.squares_have_names:
        page.sheet.print_row_col_headers()
    # Off the grid, where a selected square would count as a choice.
    page.sheet.set_selection(LABEL_ROW + 1, columns + 1, LABEL_ROW + 1, columns + 1)


def _add_inputs(page: Page, strip: Area) -> None:
    layout = page.template.layout
    apart = [entry for entry in layout.inputs if entry.button]
    of_a_turn = [entry for entry in layout.inputs if not entry.button]
    room = WIDTH - (3 * len(apart) + 2 if apart else 0)
    width = min(room // max(len(of_a_turn), 1), 6)
    for index, entry in enumerate(of_a_turn):
        _add_input(page, entry, strip.cell(0, index * width)._replace(width=width))
    for index, entry in enumerate(apart):
        _add_input(page, entry, strip.cell(0, room + index * 3)._replace(width=3))
    if apart:
        box = (3, -1, 2 * COLUMN_PIXELS - 3, SQUARE_PIXELS + 2)
        page.button(strip.cell(1, WIDTH - 2), apart[0].button, layout.buttons[apart[0].button], box)


def _add_input(page: Page, entry: Input, label: Area) -> None:
    quiet = {"bg_color": "#F7F7F7", "border_color": "#B5B5B5"} if entry.button else {}
    cell = label._replace(top=label.top + 1)
    page.put(
        label,
        entry.label,
        CENTRED
        | {"valign": "bottom", "shrink": True}
        | (SMALL if entry.button else {"bold": True}),
    )
    page.put(cell, None, INPUT | {"font_size": 11} | quiet, entry.name)
    key = f'"{entry.name}"' + (f"&{entry.among}" if entry.among else "")
    keys = f"INDEX({LOOKUPS},0,1)"
    first = f"IFERROR(MATCH({key},{keys},0)-1,{names.MAX_LOOKUPS})"
    page.offer(cell, f"=OFFSET({LOOKUPS},{first},1,MAX(COUNTIF({keys},{key}),1),1)")


def _add_buttons(page: Page, strip: Area) -> None:
    layout = page.template.layout
    apart = {entry.button for entry in layout.inputs}
    own = {name: label for name, label in layout.buttons.items() if name not in apart}
    common = {
        "hint": _("Hint"),
        "undo": _("Undo"),
        "redo": _("Redo"),
        "print": _("Print"),
        "new": _("New game"),
    }
    labels = own | common
    # Each is as wide as its label, plus a share of what is left. The game's own are taller.
    needs = {name: cell_len(label) * LETTER_PIXELS for name, label in labels.items()}
    share = (WIDTH * COLUMN_PIXELS - GAP_PIXELS - sum(needs.values())) // len(labels)
    left = 0
    for name, label in labels.items():
        top, height = (5, 34) if name in own else (9, 26)
        page.button(
            strip,
            name,
            label,
            (left + (name in common) * GAP_PIXELS, top, needs[name] + share - 3, height),
        )
        left += needs[name] + share
    if not page.template.with_buttons:
        hint = _(
            "This workbook has no buttons. Play it with: pysheet press BOOK {buttons}",
            buttons="|".join(own),
        )
        page.put(strip._replace(height=2), hint, SMALL | CENTRED)


def _add_panel(page: Page, panel: Area) -> None:
    layout, seats = page.template.layout, page.template.kind.seats[-1]
    page.name(names.PANEL, panel)
    for line in range(layout.note_lines):
        style = {"indent": 1, "shrink": True} | (
            {"bold": True, "font_size": 12} if layout.note_lines == 1 else {}
        )
        page.put(panel._replace(top=panel.top + line, height=1), None, style)
    scores = panel._replace(top=panel.top + layout.note_lines, height=1 + seats)
    for row in range(scores.height):
        for left, width in zip(
            accumulate(layout.score_columns, initial=0), layout.score_columns, strict=False
        ):
            heading = BAND | {"font_name": JAPANESE_FONT} if width == 1 else BAND
            look = CENTRED | {"shrink": True} | ({"font_size": 11} if row else heading)
            page.put(scores.cell(row, left)._replace(width=width), None, look)
    legend = scores._replace(top=scores.top + scores.height, height=1)
    for entry in range(layout.legend_entries):
        _add_legend_entry(page, legend, entry, None, "", CENTRED | {"font_name": JAPANESE_FONT})

    _colour_scores(page, scores)


def _colour_scores(page: Page, scores: Area) -> None:
    """No condition here depends on the cell that asks, so Calc works each out only once."""
    layout = page.template.layout
    pawns = int(any(piece.pawn for piece in layout.pieces))
    header = scores._replace(height=1)
    marked = (
        [header, header._replace(top=scores.top + scores.height)] if layout.legend_entries else []
    )
    marked += [scores.cell(1)._replace(height=scores.height - 1)] * pawns
    for area, piece in product(marked, layout.pieces):
        for mark in piece.marks:
            page.when_equal(area, text_constant(mark), grid.look(layout, Tile(mark)))
    for seat in range(scores.height - 1):
        row = scores.cell(1 + seat, pawns)._replace(width=WIDTH - pawns)
        page.when(row, f"{names.SEAT}={seat}", MARKED | RULED)
        page.when(row, f'{row.cell().absolute}<>""', RULED)


def _add_shade_legend(page: Page, strip: Area) -> None:
    layout = page.template.layout
    for entry, shade in enumerate(shade for shade in layout.shades if shade.label):
        sign = "+" if shade.lies == "around" else None
        swatch = grid.look(layout, Tile(None, shade)) | CENTRED | {"num_format": "General"}
        _add_legend_entry(page, strip, entry, sign, shade.label, swatch)


def _add_legend_entry(
    page: Page, strip: Area, entry: int, mark: str | None, label: str, style: Style
) -> None:
    swatch = strip.cell(0, entry * names.LEGEND_ENTRY_WIDTH)
    page.put(swatch, mark, style)
    page.put(
        swatch.cell(0, 1)._replace(width=names.LEGEND_ENTRY_WIDTH - 1),
        label,
        SMALL | {"shrink": True},
    )
