"""Points, ranks and tie-breaks."""

from collections.abc import Sequence
from typing import NamedTuple

from pysheet.games.moles.rules.in_force import MoleRules
from pysheet.games.moles.rules.state import State


class Score(NamedTuple):
    """In the order that breaks ties, so that scores compare as the rules say."""

    total: int
    moles: int
    majority: int
    sets: int


def leaders(state: State, colour: str) -> list[int]:
    """The seats with most of a colour. Nobody leads a colour that nobody whacked."""
    tallies = [player.whacked[colour] for player in state.players]
    return [seat for seat, tally in enumerate(tallies) if 0 < tally == max(tallies)]


def score_sheet(rules: MoleRules, state: State) -> list[Score]:
    leads = [seat for colour in rules.colours for seat in leaders(state, colour)]
    scores = []
    for seat, player in enumerate(state.players):
        moles = sum(player.whacked.values())
        majority = rules.majority_bonus * leads.count(seat)
        sets = rules.set_bonus * sum(tally // rules.set_size for tally in player.whacked.values())
        scores.append(Score(moles + majority + sets, moles, majority, sets))
    return scores


def ranks(scores: Sequence[Score]) -> list[int]:
    return [1 + sum(other > score for other in scores) for score in scores]


def tie_break(scores: Sequence[Score]) -> str | None:
    """The part of the score that parted the winner from someone on the same total, if one did."""
    best = max(scores)
    rival = max((score for score in scores if score != best), default=None)
    if rival is None or rival.total != best.total:
        return None
    # With the total and these two level, the set bonus is level too.
    return "moles" if rival.moles != best.moles else "majority"
