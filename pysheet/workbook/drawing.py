"""Bringing every sheet up to date with the game."""

from pysheet.core.banner import headline
from pysheet.core.view import View
from pysheet.workbook import board_sheet, log_sheet, names, summary_sheet
from pysheet.workbook.book import Book
from pysheet.workbook.layouts import check_view, layout_of
from pysheet.workbook.saved_game import SavedGame


def draw(book: Book, saved: SavedGame, view: View) -> None:
    match, game = saved.match, saved.match.game
    layout, title = layout_of(type(game)), headline(game, match.state)
    check_view(type(game), view)
    board_sheet.draw(book, layout, game.seats[-1], title, view)
    outline = summary_sheet.draw(book, title, view.prompt, game.summary(match.state))
    struck = saved.log.taken_back()
    # These cells are in one column, in this order.
    book.put(
        book.area(names.LOG_END),
        [
            [log_sheet.end_of(saved)],
            [
                "".join(
                    "x" if number in struck else "o" for number in range(max(struck, default=0) + 1)
                )
            ],
            [board_sheet.paint(layout, view)],
            [-1 if match.is_over else match.turn.seat],
            [outline],
        ],
    )
