"""A workbook for the length of one press: what was read from the host, and what will be written."""

from collections.abc import Sequence
from itertools import zip_longest

from pysheet.core.errors import TableError
from pysheet.core.language import LANGUAGES, _
from pysheet.core.log import require_format
from pysheet.core.parse_text import UNSTORABLE, Cell
from pysheet.core.view import Value
from pysheet.hosts.base import OURS, Area, Block, Contents
from pysheet.workbook import names

Rows = Sequence[Sequence[Value]]


class BrokenError(TableError):
    """Part of the workbook is not as the template made it.

    Nothing may be written or saved after this: a write would empty the spreadsheet's undo list,
    and a save would replace the last good file.
    """

    def __init__(self, what: str) -> None:
        self.what = what
        super().__init__(
            _(
                "{what} Put it back with Ctrl+Z, or run `pysheet repair` on this file for a fresh "
                "workbook with the same game.",
                what=what,
            )
        )


class Book:
    """Nothing here reaches the host. Writes wait until someone takes them, with `take_writes`."""

    def __init__(self, contents: Contents) -> None:
        self.names = contents.names
        self.typing: list[Block] = []
        self._writes: list[Block] = []
        self._sheets = contents.sheets
        self._typed: dict[Area, Cell] = {}
        self._places: dict[str, str] = {}

    @property
    def language(self) -> str | None:
        language = self.cell(names.LANGUAGE) if self.has(names.LANGUAGE) else None
        return str(language) if language in LANGUAGES else None

    def require_ours(self) -> None:
        if not any(name.startswith(OURS) for name in self.names):
            raise TableError(
                _(
                    "This workbook is not a pysheet game. "
                    "`pysheet new` makes one; if it was one, try `pysheet repair`."
                )
            )
        if self.has(names.FORMAT) and isinstance(version := self.cell(names.FORMAT), int | float):
            require_format(int(version))

    # Reading

    def has(self, name: str) -> bool:
        return name in self.names and self.names[name].sheet in self._sheets

    def area(self, name: str) -> Area:
        if not self.has(name):
            raise BrokenError(_("The named cell {name} has been deleted.", name=name))
        return self.names[name]

    def frame(self, name: str, height: int, width: int) -> Area:
        """An area to draw in. Inserted rows do no harm, but columns would shift the picture."""
        area = self.area(name)
        if area.width != width or area.height < height:
            raise self.reshaped(area)
        return area

    @staticmethod
    def reshaped(area: Area) -> BrokenError:
        return BrokenError(
            _(
                "Rows or columns were inserted or deleted within {sheet}!{cells}.",
                sheet=area.sheet,
                cells=area.address,
            )
        )

    def at(self, area: Area, down: int = 0, right: int = 0) -> Cell:
        if self._typed and (cell := area.cell(down, right)) in self._typed:
            return self._typed[cell]
        return self._sheets[area.sheet].get((area.top + down, area.left + right))

    def cell(self, name: str) -> Cell:
        return self.at(self.area(name))

    def column(self, name: str) -> dict[int, Cell]:
        """What is in the whole column of a named cell, by row."""
        area = self.area(name)
        cells = self._sheets[area.sheet].items()
        return {row: value for (row, column), value in cells if column == area.left}

    def within(self, area: Area) -> dict[tuple[int, int], Cell]:
        """What is in an area, by offset from its corner."""
        return {
            (row - area.top, column - area.left): value
            for (row, column), value in self._sheets[area.sheet].items()
            if 0 <= row - area.top < area.height and 0 <= column - area.left < area.width
        }

    # Naming cells in messages

    def label(self, key: str, label: str, area: Area) -> str:
        """Note where the input or setting `key` is, in case it is refused. Returns the key."""
        beside_status = self.has(names.STATUS) and self.names[names.STATUS].sheet == area.sheet
        address = area.address if beside_status else f"{area.sheet}!{area.address}"
        self._places[key] = f"{label} ({address})"
        return key

    def place_of(self, key: str) -> str:
        return self._places.get(key, key)

    # Writing

    def type_into(self, cell: Area, value: Cell) -> None:
        """As a person would, just before the click."""
        self.typing.append(self.overwrite(cell, value))

    def overwrite(self, cell: Area, value: Cell) -> Block:
        """From now on the cell reads as `value`. Returns the block that would make it so."""
        self._typed[cell] = value
        return Block(cell, [[_storable(None if value is None else str(value))]])

    def put(self, at: Area, rows: Rows, height: int = 0, width: int = 0) -> None:
        """Write rows, blanking the rest of `height` by `width`. Only rows that differ are sent."""
        width = max([width, *map(len, rows)])
        padded = [
            [_storable(value) for value, _column in zip_longest(row, range(width))]
            for row in [*rows, *[()] * (height - len(rows))]
        ]
        differing = [
            down
            for down, row in enumerate(padded)
            if any(value != self.at(at, down, right) for right, value in enumerate(row))
        ]
        if differing:
            self._writes.append(
                Block(at.cell(differing[0]), padded[differing[0] : differing[-1] + 1])
            )

    def set(self, name: str, value: Value) -> None:
        self.put(self.area(name), [[value]])

    def take_writes(self) -> list[Block]:
        """What has been put or set since the last time."""
        writes, self._writes = self._writes, []
        return writes


def _storable(value: Value) -> Value:
    return UNSTORABLE.sub("\ufffd", value) or None if isinstance(value, str) else value
