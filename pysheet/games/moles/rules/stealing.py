"""With `block.effect=steal`, a pawn in the way is robbed in place of blocking."""

from typing import Any


def steal_from(tallies: Any, colours: int, count: int, taken: Any) -> None:
    """Fill in `taken` by colour: one mole at a time, of the colour that the victim has most of.

    The lab's kernel compiles this as it stands, hence the plain loops.
    """
    for colour in range(colours):
        taken[colour] = 0
    for _mole in range(count):
        most = 0
        for colour in range(1, colours):
            if tallies[colour] - taken[colour] > tallies[most] - taken[most]:
                most = colour
        if tallies[most] == taken[most]:
            return
        taken[most] += 1
