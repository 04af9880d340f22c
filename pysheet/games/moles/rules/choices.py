"""Phases C and D: where the player may go, and what the player may fire."""

from collections.abc import Sequence

from pysheet.core.squares import Square
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.state import Attack, Move, State


def routes(rules: MoleRules, state: State, card: int) -> dict[Move, tuple[Square, ...]]:
    """Each move that a card allows, with the squares that it enters."""
    pawns, here = state.pawns, state.player.square
    if rules.moves[card].kind == "swap":
        return {Move(card, pawn): (pawn,) for pawn in pawns if pawn != here}
    found = {}
    for offsets, steps in rules.moves[card].routes:
        entered = tuple(map(here.plus, offsets))
        if entered[-1] not in pawns and all(square in rules.board for square in entered):
            found[Move(card, steps or entered[-1])] = entered
    return found


def legal_moves(rules: MoleRules, state: State) -> dict[Move, tuple[Square, ...]]:
    """Every move, with the squares that it enters. Staying is legal only if nothing else is."""
    hand = [card for card, uses in state.player.moves.items() if uses]
    moves = {move: path for card in hand for move, path in routes(rules, state, card).items()}
    return moves or {Move(card, None): () for card in hand}


def pawns_after(state: State, entered: Sequence[Square]) -> tuple[Square, ...]:
    """The pawns once the player has moved. Only a swap ends on another pawn."""
    here = state.player.square
    there = entered[-1] if entered else here
    return tuple({here: there, there: here}.get(pawn, pawn) for pawn in state.pawns)


def area(rules: MoleRules, origin: Square, attack: Attack) -> list[Square]:
    if attack.aim is None:
        return []
    squares = map(origin.plus, rules.weapons[attack.weapon].areas[attack.aim].offsets)
    return sorted(square for square in squares if square in rules.board)


def blockers(rules: MoleRules, pawns: Sequence[Square], seat: int, attack: Attack) -> list[int]:
    """The seats whose pawns keep `seat` from making an attack."""
    if attack.aim is None:
        return []
    offsets, reach = rules.weapons[attack.weapon].areas[attack.aim].offsets, rules.block_distance
    return [
        other
        for other, pawn in enumerate(pawns)
        if other != seat
        and not offsets.isdisjoint(
            near.minus(pawns[seat])
            for near in (rules.board.around(pawn, reach) if reach else [pawn])
        )
    ]


def shots(rules: MoleRules, state: State) -> list[Attack]:
    """Every way to fire the weapons that the player has left, blocked or not."""
    hand = [weapon for weapon, uses in state.player.weapons.items() if uses]
    return [Attack(weapon, aim) for weapon in hand for aim in rules.weapons[weapon].areas]


def legal_attacks(rules: MoleRules, state: State) -> list[Attack]:
    """Passing is legal only if nothing else is."""
    every = shots(rules, state)
    clear = [shot for shot in every if not blockers(rules, state.pawns, state.seat, shot)]
    return clear or list(dict.fromkeys(Attack(shot.weapon, None) for shot in every))
