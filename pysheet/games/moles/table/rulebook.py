"""The mole game in words and diagrams, true to the rules in force."""

from pysheet.core.language import _
from pysheet.core.rulebook import Section
from pysheet.core.view import Cutout
from pysheet.games.moles.rules.cards import NO_AIM, MoveCard, Weapon
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.settings import DRAWN_WEAPONS


def credit() -> str:
    return _("Suzuka's Whack-a-Mole (涼夏のモグラたたき) was published at minarinbg.com.")


def how_to_play(rules: MoleRules) -> list[str]:
    return [
        _("On your turn, pick a move card, a square and a weapon, and aim it if it turns."),
        _("You whack the moles on the squares that you enter, and those in the weapon's area."),
        _("You cannot stop on another pawn, or fire at an area that holds one."),
        _("If no card can be used, type stay in Move to, or pass in Aim."),
        _(
            "Each mole scores 1. Most of a colour scores {majority}, and every {size} of one "
            "colour score {bonus}.",
            majority=rules.majority_bonus,
            size=rules.set_size,
            bonus=rules.set_bonus,
        ),
        _("The highest total wins. Ties go to the most moles, then the majority bonus."),
    ]


def sections(rules: MoleRules) -> list[Section]:
    return [Section(_("How to play"), how_to_play(rules))]


def cutouts(rules: MoleRules) -> list[Cutout]:
    return [*map(_move_cutout, rules.moves.values()), *map(_weapon_cutout, rules.weapons.values())]


def _move_cutout(card: MoveCard) -> Cutout:
    match card.kind:
        case "line":
            text = _(
                "Go {range} squares in a straight line. Whack each square entered.",
                range=card.lengths,
            )
        case "walk":
            text = _(
                "Take {range} steps, turning as you go. Whack each square entered.",
                range=card.lengths,
            )
        case "warp":
            text = _("Warp to a marked square. Whack that square only.")
        case "swap":
            text = _("Swap places with another pawn.")
    return Cutout(_("Move {card}", card=card), text, card.reach, card.uses)


def _weapon_cutout(weapon: Weapon) -> Cutout:
    if weapon.number not in DRAWN_WEAPONS:
        shape = weapon.areas["N"]
        text = _(
            "Aim in any direction. Whack a line of {count} squares, or to the edge.",
            count=len(shape.offsets),
        )
    elif weapon.aimed:
        text, shape = _("Aim in any direction. Whack every marked square."), weapon.areas["N"]
    else:
        text, shape = _("Whack every marked square."), weapon.areas[NO_AIM]
    return Cutout(_("Weapon {card}", card=weapon), text, shape, weapon.uses)
