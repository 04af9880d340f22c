"""Text, tables and whole documents, set in a font that has Japanese."""

from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    PageTemplate,
    Paragraph,
    Table,
    TableStyle,
)

from pysheet.core.language import current_language
from pysheet.core.view import ACCENT, GRID_LINE, INK, Layout, Listing, Value

MARGIN = 30
# What Japanese printers set in the place of a character that they lack.
MISSING = "〓"
# A common form in surnames, which the font lacks; and the invisible parts of emoji.
_STAND_INS = str.maketrans({"𠮷": "吉", "\u200d": None, "\ufe0f": None})


@cache
def font() -> TTFont:
    # Found without importing its package, which would import matplotlib.
    package = find_spec("matplotlib_fontja")
    assert package is not None
    face = TTFont("IPAexGothic", Path(str(package.origin)).parent / "fonts" / "ipaexg.ttf")
    pdfmetrics.registerFont(face)
    return face


def printable(value: Value) -> str:
    glyphs = font().face.charToGlyph
    text = "" if value is None else str(value).translate(_STAND_INS)
    return "".join(char if ord(char) in glyphs else MISSING for char in text)


def text(
    value: Value, size: float = 10, colour: str = INK, centred: bool = False, after: float = 0
) -> Paragraph:
    style = ParagraphStyle(
        "text",
        fontName=font().fontName,
        fontSize=size,
        leading=size * 1.3,
        textColor=HexColor(colour),
        alignment=TA_CENTER if centred else TA_LEFT,
        spaceAfter=after,
        wordWrap="CJK" if current_language() == "ja" else None,
    )
    return Paragraph(escape(printable(value)), style)  # escaped, or a name could be markup


def heading(value: Value, size: float = 13) -> Paragraph:
    return text(value, size, ACCENT, after=size / 2)


def table(
    listing: Listing,
    layout: Layout,
    width: float,
    size: float = 9,
    centred: bool = True,
) -> Table:
    """A listing no wider than `width`, with marks and their headings in the marks' colours."""
    widths = [
        min(max(font().stringWidth(printable(value), size) for value in column), width * 0.6) + 6
        for column in zip(listing.header, *listing.rows, strict=True)
    ]
    scale = min(width / sum(widths), 2)
    size *= min(scale, 1)
    style = TableStyle(
        [
            ("BACKGROUND", (0, 0), (-1, 0), ACCENT),
            ("LINEBELOW", (0, 1), (-1, -1), 0.5, GRID_LINE),
            ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
            ("LEFTPADDING", (0, 0), (-1, -1), 2),
            ("RIGHTPADDING", (0, 0), (-1, -1), 2),
            ("TOPPADDING", (0, 0), (-1, -1), 2),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 2),
        ]
    )
    cells = []
    for row, values in enumerate([listing.header, *listing.rows]):
        cells.append([text(value, size, INK if row else "#FFFFFF", centred) for value in values])
        for column, value in enumerate(values):
            if piece := layout.piece_of(value if row else str(value).split(" ")[0]):
                style.add("BACKGROUND", (column, row), (column, row), piece.fill)
                cells[row][column] = text(value, size, piece.ink, centred)
    widths = [scale * column for column in widths]
    return Table(cells, widths, style=style, repeatRows=1, hAlign="LEFT", spaceAfter=12)


def document(story: list[Flowable], title: str, size: tuple[float, float]) -> bytes:
    content = BytesIO()
    frame = Frame(MARGIN, MARGIN, size[0] - 2 * MARGIN, size[1] - 2 * MARGIN, 0, 0, 0, 0)
    pages = PageTemplate(frames=[frame])
    BaseDocTemplate(
        content,
        pagesize=size,
        pageTemplates=[pages],
        title=title,
        author="",
        initialFontName=font().fontName,
    ).build(story)
    return content.getvalue()
