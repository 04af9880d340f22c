"""The conditional formats that colour the grid."""

from itertools import product

from pysheet.core.view import GRID_LINE, GROUND, Layout, Piece, Shade, Tile
from pysheet.hosts.base import OURS, Area
from pysheet.workbook import names
from pysheet.workbook.board_sheet import OFF_THE_BOARD, shade_codes
from pysheet.workbook.template.page import Page, Style, Template, text_constant

# Named formulas, which are worked out for whichever square asks.
SQUARE, SHADE = OURS + "square", OURS + "shade"
# The cell of the same address on a hidden sheet, which holds SHADE ready. Calc compiles a
# condition anew for each cell that it paints, so conditions must be short. Hosts need not read
# that sheet, so this name is not marked as ours.
SHADES_SHEET, SHADE_HERE = "pysheet.shades", "shade_here"
# Whether every piece shows its own fill, as it does after most presses.
UNCOVERED = OURS + "uncovered"
NEVER = '"|"'


def look(layout: Layout, tile: Tile) -> Style:
    fill, ink, outline = layout.paint(tile)
    piece = layout.piece_of(tile.mark)
    line = outline or (GRID_LINE if tile.shade.lines and not piece else fill)
    style = {
        "bg_color": fill,
        "font_color": ink,
        "bold": bool(piece),
        "border": 1,
        "border_color": line,
    }
    # A conditional border is only ever thin, so it gets a sign to help it.
    return style | ({"num_format": '"+"@'} if outline else {})


def colour(page: Page, grid: Area) -> None:
    layout = page.template.layout
    codes = shade_codes(layout)
    _define_shade(page, grid, codes)

    def rule(piece: Piece | None, shades: list[Shade]) -> None:
        marks = piece.marks if piece else ("",)
        wanted = "".join(f"|{mark}{codes[shade]}" for mark in marks for shade in shades)
        condition = f'FIND("|"&{grid.corner}&{SHADE_HERE},{text_constant(wanted)})'
        page.when(grid, f"ISNUMBER({condition})", look(layout, Tile(marks[0], shades[0])))

    # Conditions are most of a repaint, so the cheapest come first, and then the commonest.
    for piece in layout.pieces:
        for mark in piece.marks:
            shown = f"IF({UNCOVERED}=TRUE,{text_constant(mark)},{NEVER})"
            page.when_equal(grid, shown, look(layout, Tile(mark)))
    rule(None, [GROUND])
    page.when(grid, f'{SHADE_HERE}="{OFF_THE_BOARD}"', {"bg_color": "#FFFFFF"})
    for piece in layout.pieces:
        rule(piece, [shade for shade in codes if shade.lies == "under"])
    for shade in layout.shades:
        rule(None, [shade])
    for shade in layout.shades:
        for piece in layout.pieces if shade.lies != "under" else ():
            rule(piece, [shade])
    for shade, code in codes.items():
        page.when(grid, f'{SHADE_HERE}="{code}"', look(layout, Tile(None, shade)))


def add_shades_sheet(template: Template) -> None:
    rows, columns = template.layout.grid
    if not columns:
        return
    page = Page(template, SHADES_SHEET)
    page.sheet.hide()
    for row, column in product(range(rows), range(columns)):
        page.sheet.write_formula(row, column, SHADE, None, "")
    template.workbook.define_name(SHADE_HERE, f"='{SHADES_SHEET}'!A1")


def _define_shade(page: Page, grid: Area, codes: dict[Shade, str]) -> None:
    corner = grid.cell().reference
    row, column = f"(ROW()-ROW({corner}))", f"COLUMN()-COLUMN({corner})"
    painted = f"MID({names.PAINT},{row}*{grid.width}+{column}+1,1)"
    shade = painted = f'LEFT({painted}&"{OFF_THE_BOARD}",1)'
    for live in reversed([shade for shade in codes if shade.live]):
        shade = f'IF({live.live.replace("{square}", SQUARE)},"{codes[live]}",{shade})'
    define = page.template.workbook.define_name
    define(SQUARE, f"={row}*1000+{column}")
    define(SHADE, f"=IF({UNCOVERED}=TRUE,{painted},{shade})")


def formulas(layout: Layout) -> dict[str, str]:
    """The named cells that the grid's colours depend on."""
    covering = [code for shade, code in shade_codes(layout).items() if shade.lies != "under"]
    quiet = [f'{entry.name}=""' for entry in layout.inputs]
    quiet += [f'ISERROR(FIND("{code}",{names.PAINT}))' for code in covering]
    return {**layout.formulas, UNCOVERED: f"AND({','.join(quiet or ['TRUE'])})"}
