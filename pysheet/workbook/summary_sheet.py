"""The Summary sheet, written as values."""

from collections.abc import Sequence

from pysheet.core.view import Listing, Value
from pysheet.workbook import names
from pysheet.workbook.book import Book

# The outline gives conditional formats two letters for each row: its kind, and its width from A.
TITLE, HEADER, BODY, PLAIN = "thbp"


def draw(book: Book, headline: str, prompt: str, listings: Sequence[Listing]) -> str:
    """Returns the outline."""
    rows: list[tuple[str, Sequence[Value]]] = [(PLAIN, [headline]), (PLAIN, [prompt])]
    for listing in listings:
        rows += [(PLAIN, [None]), (TITLE, [listing.title]), (HEADER, listing.header)]
        rows += [(BODY, row) for row in listing.rows]
    area = book.frame(names.SUMMARY, 1, names.SUMMARY_SIZE[1])
    # Blank only what was drawn before, so that what people have put around it stays.
    widths = [ord(letter) - ord("A") + 1 for letter in str(book.cell(names.OUTLINE) or "")[1::2]]
    inserted = max(area.height - names.SUMMARY_SIZE[0], 0)
    width = min(max(widths, default=0), area.width)
    book.put(area, [row for _kind, row in rows], len(widths) + inserted, width)
    return "".join(kind + chr(ord("A") + len(row) - 1) for kind, row in rows)
