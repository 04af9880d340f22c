"""Whole games, and what is counted along the way."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from pysheet.core.study import Counts
from pysheet.games.kernels import compiled, entry_point, fingerprint, reseed
from pysheet.games.moles.lab import bot_weights
from pysheet.games.moles.lab.bot_weights import DECK, GREEDY
from pysheet.games.moles.lab.kernel.board import mark_zones, note
from pysheet.games.moles.lab.kernel.bots import choose_at_random, choose_best
from pysheet.games.moles.lab.kernel.moves import make_move
from pysheet.games.moles.lab.kernel.records import (
    ATTACK,
    CARDS,
    LOG_LINES,
    MOVE,
    RANDOM,
    ROWS,
    Rules,
    Table,
)
from pysheet.games.moles.lab.kernel.shots import blocked_shots, fire
from pysheet.games.moles.lab.kernel.spawning import scurry, spawn
from pysheet.games.moles.rules.in_force import MoleRules

# The parts of a score, in the order that breaks ties.
TOTAL, MOLES, MAJORITY, SETS = range(4)
USES, YIELD, ROUND = range(3)


class Results(NamedTuple):
    """What the kernel fills in. Each array but the log has a row for each game."""

    standings: Counts
    scores: Counts
    won: Counts
    blocked_turns: Counts
    spoiled_turns: Counts
    moles_by_turn: Counts
    cards: Counts
    heat: Counts
    log: Counts

    @classmethod
    def blank(cls, rules: MoleRules, games: int, logging: bool = False) -> Self:
        seats, board = len(rules.players), rules.board
        return cls(
            standings=np.zeros((games, rules.rounds, seats), np.int64),
            scores=np.zeros((games, 4, seats), np.int64),
            won=np.zeros((games, seats), np.int64),
            blocked_turns=np.zeros(games, np.int64),
            spoiled_turns=np.zeros(games, np.int64),
            moles_by_turn=np.zeros((games, rules.rounds * seats + 1), np.int16),
            cards=np.zeros((games, 3, CARDS), np.int32),
            heat=np.zeros((games, board.height, board.width), np.int16),
            log=np.empty((LOG_LINES * logging, 4), np.int64),
        )


@compiled
def _set_up(rules: Rules, table: Table, log: Any) -> None:
    table.moles = 0
    for row in range(ROWS):
        table.occupied[row] = 0
        for bit in range(3):
            table.colour_bits[table.side & 1, bit, row] = 0
    for seat in range(rules.seats):
        table.has_pawn[table.pawns[seat]] = 0
    for seat in range(rules.seats):
        table.pawns[seat], table.has_pawn[rules.starts[seat]] = rules.starts[seat], 1
        for card in range(CARDS):
            table.hands[seat, card] = rules.uses[card]
        for colour in range(rules.colours):
            table.whacked[seat, colour] = 0
    mark_zones(rules, table)
    for _spawn in range(rules.setup_spawns):
        spawn(rules, table, log)


@compiled
def _score(rules: Rules, table: Table, scores: Any) -> None:
    for seat in range(rules.seats):
        scores[MOLES, seat] = scores[MAJORITY, seat] = scores[SETS, seat] = 0
    for colour in range(rules.colours):
        most = 1  # nobody leads a colour that nobody whacked
        for seat in range(rules.seats):
            most = max(most, table.whacked[seat, colour])
        for seat in range(rules.seats):
            tally = table.whacked[seat, colour]
            scores[MOLES, seat] += tally
            scores[MAJORITY, seat] += rules.majority_bonus * (tally == most)
            scores[SETS, seat] += rules.set_bonus * int(tally / rules.set_size)
    for seat in range(rules.seats):
        scores[TOTAL, seat] = scores[MOLES, seat] + scores[MAJORITY, seat] + scores[SETS, seat]


@compiled
def _crown(rules: Rules, scores: Any, won: Any) -> None:
    for seat in range(rules.seats):
        won[seat], mine = 1, (scores[TOTAL, seat], scores[MOLES, seat], scores[MAJORITY, seat])
        for other in range(rules.seats):
            if (scores[TOTAL, other], scores[MOLES, other], scores[MAJORITY, other]) > mine:
                won[seat] = 0


@compiled
def _would_block_greedy(rules: Rules, table: Table) -> bool:
    luck = table.luck
    greedy: Any = np.int64(GREEDY)  # for a literal, numba would compile the search a second time
    blocked = choose_best(rules, table, greedy)[4]
    table.luck = luck  # looking on must not change the game
    return blocked


@compiled
def _has_spoiled_weapon(rules: Rules, table: Table) -> bool:
    blocked, spoiled = blocked_shots(rules, table, table.pawns[table.seat]), False
    for card in range(DECK, CARDS):
        spoiled |= (table.hands[table.seat, card] > 0) & (rules.shots_of_card[card] & ~blocked == 0)
    return spoiled


@compiled
def _count_use(cards: Any, card: int, whacked: int, round_: int) -> None:
    cards[USES, card] += 1
    cards[YIELD, card] += whacked
    cards[ROUND, card] += round_ + 1


@compiled
def _play_game(
    rules: Rules, table: Table, bots: Any, thorough: bool, out: Results, game: int
) -> None:
    heat, cards, log = out.heat[game], out.cards[game], out.log
    _set_up(rules, table, log)
    out.moles_by_turn[game, 0] = table.moles
    for round_ in range(rules.rounds):
        for seat in range(rules.seats):
            table.seat, table.turn = seat, round_ * rules.seats + seat
            if round_ < rules.spawning_rounds:
                spawn(rules, table, log)
            scurry(rules, table, log)
            out.moles_by_turn[game, table.turn + 1] = table.moles
            if bots[seat] == RANDOM:
                route, to, weapon, shot = choose_at_random(rules, table)
            else:
                route, to, weapon, shot, blocked = choose_best(rules, table, bots[seat])
            if thorough and bots[seat] != GREEDY:
                blocked = _would_block_greedy(rules, table)
            note(table, log, MOVE, route, to, rules.card_of_route[route])
            note(table, log, ATTACK, weapon, shot, 0)
            whacked = make_move(rules, table, route, to, heat)
            _count_use(cards, rules.card_of_route[route], whacked, round_)
            if thorough:
                out.blocked_turns[game] += blocked
                out.spoiled_turns[game] += _has_spoiled_weapon(rules, table)
            _count_use(cards, weapon, fire(rules, table, weapon, shot, heat), round_)
        if thorough or round_ + 1 == rules.rounds:
            _score(rules, table, out.scores[game])
            for seat in range(rules.seats):
                out.standings[game, round_, seat] = out.scores[game, TOTAL, seat]
    _crown(rules, out.scores[game], out.won[game])


def _compile(version: int) -> Callable[..., int]:
    @entry_point
    def play(
        rules: Any, table: Any, bots: Any, thorough: bool, key: int, first: int, out: Results
    ) -> int:
        for game in range(len(out.scores)):
            reseed(table[0], key, first + game)
            _play_game(rules[0], table[0], bots, thorough, out, game)
        return version

    return play


play = _compile(fingerprint([*Path(__file__).parent.glob("*.py"), Path(bot_weights.__file__)]))
