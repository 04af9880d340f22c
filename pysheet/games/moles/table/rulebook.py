"""The mole game's printed cards."""

from pysheet.core.language import _
from pysheet.core.view import Cutout
from pysheet.games.moles.rules.cards import NO_AIM, MoveCard, Weapon
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.settings import DRAWN_WEAPONS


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
