"""The Guide button. The guides are docs/guides, which the build turns into pages in the package."""

from pathlib import Path

from pysheet.core.language import _
from pysheet.table.session import Outcome, Session

PAGES = Path(__file__).parent.parent / "guides"


def open_guide(session: Session, _button: str) -> Outcome:
    """The guide to play, which links to the others."""
    with session.in_book_language():
        page = PAGES / f"2-play.{session.saved.setup.language}.html"
        return Outcome(_("The guide opens in your web browser."), page)
