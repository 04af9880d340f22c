"""The rules in force: settings that have been checked against each other."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, TypeAlias, TypeVar

from pysheet.core.dice import Dice
from pysheet.core.errors import IllegalError, about
from pysheet.core.language import _
from pysheet.core.squares import Square
from pysheet.games.moles.rules.board import Board
from pysheet.games.moles.rules.cards import Card, MoveCard, Weapon, aims, lines, ray, walks, warps
from pysheet.games.moles.rules.colours import COLOURS, colour_name
from pysheet.games.moles.rules.settings import DRAWN_WEAPONS, WARPS

Values: TypeAlias = Mapping[str, Any]
C = TypeVar("C", bound=Card)


@dataclass(frozen=True)
class MoleRules:
    players: tuple[str, ...]
    board: Board
    rounds: int
    starts: tuple[Square, ...]
    spawn_count: Dice
    setup_spawns: int
    spawn_in_last_round: bool
    spawn_on_free_squares: bool
    colour_dice: Dice
    colour_of_roll: Mapping[int, str]
    majority_bonus: int
    set_size: int
    set_bonus: int
    moves: Mapping[int, MoveCard]
    weapons: Mapping[int, Weapon]
    block_distance: int

    @classmethod
    def of(cls, values: Values, players: tuple[str, ...]) -> Self:
        with about("starts"):
            starts = _starts(values["board"], values["starts"], len(players))
        return cls(
            players=players,
            board=values["board"],
            rounds=values["rounds"],
            starts=starts,
            spawn_count=values["spawn.count"],
            setup_spawns=values["spawn.setup"],
            spawn_in_last_round=values["spawn.last_round"],
            spawn_on_free_squares=values["spawn.placement"] == "free",
            colour_dice=values["colour.dice"],
            colour_of_roll=_colour_table(values),
            majority_bonus=values["score.majority"],
            set_size=values["score.set_size"],
            set_bonus=values["score.set_bonus"],
            moves=_deck(_moves(values), values["rounds"], _("move cards")),
            weapons=_deck(_weapons(values), values["rounds"], _("weapons")),
            block_distance=values["block.distance"],
        )

    @property
    def colours(self) -> list[str]:
        return list(dict.fromkeys(self.colour_of_roll.values()))


def _starts(board: Board, named: tuple[Square, ...], pawns: int) -> tuple[Square, ...]:
    # The usual four squares stand for the default, so that two players take opposite corners.
    if not named or named == board.spread(4):
        return board.spread(pawns)
    for seat, square in enumerate(named):
        if square not in board:
            raise IllegalError(
                _(
                    "{square} is off the {board} board. Name another square, or write auto.",
                    square=square,
                    board=board,
                )
            )
        if square in named[:seat]:
            raise IllegalError(
                _("{square} is named twice. Give each pawn its own square.", square=square)
            )
    if len(named) < pawns:
        raise IllegalError(
            _("{count} players need {count} start squares. Add more, or write auto.", count=pawns)
        )
    return named[:pawns]


def _colour_table(values: Values) -> dict[int, str]:
    dice = values["colour.dice"]
    table: dict[int, str] = {}
    for colour in COLOURS:
        key = f"colour.{colour}"
        for roll in values[key].numbers if values[key] else ():
            if roll not in dice.totals.numbers:
                raise IllegalError(
                    _(
                        "{dice} cannot roll {roll}. "
                        "Use rolls within {rolls}, or change colour.dice.",
                        dice=dice,
                        roll=roll,
                        rolls=dice.totals,
                    ),
                    key,
                )
            if roll in table:
                raise IllegalError(
                    _(
                        "a roll of {roll} is already {colour} ({key}). Give each roll one colour.",
                        roll=roll,
                        colour=colour_name(table[roll]),
                        key="colour." + table[roll],
                    ),
                    key,
                )
            table[roll] = colour
    for roll in dice.totals.numbers:
        if roll not in table:
            nearest = min(table, key=lambda other: abs(other - roll), default=None)
            raise IllegalError(
                _(
                    "a roll of {roll} has no colour. The colours must cover {rolls} without a gap.",
                    roll=roll,
                    rolls=dice.totals,
                ),
                "colour.dice" if nearest is None else f"colour.{table[nearest]}",
            )
    return table


def _moves(values: Values) -> list[MoveCard]:
    cards = [
        MoveCard(*_face(values, "move", 1), "line", lines(values["move1.range"])),
        MoveCard(
            *_face(values, "move", 2),
            "walk",
            walks(values["move2.range"], values["move2.turn_back"]),
        ),
        MoveCard(*_face(values, "move", 5), "swap"),
    ]
    for number in _drawn(values, "move", WARPS):
        key = f"move{number}"
        straight = values.get(f"{key}.straight", False)
        routes = warps(values[f"{key}.shape"], values[f"{key}.aimed"], straight)
        if not routes:
            raise IllegalError(
                _("none of the card's squares is in a straight line."), f"{key}.straight"
            )
        cards.append(MoveCard(*_face(values, "move", number), "warp", routes))
    return cards


def _weapons(values: Values) -> list[Weapon]:
    shapes = {1: aims(ray(values["weapon1.range"]), aimed=True)} | {
        number: aims(values[f"weapon{number}.shape"], values[f"weapon{number}.aimed"])
        for number in _drawn(values, "weapon", DRAWN_WEAPONS)
    }
    return [Weapon(*_face(values, "weapon", number), areas) for number, areas in shapes.items()]


def _face(values: Values, deck: str, number: int) -> tuple[int, str, int]:
    return number, values[f"{deck}{number}.name"], values[f"{deck}{number}.uses"]


def _drawn(values: Values, deck: str, numbers: tuple[int, ...]) -> list[int]:
    """The drawn cards that are in play. Half a card is more likely a slip than a removal."""
    for number in numbers:
        uses, shape = f"{deck}{number}.uses", f"{deck}{number}.shape"
        if values[uses] and not values[shape]:
            raise IllegalError(
                _(
                    "the card has uses but no squares. "
                    "Type x in its squares (a fill colour does not count), or set its uses to 0."
                ),
                shape,
            )
        if values[shape] and values[uses] is None:
            raise IllegalError(
                _("the card is drawn but has no uses. Give a number, or 0 to leave it out."), uses
            )
    return [number for number in numbers if values[f"{deck}{number}.uses"]]


def _deck(cards: list[C], rounds: int, what: str) -> dict[int, C]:
    uses = sum(card.uses for card in cards)
    if uses < rounds:
        raise IllegalError(
            _(
                "{rounds} rounds need {rounds} uses of {what}, and there are {uses}. "
                "Add uses, or play fewer rounds.",
                rounds=rounds,
                what=what,
                uses=uses,
            ),
            "rounds",
        )
    return {card.number: card for card in sorted(cards, key=lambda card: card.number) if card.uses}
