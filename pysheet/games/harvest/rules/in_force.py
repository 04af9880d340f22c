"""Harvest's settings, and what a crop pays under them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from pysheet.core.errors import IllegalError
from pysheet.core.language import _
from pysheet.core.parse_numbers import whole_number
from pysheet.core.parse_text import Cell, bare
from pysheet.core.settings import Setting, choice, number, switch

SIDES = 6
MAX_DICE = 8
MAX_CROP = SIDES * MAX_DICE
ANY = "any"


def _rerolls(cell: Cell) -> int | str:
    return (
        ANY
        if bare(cell) in (ANY, "unlimited", "∞", "無制限", "無限")
        else whole_number(cell, 0, 20)
    )


def all_settings() -> list[Setting]:
    return [
        number("rounds", 5, 1, 50, _("Rounds in a game.")),
        number("chips", 4, 0, 99, _("Chips that each player starts with.")),
        number("dice", 4, 1, MAX_DICE, _("Dice in a crop, from 1 to 8.")),
        Setting(
            "rerolls",
            "3",
            _rerolls,
            _("Rerolls in a turn, or any. Each costs a chip for each die."),
        ),
        switch(
            "set_aside",
            False,
            _("Whether each reroll must set aside at least one more die for good."),
        ),
        number("limit", 12, 0, MAX_CROP, _("The largest crop that is not a glut.")),
        number("excess_over", 14, 0, MAX_CROP, _("A glut loses a chip for each point over this.")),
        choice(
            "pay.dice",
            {"highest": "最大", "lowest_and_highest": "最小と最大"},
            _("The dice that set the pay: highest, or lowest_and_highest."),
        ),
        choice(
            "pay.when",
            {"round": "らうんど", "turn": "手番 たーん"},
            _("round: all are paid together. turn: each is paid on keeping."),
        ),
        switch(
            "pay.by_rank",
            False,
            _("Whether crops within the limit are paid by how close they come to it."),
        ),
        number("pay.first", 6, 0, 20, _("By rank: the pay of the closest crop.")),
        number("pay.second", 5, 0, 20, _("By rank: the pay of the next.")),
        number("pay.others", 4, 0, 20, _("By rank: the pay of the others.")),
    ]


@dataclass(frozen=True)
class HarvestRules:
    """`rerolls` is None for any number, and `pay_by_rank` is None when the dice set the pay."""

    players: tuple[str, ...]
    rounds: int
    chips: int
    dice: int
    rerolls: int | None
    set_aside: bool
    limit: int
    excess_over: int
    lowest_pays_too: bool
    paid_each_turn: bool
    pay_by_rank: tuple[int, int, int] | None

    @classmethod
    def of(cls, values: Mapping[str, Any], players: tuple[str, ...]) -> Self:
        if values["pay.by_rank"] and values["pay.when"] == "turn":
            raise IllegalError(
                _("pay by rank needs everyone's crop. Set pay.when to round."), "pay.by_rank"
            )
        by_rank = values["pay.first"], values["pay.second"], values["pay.others"]
        return cls(
            players=players,
            rounds=values["rounds"],
            chips=values["chips"],
            dice=values["dice"],
            rerolls=None if values["rerolls"] == ANY else values["rerolls"],
            set_aside=values["set_aside"],
            limit=values["limit"],
            excess_over=values["excess_over"],
            lowest_pays_too=values["pay.dice"] == "lowest_and_highest",
            paid_each_turn=values["pay.when"] == "turn",
            pay_by_rank=by_rank if values["pay.by_rank"] else None,
        )

    def is_glut(self, dice: Sequence[int]) -> bool:
        return sum(dice) > self.limit

    def pay(self, dice: Sequence[int], crops: Sequence[int] = ()) -> int:
        """What these dice earn or lose, in a round whose crops are `crops`."""
        price = max(dice) + (min(dice) if self.lowest_pays_too else 0)
        if self.is_glut(dice):
            return (price + 1) // 2 - max(sum(dice) - self.excess_over, 0)
        if self.pay_by_rank:
            closer = sum(sum(dice) < crop <= self.limit for crop in crops)
            return self.pay_by_rank[min(closer, 2)]
        return price
