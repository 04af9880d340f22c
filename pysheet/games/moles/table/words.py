"""Steps and positions in words, for the Log and the prompt."""

from collections import Counter
from collections.abc import Iterable

from pysheet.core.errors import IllegalError
from pysheet.core.game import OVER
from pysheet.core.language import _, listed, ngettext
from pysheet.games.moles.rules.colours import COLOURS, colour_name
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.notation import pawn_mark
from pysheet.games.moles.rules.refusals import attack_in_words
from pysheet.games.moles.rules.scoring import score_sheet, tie_break
from pysheet.games.moles.rules.state import (
    ATTACK,
    MOLES,
    MOVE,
    SPAWN,
    Attack,
    Correction,
    Move,
    Scurry,
    Spawn,
    State,
    Step,
)


def next_thing(rules: MoleRules, state: State) -> str:
    return {
        SPAWN: _("{name}: press Spawn.", name=rules.players[state.seat]),
        MOLES: _("{name}: press Move moles.", name=rules.players[state.seat]),
        MOVE: _(
            "{name}: choose a move card, a square and a weapon, then press Play.",
            name=rules.players[state.seat],
        ),
        ATTACK: _(
            "{name}: choose a weapon and its aim, then press Play.", name=rules.players[state.seat]
        ),
    }[state.phase]


def tie_broken(rules: MoleRules, state: State) -> str:
    return {
        None: "",
        "moles": _("The tie was broken by the number of moles."),
        "majority": _("The tie was broken by the majority bonus."),
    }[tie_break(score_sheet(rules, state))]


def piece_name(rules: MoleRules, piece: str | int | None) -> str:
    if piece is None:
        return _("empty")
    if isinstance(piece, int):
        return f"{pawn_mark(piece)} {rules.players[piece]}"
    return f"{COLOURS[piece].mark} {colour_name(piece)}"


def by_colour(colours: Iterable[str]) -> str:
    """`3 moles (blue 1, red 2)`."""
    tally = Counter(colours)
    if not tally:
        return _("no moles")
    parts = listed(f"{colour_name(colour)} {tally[colour]}" for colour in COLOURS if tally[colour])
    return ngettext("{n} mole ({colours})", "{n} moles ({colours})", tally.total(), colours=parts)


def describe(rules: MoleRules, before: State, step: Step, after: State) -> tuple[str, str]:
    gone = (colour for square, colour in before.moles.items() if square not in after.moles)
    match step:
        case Spawn(attempts):
            new = (colour for square, colour in after.moles.items() if square not in before.moles)
            return _("Spawn roll {count}", count=len(attempts)), _(
                "brings up {moles}", moles=by_colour(new)
            )
        case Scurry():
            return _("Moles move"), _("{count} on the board", count=len(after.moles))
        case Correction(square, piece):
            was = piece_name(rules, before.moles.get(square))
            return _("{square} becomes {piece}", square=square, piece=piece_name(rules, piece)), _(
                "was {piece}", piece=was
            )
        case Move():
            choice = _move_in_words(rules, step, after)
        case Attack():
            choice = attack_in_words(rules, step)
    return choice, _("whacks {moles}", moles=by_colour(gone))


def _move_in_words(rules: MoleRules, move: Move, after: State) -> str:
    card, square = rules.moves[move.card], after.player.square
    if move.to is None:
        return _("{card}: stay", card=card)
    if isinstance(move.to, str):
        return _("{card} to {square} ({steps})", card=card, square=square, steps=move.to)
    return _("{card} to {square}", card=card, square=square)


def out_of_turn(rules: MoleRules, state: State) -> IllegalError:
    if state.phase == OVER:
        return IllegalError(_("The game is over. Press New game to play again."))
    return IllegalError(_("Not now. {next}", next=next_thing(rules, state)))
