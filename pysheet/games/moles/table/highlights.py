"""Highlights and drop-downs that follow the input cells with no click.

Each press writes what is possible as lookups. The formulas here only look that up, so the rules
are never stated a second time in the spreadsheet.
"""

from collections.abc import Iterable, Iterator, Mapping

from pysheet.core.language import _
from pysheet.core.squares import Offset, Square
from pysheet.core.view import looked_up, square_code
from pysheet.games.moles.rules.attacks import blockers, legal_attacks, shots
from pysheet.games.moles.rules.board import COMPASS
from pysheet.games.moles.rules.cards import NO_AIM, Card, circled
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.notation import PASS, STAY, pieces
from pysheet.games.moles.rules.pawn_moves import legal_moves, pawns_after
from pysheet.games.moles.rules.state import ATTACK, MOVE, Attack, State
from pysheet.games.moles.table.entry import DIRECTIONS
from pysheet.games.moles.table.words import piece_name

Lookups = Iterator[tuple[str, str]]


def _meaning(prefix: str, cell: str) -> str:
    """What is typed in a cell, as it stands or else in half-width characters."""
    return looked_up(f"{prefix}&TRIM({cell})", looked_up(f"{prefix}&ASC(TRIM({cell}))"))


def _areas(blocked: bool) -> str:
    """The weapon's offsets that are, or are not, blocked: as aimed, or else all four ways."""
    test = "ISNUMBER" if blocked else "ISERROR"
    return "&".join(
        f'IF(AND(OR(live_aim="",live_aim="{aim}"),{test}(FIND(live_weapon&"{aim}",live_stand))),'
        + looked_up(f'"area:"&live_weapon&"{aim}"')
        + ',"")'
        for aim in COMPASS
    )


FORMULAS = {
    "live_card": _meaning('"card:"', "move_card"),
    "live_weapon": _meaning('"weapon:"', "weapon"),
    "live_aim": _meaning('"aim:"', "aim"),
    "live_reach": looked_up('"reach:"&live_card'),
    # A "stand" is the code of the square to fire from, then the shots that are blocked there.
    "live_stand": _meaning('"to:"&live_card&":"', "move_to"),
    "live_origin": "IFERROR(VALUE(LEFT(live_stand,5)),-99999)",
    "live_area": _areas(blocked=False),
    "live_blocked": _areas(blocked=True),
}
TARGET = 'AND(live_card<>"",{square}=live_origin)'
REACH = 'ISNUMBER(FIND(" "&{square}&" ",live_reach))'
AREA = 'ISNUMBER(FIND(" "&({square}-live_origin)&" ",live_area))'
BLOCKED = 'ISNUMBER(FIND(" "&({square}-live_origin)&" ",live_blocked))'


def lookups(rules: MoleRules, state: State) -> Lookups:
    for piece in pieces(rules).values():
        yield "correct_piece", piece_name(rules, piece)
    if state.phase == MOVE:
        yield from _moves(rules, state)
    if state.phase == ATTACK:
        yield "to::", stand(rules, state, ())
    if state.phase in (MOVE, ATTACK):
        yield from _weapons(rules, state)


def stand(rules: MoleRules, state: State, entered: tuple[Square, ...]) -> str:
    pawns = pawns_after(state, entered)
    blocked = (
        f"{shot.weapon}{aim}"
        for shot in shots(rules, state)
        if blockers(rules, pawns, state.seat, shot)
        for aim in shot.aim or COMPASS
    )
    return " ".join([f"{square_code(pawns[state.seat]):05}", *blocked])


def _codes(offsets: Iterable[Offset]) -> str:
    # Dots at the ends, because a spreadsheet may trim spaces.
    return " ".join([".", *map(str, sorted(map(square_code, offsets))), "."])


def _hand(cell: str, prefix: str, deck: Mapping[int, Card], hand: Mapping[int, int]) -> Lookups:
    cards = [deck[number] for number, uses in hand.items() if uses]
    yield from ((cell, str(card)) for card in cards)
    for card in cards:
        for spelling in (card.number, circled(card.number), card, card.name or card):
            yield f"{prefix}:{spelling}", str(card.number)


def _moves(rules: MoleRules, state: State) -> Lookups:
    yield from _hand("move_card", "card", rules.moves, state.player.moves)
    moves = legal_moves(rules, state)
    for card in dict.fromkeys(move.card for move in moves):
        paths = {move.to: path for move, path in moves.items() if move.card == card}
        ends = {path[-1]: path for path in paths.values() if path}
        stands = {str(end): stand(rules, state, ends[end]) for end in sorted(ends)}
        if rules.moves[card].kind == "swap":
            seats = zip(rules.players, map(str, state.pawns), strict=True)
            stands = {name: stands[pawn] for name, pawn in seats if pawn in stands} | stands
        stands |= {to: stands[str(path[-1])] for to, path in paths.items() if isinstance(to, str)}
        stands = stands or {STAY: stand(rules, state, ())}
        yield from ((f"move_to{card}", to) for to in stands)
        yield from ((f"to:{card}:{to}", text) for to, text in stands.items())
        yield f"reach:{card}", _codes(ends)


def _weapons(rules: MoleRules, state: State) -> Lookups:
    yield from _hand("weapon", "weapon", rules.weapons, state.player.weapons)
    offered = dict(zip((_("N ↑"), _("E →"), _("S ↓"), _("W ←")), COMPASS, strict=True))
    yield from (("aim", label) for label in offered)
    if state.phase == ATTACK and legal_attacks(rules, state)[0].aim is None:
        yield "aim", PASS
    yield from ((f"aim:{word}", aim) for word, aim in (offered | DIRECTIONS).items())
    for weapon in dict.fromkeys(shot.weapon for shot in shots(rules, state)):
        areas = rules.weapons[weapon].areas
        for aim in COMPASS:
            yield f"area:{weapon}{aim}", _codes(areas[aim if aim in areas else NO_AIM].offsets)


def as_previewed(
    typed: Mapping[str, str], card: int | None, to: str, attack: Attack | None
) -> Lookups:
    """Teach the formulas the spellings, or the selected square, that Preview has understood."""
    if card:
        yield f"card:{typed['move_card']}", str(card)
        yield f"to:{card}:{typed['move_to']}", to
    if attack:
        yield f"weapon:{typed['weapon']}", str(attack.weapon)
        yield f"aim:{typed['aim']}", attack.aim or ""
