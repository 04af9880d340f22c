"""A position, and the steps that lead from one to the next."""

from dataclasses import dataclass
from typing import TypeAlias

LIMIT, ROLL, CHOOSE = "limit", "roll", "choose"


@dataclass(frozen=True)
class Farm:
    """One player's round. `pay` is None until it has been paid."""

    chips: int
    dice: tuple[int, ...] = ()
    spent: int = 0
    pay: int | None = None


@dataclass(frozen=True)
class State:
    """`in_hand` are the dice of the last roll, or of the coming one. Positions count from 0.

    `limits` has the limit of each round so far, and `ledger` the farms as each round ended.
    """

    round: int
    seat: int
    phase: str
    farms: tuple[Farm, ...]
    in_hand: tuple[int, ...]
    rerolls_used: int = 0
    ledger: tuple[tuple[Farm, ...], ...] = ()
    limits: tuple[int, ...] = ()

    @property
    def limit(self) -> int:
        """This round's limit. While that is yet to be rolled, it is the last one, or 0."""
        return self.limits[-1] if self.limits else 0

    @property
    def farm(self) -> Farm:
        return self.farms[self.seat]


@dataclass(frozen=True)
class Limit:
    """The total that was rolled as a round began, where the limit is dice."""

    total: int


@dataclass(frozen=True)
class Roll:
    """The new faces of the dice in hand. `typed` ones were rolled on a real table."""

    faces: tuple[int, ...]
    typed: bool = False


@dataclass(frozen=True)
class Reroll:
    positions: tuple[int, ...]


@dataclass(frozen=True)
class Keep:
    pass


Step: TypeAlias = Limit | Roll | Reroll | Keep
