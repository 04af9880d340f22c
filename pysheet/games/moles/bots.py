"""Players of the mole game that need no person."""

from typing import TYPE_CHECKING

from pysheet.core.dice import Luck
from pysheet.core.game import random_bot
from pysheet.games.moles import engine
from pysheet.games.moles.choices import area, legal_attacks, legal_moves
from pysheet.games.moles.state import ATTACK, Attack, Move, State

if TYPE_CHECKING:
    from pysheet.games.moles.game import Moles


def greedy(game: "Moles", state: State, luck: Luck) -> Move | Attack:
    """Takes the move and attack that together whack most, and breaks ties uniformly."""
    rules = game.in_force

    def yields(state: State) -> list[tuple[Attack, int]]:
        here = state.player.square
        attacks = legal_attacks(rules, state)
        return [(attack, len(state.moles.keys() & area(rules, here, attack))) for attack in attacks]

    options: list[tuple[Move | Attack, int]] = []
    if state.phase == ATTACK:
        options += yields(state)
    else:
        for move in legal_moves(rules, state):
            after = engine.apply(rules, state, move)
            options += [(move, len(after.trace.whacked) + hit) for _attack, hit in yields(after)]
    most = max(whacked for _choice, whacked in options)
    return luck.pick([choice for choice, whacked in options if whacked == most])


BOTS = {"random": random_bot, "greedy": greedy}
