"""Harvest in words and diagrams, true to the rules in force."""

from pysheet.core.language import _, ngettext
from pysheet.core.rulebook import Section
from pysheet.games.harvest.rules.in_force import HarvestRules


def credit() -> str:
    return _("Harvest (豊作貧乏) was designed by Yuko.")


def how_to_play(rules: HarvestRules) -> list[str]:
    return [*_turn(rules), *_pay(rules), _end(rules)]


def sections(rules: HarvestRules) -> list[Section]:
    return [Section(_("How to play"), how_to_play(rules))]


def _turn(rules: HarvestRules) -> list[str]:
    roll = ngettext(
        "On your turn, roll {n} die. It is your crop of mandarins.",
        "On your turn, roll {n} dice. Their sum is your crop of mandarins.",
        rules.dice,
    )
    if rules.rerolls == 0:
        return [roll, _("There are no rerolls.")]
    if rules.rerolls is None:
        reroll = _("You may reroll any dice as often as you like, for a chip a die.")
    else:
        reroll = ngettext(
            "You may reroll any dice {n} time, for a chip a die.",
            "You may reroll any dice up to {n} times, for a chip a die.",
            rules.rerolls,
        )
    aside = _("Each reroll must set aside at least one more die for good.")
    return [roll, reroll, aside] if rules.set_aside else [roll, reroll]


def _pay(rules: HarvestRules) -> list[str]:
    if rules.lowest_pays_too:
        price = _("your lowest and highest dice together")
    else:
        price = _("your highest die")
    if rules.pay_by_rank:
        first, second, others = rules.pay_by_rank
        safe = _(
            "Of the crops of {limit} or less, the largest gains {first}, the next {second}, "
            "and the others {others}. Equal crops share the better rank.",
            limit=rules.limit,
            first=first,
            second=second,
            others=others,
        )
    else:
        safe = _("A crop of {limit} or less gains {price}.", limit=rules.limit, price=price)
    glut = _(
        "A larger crop is a glut. It gains half of {price}, rounded up, "
        "less a chip for each point over {excess}.",
        price=price,
        excess=rules.excess_over,
    )
    if rules.paid_each_turn:
        return [safe, glut, _("You are paid as soon as you keep your dice.")]
    return [safe, glut, _("The round is paid when everyone has kept their dice.")]


def _end(rules: HarvestRules) -> str:
    return ngettext(
        "Chips never go below 0. After {n} round, most chips wins, and a tie is shared.",
        "Chips never go below 0. After {n} rounds, most chips wins, and a tie is shared.",
        rules.rounds,
    )
