"""The Simulate button."""

from dataclasses import replace
from pathlib import Path

from pysheet.core.errors import TableError
from pysheet.core.game import AnyGame
from pysheet.core.language import _
from pysheet.core.study import study_of
from pysheet.lab.findings import changes, findings, seat_finding
from pysheet.lab.report import check_report, write_report
from pysheet.lab.simulation import Plan, simulate
from pysheet.lab.workers import threads

GAMES = 20_000
SECONDS = 1.2
"""For each set of rules, and as long again for skill."""


def compare_with_defaults(game: AnyGame, report: Path) -> str:
    """Write a report on a game's rules beside the default ones, and give its headline."""
    check_report(report)
    mine = Plan.of(study_of(game), (), seed=0, games=GAMES, thorough=True)
    plans = [replace(mine, label=_("Your rules"))]
    if (usual := _under_defaults(game)).rules != game.rules:
        plans.append(replace(mine, study=study_of(usual), label=_("Default rules")))
    with threads() as pool:
        runs = [simulate(pool, plan, SECONDS) for plan in plans]
    if len(runs) == 1:
        news = [_("Change a rule and press Simulate again, to compare it with these.")]
        write_report(report, runs, findings(runs[0]) + news)
    else:
        news = changes(runs[1], runs[0]) or [_("Little else differs from the default rules.")]
        before = _("Under the default rules: {finding}", finding=seat_finding(runs[1]))
        first, *others = findings(runs[0])
        write_report(report, runs, [first, before, *news, *others])
    return _("{one} {other}", one=seat_finding(runs[0]), other=news[0])


def _under_defaults(game: AnyGame) -> AnyGame:
    try:
        return type(game)({}, game.players)
    except TableError:  # the default rules may not seat as many players as the designer's do
        return game
