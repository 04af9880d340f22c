"""The table on paper: a page for a position, and the summary."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from reportlab.lib.pagesizes import A4, landscape
from reportlab.platypus import Flowable, KeepInFrame, PageBreak, Spacer, Table

from pysheet.core.banner import headline, sentence
from pysheet.core.errors import TableError
from pysheet.core.game import OVER, AnyGame
from pysheet.core.language import _
from pysheet.core.match import AnyMatch
from pysheet.core.view import Layout, Tile, View
from pysheet.printing.diagram import TileGrid
from pysheet.printing.paper import MARGIN, document, heading, table, text

PAGE = landscape(A4)
WIDTH, HEIGHT = (side - 2 * MARGIN for side in PAGE)
BOARD_ROOM, GAP = 440, 14
# A summary is shrunk to one page, unless that would make it too small to read.
ROWS_ON_A_PAGE = 48


class Position(NamedTuple):
    """A state, with what to call it and the steps that led to it."""

    state: Any
    title: str
    steps: Sequence[str] = ()


def current_page(match: AnyMatch) -> bytes:
    return _document(match.game, [_page(match.game, _current(match))])


def turn_page(match: AnyMatch, number: int) -> bytes:
    """The table at the end of a turn. Turn 0 is the set-up."""
    last = 0
    for last, position in enumerate(_turn_ends(match)):
        if last == number:
            return _document(match.game, [_page(match.game, position)])
    if number == last + 1 and not match.is_over:
        return current_page(match)
    raise TableError(
        _("There is no turn {number} yet. Choose from 0 to {last}.", number=number, last=last)
    )


def every_page(match: AnyMatch) -> bytes:
    """A page for each turn, finished or begun, and then the summary."""
    game, story, finished = match.game, [], None
    for number, position in enumerate(_turn_ends(match)):
        finished = position.state if number else None
        story += [_page(game, position), PageBreak()] if number else []
    if finished != match.state:
        story += [_page(game, _current(match)), PageBreak()]
    return _document(game, story + _summary(game, match.state))


def _summary(game: AnyGame, state: Any) -> list[Flowable]:
    listings = game.summary(state)
    story: list[Flowable] = [
        heading(headline(game, state), 18),
        text(game.view(state).prompt, after=8),
    ]
    for listing in listings:
        story += [heading(listing.title), table(listing, game.layout(), WIDTH, size=10)]
    fits = sum(len(listing.rows) for listing in listings) <= ROWS_ON_A_PAGE
    return [KeepInFrame(WIDTH, HEIGHT, story, mode="shrink")] if fits else story


def _document(game: AnyGame, story: list[Flowable]) -> bytes:
    return document(story, game.layout().title, PAGE)


def _current(match: AnyMatch) -> Position:
    return Position(match.state, headline(match.game, match.state))


def _turn_ends(match: AnyMatch) -> Iterator[Position]:
    game, steps, number = match.game, [], 0
    if game.turn(game.start()).round:
        yield Position(game.start(), _("Set-up"))
    for before, step, after in match.history():
        was, now = game.turn(before), game.turn(after)
        steps.append(sentence(*game.describe(before, step, after)))
        if was[:2] != now[:2] or now.phase == OVER:
            number += bool(was.round)
            title = _(
                "Turn {number}: {name}, round {round}",
                number=number,
                name=game.players[was.seat],
                round=was.round,
            )
            yield Position(after, title if was.round else _("Set-up"), steps)
            steps = []


def _page(game: AnyGame, position: Position) -> Flowable:
    layout, view = game.layout(), game.view(position.state)
    width = WIDTH - BOARD_ROOM - GAP if view.grid else WIDTH
    panel = [
        *(text(line, after=3) for line in position.steps or [view.prompt]),
        Spacer(0, 10),
        table(view.scores, layout, width),
        *(text(note, 9, after=3) for note in view.notes),
        Spacer(0, 10),
        *_legend(layout, view, width),
    ]
    story: list[Flowable] = [text(layout.title, 9), heading(position.title, 18)]
    if view.grid:
        board = TileGrid(
            layout,
            view.grid,
            min(BOARD_ROOM / (1 + max(len(view.grid), len(view.grid[0]))), 30),
            layout.squares_have_names,
        )
        story.append(_unpadded([[board, panel]], [BOARD_ROOM + GAP, width], "TOP"))
    else:
        story += panel
    return KeepInFrame(WIDTH, HEIGHT, story, mode="shrink")


def _legend(layout: Layout, view: View, width: float, across: int = 3) -> list[Flowable]:
    shown = {tile.shade for row in view.grid for tile in row}
    entries = [(Tile(mark), label) for mark, label in view.legend]
    entries += [
        (Tile(None, shade), shade.label)
        for shade in layout.shades
        if shade.label and shade in shown
    ]
    cells = [
        cell for tile, label in entries for cell in (TileGrid(layout, [[tile]], 14), text(label, 9))
    ]
    rows = [cells[first : first + 2 * across] for first in range(0, len(cells), 2 * across)]
    return [_unpadded(rows, [19, width / across - 19] * across, "MIDDLE")] if rows else []


def _unpadded(rows: Sequence[Sequence[object]], widths: list[float], align: str) -> Table:
    everywhere = (0, 0), (-1, -1)
    style = [
        ("VALIGN", *everywhere, align),
        ("LEFTPADDING", *everywhere, 0),
        ("RIGHTPADDING", *everywhere, 0),
    ]
    return Table(
        [[*row, *[""] * (len(widths) - len(row))] for row in rows],
        widths,
        style=style,
        hAlign="LEFT",
    )
