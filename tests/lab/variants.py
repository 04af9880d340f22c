"""Random rules, from the ordinary to the absurd, for checking the kernels against the engines."""

import random
from contextlib import suppress

from pysheet.core.errors import TableError
from pysheet.games.harvest.game import Harvest
from pysheet.games.moles.game import Moles
from pysheet.games.moles.rules.colours import COLOURS


def names(count):
    return [f"P{seat + 1}" for seat in range(count)]


def drawing(rng):
    reach, ink = rng.choice([1, 2, 3, 10]), rng.choice([0.1, 0.5, 0.9])
    side = range(-reach, reach + 1)
    rows = [["#" if rng.random() < ink else "." for _ in side] for _ in side]
    rows[rng.choice([0, -1])][rng.choice([0, -1])] = "#"
    rows[reach][reach] = "@"
    return "/".join(map("".join, rows))


def _span(rng, most):
    return "-".join(map(str, sorted(rng.choices(range(1, most + 1), k=2))))


def _mole_settings(rng):
    sides = rng.choices([5, 6, 7, 9, 12, 20, 32, 33, 50], [8, 6, 6, 6, 4, 2, 1, 1, 1], k=2)
    colours = rng.randint(1, len(COLOURS))
    given = {
        "board": "x".join(map(str, sides)),
        "rounds": rng.choice([1, 1, 2, 2, 3, 4]),
        "spawn.count": rng.choice(["0", "3", "1D6", "2D6+6", "3D4-3", "40"]),
        "spawn.setup": rng.randint(0, 4),
        "spawn.last_round": rng.random() < 0.5,
        "spawn.placement": rng.choice(["any", "free"]),
        "score.majority": rng.choice([0, 3, 10, 1000]),
        "score.set_size": rng.choice([1, 2, 3, 10]),
        "score.set_bonus": rng.choice([0, 5, 1000]),
        "block.distance": rng.choice([0, 0, 0, 1, 2, 4]),
        "move1.range": _span(rng, rng.choice([6, 49])),
        "move2.range": _span(rng, rng.choice([2, 3, 3, 5])),
        "move2.turn_back": rng.random() < 0.3,
        "move3.straight": rng.random() < 0.3,
        "weapon1.range": rng.choice([1, 4, 49]),
    }
    if rng.random() < 0.5:
        given["colour.dice"] = f"1D{colours}"
        for roll, colour in enumerate(rng.sample(list(COLOURS), len(COLOURS)), start=1):
            given[f"colour.{colour}"] = roll if roll <= colours else ""
    for card in [f"move{n}" for n in range(1, 6)] + [f"weapon{n}" for n in range(1, 5)]:
        given[f"{card}.uses"] = rng.choice([0, 0, 1, 1, 2])
    for card in rng.sample(["move6", "move9", "weapon2", "weapon5", "weapon7"], rng.randint(0, 2)):
        given[f"{card}.shape"], given[f"{card}.uses"] = drawing(rng), rng.randint(1, 2)
        given[f"{card}.aimed"] = rng.random() < 0.5
    return given


def mole_game(seed):
    rng = random.Random(seed)
    while True:
        with suppress(TableError):
            return Moles(_mole_settings(rng), names(rng.randint(2, 6)))


def harvest_game(seed):
    rng = random.Random(seed)
    dice, by_rank = rng.choice([1, 2, 3, 4, 4, 5, 6, 8]), rng.random() < 0.3
    limit = rng.randint(dice, 5 * dice)
    given = {
        "rounds": rng.randint(1, 3),
        "chips": rng.choice([0, 1, 4, 9]),
        "dice": dice,
        "rerolls": rng.choice([0, 1, 3, "any"]),
        "set_aside": dice < 7 and rng.random() < 0.4,
        "limit": limit,
        "excess_over": rng.choice([0, limit, limit + 2]),
        "pay.dice": rng.choice(["highest", "lowest_and_highest"]),
        "pay.when": "round" if by_rank else rng.choice(["round", "turn"]),
        "pay.by_rank": by_rank,
        "pay.first": rng.choice([0, 6, 20]),
    }
    return Harvest(given, names(rng.randint(2, 8)))
