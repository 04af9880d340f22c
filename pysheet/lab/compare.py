"""The Simulate button, for a workbook that has no History sheet."""

from pathlib import Path

from pysheet.core.game import AnyGame
from pysheet.lab.trial import try_rules


def compare_with_defaults(game: AnyGame, report: Path) -> str:
    return try_rules(game, None, report, seed=0).verdict
