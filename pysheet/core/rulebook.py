"""The parts of a printed rulebook. A game writes them, and `printing` lays them out."""

from collections.abc import Sequence
from dataclasses import dataclass

from pysheet.core.view import Listing, Tile


@dataclass(frozen=True)
class Diagram:
    """A grid of tiles over a caption. With `headings`, its rows and columns are named."""

    caption: str
    grid: Sequence[Sequence[Tile]]
    headings: bool = False


@dataclass(frozen=True)
class Section:
    """A heading, then the paragraphs, the table and the diagrams under it."""

    title: str
    paragraphs: Sequence[str]
    diagrams: Sequence[Diagram] = ()
    table: Listing | None = None
