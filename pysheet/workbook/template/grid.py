"""The conditional formats that colour the grid."""

from pysheet.core.view import GRID_LINE, GROUND, Layout, Piece, Shade, Tile
from pysheet.hosts.base import OURS, Area
from pysheet.workbook import names
from pysheet.workbook.board_sheet import shade_codes
from pysheet.workbook.template.page import Page, Style

# Named formulas, which are worked out for whichever square asks.
SQUARE, PAINTED, SHADE = OURS + "square", OURS + "painted", OURS + "shade"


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


def shows(cell: Area, piece: Piece) -> str:
    return f"OR({','.join(f'{cell.corner}={_text(mark)}' for mark in piece.marks)})"


def _text(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def colour(page: Page, grid: Area) -> None:
    layout = page.template.layout
    codes = shade_codes(layout)
    _define_shade(page, grid, codes)

    def rule(marked: str, shades: list[Shade], mark: str | None) -> None:
        wanted = "".join(codes[shade] for shade in shades)
        condition = f'IF({marked},ISNUMBER(FIND({SHADE},"{wanted}")),FALSE)'
        page.when(grid, condition, look(layout, Tile(mark, shades[0])))

    # Commonest first, and the cheap half of each test first: this is most of a repaint.
    blank = f'{grid.corner}=""'
    page.when(grid, f'{PAINTED}=""', {"bg_color": "#FFFFFF"})
    rule(blank, [GROUND], None)
    for piece in layout.pieces:
        rule(
            shows(grid, piece), [shade for shade in codes if shade.lies == "under"], piece.marks[0]
        )
    for shade in layout.shades:
        rule(blank, [shade], None)
    for piece in layout.pieces:
        for shade in layout.shades:
            if shade.lies != "under":
                rule(shows(grid, piece), [shade], piece.marks[0])
    for shade in codes:
        rule("TRUE", [shade], None)


def _define_shade(page: Page, grid: Area, codes: dict[Shade, str]) -> None:
    corner = grid.cell().reference
    row, column = f"(ROW()-ROW({corner}))", f"COLUMN()-COLUMN({corner})"
    shade = PAINTED
    for live in reversed([shade for shade in codes if shade.live]):
        shade = f'IF({live.live.replace("{square}", SQUARE)},"{codes[live]}",{shade})'
    define = page.template.workbook.define_name
    define(SQUARE, f"={row}*1000+{column}")
    define(PAINTED, f"=MID({names.PAINT},{row}*{grid.width}+{column}+1,1)")
    define(SHADE, f"={shade}")
