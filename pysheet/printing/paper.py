"""Text, tables and whole documents, set in a font that has Japanese."""

from collections.abc import Sequence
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
from reportlab.pdfgen.canvas import Canvas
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
MUTED = "#5F6B64"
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


def fitted(value: Value, size: float, room: float) -> str:
    """One line, cut short if it is wider than `room`."""
    words = printable(value)
    if font().stringWidth(words, size) <= room:
        return words
    while words and font().stringWidth(f"{words}…", size) > room:
        words = words[:-1]
    return f"{words}…"


def text(
    value: Value,
    size: float = 10,
    colour: str = INK,
    centred: bool = False,
    after: float = 0,
    right: float = 0,
) -> Paragraph:
    style = ParagraphStyle(
        "text",
        fontName=font().fontName,
        fontSize=size,
        leading=size * 1.4,
        textColor=HexColor(colour),
        alignment=TA_CENTER if centred else TA_LEFT,
        spaceAfter=after,
        rightIndent=right,
        wordWrap="CJK" if current_language() == "ja" else None,
    )
    return Paragraph(escape(printable(value)), style)  # escaped, or a name could be markup


def heading(value: Value, size: float = 13) -> Paragraph:
    paragraph = text(value, size, ACCENT, after=size / 3)
    paragraph.keepWithNext = True
    return paragraph


def columns(
    rows: Sequence[Sequence[object]], widths: Sequence[float], align: str = "TOP", after: float = 0
) -> Table:
    """Things side by side, with no lines and no padding beside them."""
    everywhere = (0, 0), (-1, -1)
    style = [
        ("VALIGN", *everywhere, align),
        ("LEFTPADDING", *everywhere, 0),
        ("RIGHTPADDING", *everywhere, 0),
        ("TOPPADDING", *everywhere, 2),
        ("BOTTOMPADDING", *everywhere, 1),
    ]
    filled = [[*row, *[""] * (len(widths) - len(row))] for row in rows]
    return Table(filled, list(widths), style=style, hAlign="LEFT", spaceAfter=after)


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


def document(
    story: list[Flowable],
    title: str,
    size: tuple[float, float],
    credit: str = "",
    keywords: str = "",
    margin: float = MARGIN,
) -> bytes:
    """A PDF with the `credit` at the foot of each page."""

    def sign(canvas: Canvas, _document: object) -> None:
        canvas.setFont(font().fontName, 7.5)
        canvas.setFillColor(MUTED)
        canvas.drawString(margin, margin / 2, fitted(credit, 7.5, size[0] - 2 * margin))

    content = BytesIO()
    frame = Frame(margin, margin, size[0] - 2 * margin, size[1] - 2 * margin, 0, 0, 0, 0)
    BaseDocTemplate(
        content,
        pagesize=size,
        pageTemplates=[PageTemplate(frames=[frame], onPageEnd=sign)],
        title=title,
        author="",
        keywords=[keywords],
        initialFontName=font().fontName,
    ).build(story)
    return content.getvalue()
