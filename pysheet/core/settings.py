"""Settings: the numbers, dice and shapes that make one variant of a game.

The Rules sheet, a TOML file and `--set` all give loose values by key. A game turns those into
`Rules`: every key, with one spelling for each value. That is what a saved game freezes.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeAlias

from pysheet.core.errors import UnreadableError, about
from pysheet.core.language import _
from pysheet.core.parse_numbers import whole_number
from pysheet.core.parse_text import Cell, bare, nearest, one_of, quoted, spellings, yes_or_no

Rules: TypeAlias = Mapping[str, str]


@dataclass(frozen=True)
class Setting:
    """`read` turns a cell into a value, and must read back that value's `spell`ing."""

    key: str
    default: str
    read: Callable[[Cell], Any]
    help: str
    options: Sequence[str] = ()


def number(key: str, default: int, low: int, high: int, help: str) -> Setting:
    return Setting(key, str(default), partial(whole_number, low=low, high=high), help)


def switch(key: str, default: bool, help: str) -> Setting:
    return Setting(key, spell(default), yes_or_no, help, ("true", "false"))


def choice(key: str, options: Mapping[str, str], help: str) -> Setting:
    """One of `options`, each given with its other spellings. The first is the default."""
    words = spellings({option: f"{option} {others}" for option, others in options.items()})
    read = partial(one_of, words=words, offer=list(options))
    return Setting(key, next(iter(options)), read, help, list(options))


def spell(value: object) -> str:
    if value is None:
        return ""
    return str(value).lower() if isinstance(value, bool) else str(value)


def plain(text: str) -> str | int:
    """A spelled value for a cell or a file, where a number should look like one."""
    return int(text) if text.isascii() and text.isdigit() and text == str(int(text)) else text


def key_finder(settings: Iterable[Setting]) -> Callable[[Cell], str]:
    """A function from a key as typed to the real key, which suggests the nearest if it fails."""

    def loose(key: Cell) -> str:
        return bare(key).replace(".", "").replace("color", "colour")

    keys = {loose(setting.key): setting.key for setting in settings}

    def find(typed: Cell) -> str:
        if loose(typed) in keys:
            return keys[loose(typed)]
        raise UnreadableError(
            _(
                "There is no setting {typed}. Did you mean {key}?",
                typed=quoted(typed),
                key=keys[nearest(loose(typed), keys)] if keys else "-",
            )
        )

    return find


def read_values(settings: Sequence[Setting], given: Mapping[str, Cell]) -> dict[str, Any]:
    """Every setting's value: the one that is given, or else its default."""
    find = key_finder(settings)
    cells = {find(key): cell for key, cell in given.items()}
    values = {}
    for setting in settings:
        with about(setting.key):
            values[setting.key] = setting.read(cells.get(setting.key, setting.default))
    return values
