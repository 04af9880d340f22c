"""What the lab measures in every game, from the standings and the winners alone."""

import math

import numpy as np

from pysheet.core.language import _
from pysheet.core.study import Counts, Lineup, Measure, Played, Ratio, Study


def measures_of(study: Study, lineup: Lineup) -> list[Measure]:
    mixed = len(set(lineup.bots)) > 1
    seats = {
        f"seat{seat}": _("Seat {number}", number=seat + 1) + (f" ({bot})" if mixed else "")
        for seat, bot in enumerate(lineup.bots)
    }
    measures = [
        Measure("win_share", _("Wins by seat"), seats, share=True),
        Measure("score", _("Score by seat"), seats),
        Measure("margin", _("Winning margin")),
    ]
    if lineup.thorough:
        measures.append(Measure("lead_changes", _("Lead changes in a game")))
    if rivals := {bot: bot for bot in challengers(study, lineup)}:
        measures.append(Measure("skill", _("Wins of another bot at this table"), rivals, True))
    return measures + study.measures(lineup.thorough)


def challengers(study: Study, lineup: Lineup) -> list[str]:
    """The bots that show how much skill pays, by taking each seat in turn."""
    others = (bot for bot in study.game.bots if {bot} != set(lineup.bots))
    return [bot for bot in others if lineup.thorough and not study.objection(bot)]


def ratios_of(played: Played, thorough: bool) -> dict[str, Ratio]:
    scores, won = played.standings[:, -1], played.won.astype(np.int64)
    whole_win = math.lcm(*range(1, won.shape[1] + 1))  # it splits evenly among any winners
    top_two = np.sort(scores, axis=1)[:, -2:]
    ratios = {
        "win_share": Ratio(won * (whole_win // won.sum(axis=1, keepdims=True).clip(1)), whole_win),
        "score": Ratio(scores),
        "margin": Ratio(top_two[:, -1] - top_two[:, 0]),
    }
    if thorough:
        ratios["lead_changes"] = Ratio(_lead_changes(played.standings))
    return ratios | dict(played.ratios)


def _lead_changes(standings: Counts) -> Counts:
    """How often a round ends with a new leader. Drawing level does not take the lead."""
    leader, changes = np.zeros((2, len(standings)), np.int64)
    numbers = np.arange(1, standings.shape[2] + 1)[:, None]
    # With the games along the last axis, numpy is several times as quick.
    for scores in np.ascontiguousarray(standings.transpose(1, 2, 0)):
        top = scores == scores.max(axis=0)
        latest = np.where(top.sum(axis=0) == 1, (top * numbers).sum(axis=0), leader)
        changes += (leader > 0) & (latest != leader)
        leader = latest
    return np.asarray(changes)
