"""The mole game's table: the board, the scores and the summary."""

from collections.abc import Mapping

from pysheet.core.game import OVER
from pysheet.core.language import _, listed
from pysheet.core.parse_numbers import Span
from pysheet.core.squares import Square
from pysheet.core.view import GROUND, Listing, Shade, Tile, View
from pysheet.games.moles.rules.cards import circled
from pysheet.games.moles.rules.colours import COLOURS, colour_name
from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.notation import pawn_mark
from pysheet.games.moles.rules.scoring import leaders, ranks, score_sheet
from pysheet.games.moles.rules.state import State
from pysheet.games.moles.rules.zones import zones
from pysheet.games.moles.table import highlights
from pysheet.games.moles.table.shades import shades
from pysheet.games.moles.table.words import next_thing, piece_name, tie_broken

WHACKED = "×"


def view(rules: MoleRules, state: State, glows: Mapping[Square, Shade]) -> View:
    return View(
        prompt=tie_broken(rules, state) if state.phase == OVER else next_thing(rules, state),
        grid=_grid(rules, state, glows),
        scores=_scores(rules, state),
        notes=[
            _("Moves: {cards}", cards=listed(rules.moves.values())),
            _("Weapons: {cards}", cards=listed(rules.weapons.values())),
        ],
        legend=[(COLOURS[colour].mark, _legend(rules, colour)) for colour in rules.colours],
        lookups=highlights.lookups(rules, state),
    )


def _grid(rules: MoleRules, state: State, glows: Mapping[Square, Shade]) -> list[list[Tile]]:
    trace, shade = state.trace, shades()
    shading = (
        dict.fromkeys(zones(rules, state), shade.zone)
        | dict.fromkeys(rules.starts, shade.start)
        | dict.fromkeys(trace.hit, shade.hit)
        | dict.fromkeys(trace.route, shade.route)
        | dict.fromkeys(trace.spawned, shade.new)
    )
    marks = (
        dict.fromkeys(trace.whacked, WHACKED)
        | {square: COLOURS[colour].mark for square, colour in state.moles.items()}
        | {pawn: pawn_mark(seat) for seat, pawn in enumerate(state.pawns)}
    )
    tiles = [
        Tile(marks.get(square), shading.get(square, GROUND), glows.get(square))
        for square in rules.board.squares
    ]
    width = rules.board.width
    return [tiles[first : first + width] for first in range(0, len(tiles), width)]


def _legend(rules: MoleRules, colour: str) -> str:
    rolls = [roll for roll, other in rules.colour_of_roll.items() if other == colour]
    return f"{colour_name(colour)} {Span(min(rolls), max(rolls))}"


def _hand(uses: Mapping[int, int]) -> str:
    if max(uses.values()) > 3:
        return " ".join(f"{circled(card)}×{left}" for card, left in uses.items() if left)
    return "".join(circled(card) * left for card, left in uses.items())


def _scores(rules: MoleRules, state: State) -> Listing:
    seats = zip(rules.players, state.players, score_sheet(rules, state), strict=True)
    return Listing(
        [
            None,
            _("Player"),
            _("Score"),
            _("Moves left"),
            _("Weapons left"),
            *(COLOURS[colour].mark for colour in rules.colours),
        ],
        [
            [
                pawn_mark(seat),
                name,
                score.total,
                _hand(player.moves),
                _hand(player.weapons),
                *player.whacked.values(),
            ]
            for seat, (name, player, score) in enumerate(seats)
        ],
    )


def summary(rules: MoleRules, state: State) -> list[Listing]:
    scores = score_sheet(rules, state)
    colours = {colour: piece_name(rules, colour) for colour in rules.colours}
    seats = zip(rules.players, state.players, scores, ranks(scores), strict=True)
    return [
        Listing(
            [
                _("Player"),
                *colours.values(),
                _("Count"),
                _("Majority"),
                _("Sets"),
                _("Total"),
                _("Rank"),
            ],
            [
                [
                    name,
                    *player.whacked.values(),
                    score.moles,
                    score.majority,
                    score.sets,
                    score.total,
                    rank,
                ]
                for name, player, score, rank in seats
            ],
            _("Scores"),
        ),
        Listing(
            [_("Leader"), _("Colour"), _("Count")],
            [
                [
                    listed(rules.players[seat] for seat in leaders(state, colour)) or _("nobody"),
                    label,
                    max(player.whacked[colour] for player in state.players),
                ]
                for colour, label in colours.items()
            ],
            _("Majorities"),
        ),
    ]
