import re
import zipfile

import openpyxl
import pytest

from pysheet.core.game import Game, random_bot
from pysheet.core.language import use_language
from pysheet.core.match import Match
from pysheet.games.harvest.game import Harvest
from pysheet.games.moles.game import Moles
from pysheet.lab import compare
from pysheet.lab.compare import compare_with_defaults
from tests.lab.commands import answer, run
from tests.lab.variants import names


class WithoutKernel(Harvest):
    """Like any game from another package, it offers the lab only the protocol."""

    study = Game.study


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(compare, "GAMES", 1000)
    monkeypatch.setattr(compare, "SECONDS", 600)
    return tmp_path / "report.xlsx"


def charts(path):
    with zipfile.ZipFile(path) as book:
        return [book.read(it).decode() for it in book.namelist() if "xl/charts/chart" in it]


def figures(path):
    return {row[2]: row[3:] for row in openpyxl.load_workbook(path)["Figures"].values}


def test_a_report_leads_with_sentences_and_holds_the_figures(path):
    result = answer(f"simulate moles --games 2000 --report '{path}'")
    book = openpyxl.load_workbook(path)
    assert book.sheetnames[:4] == ["Findings", "Figures", "Map", "Settings"]
    assert re.match(
        r"The last seat wins \S+ times as often as the first", book["Findings"]["B4"].value
    )
    written = figures(path)
    for metric, figure in result["metrics"].items():
        assert written[metric] == pytest.approx(tuple(figure.values()))
    heat = sum(cell.value for row in book["Map"]["B4:U23"] for cell in row)
    assert heat == pytest.approx(4 * result["metrics"]["whacked"]["mean"])
    assert len(charts(path)) == 8
    assert all("<c:errBars>" in chart for chart in charts(path))


@pytest.mark.parametrize("name", ["=1+1", "{=A1}", "http://x"])
def test_a_card_s_name_stays_text(path, name):
    run(f"sweep moles --games 5 --vary 'weapon1.name={name},b' --report '{path}'")
    cells = [cell for sheet in openpyxl.load_workbook(path) for row in sheet for cell in row]
    assert name in [cell.value for cell in cells]
    assert not [cell for cell in cells if cell.data_type == "f" or cell.hyperlink]


def test_a_sweep_s_report_has_room_for_every_variant_s_cards_and_rounds(path):
    run(f"sweep moles --games 20 --vary rounds=1..3 --vary move1.uses=0,2 --report '{path}'")
    assert [it is None for it in figures(path)["moles.turn5"][:6]] == [True] * 2 + [False] * 4
    assert [it is None for it in figures(path)["move_yield.card1"][:6]] == [True, False] * 3


def test_the_simulate_button_compares_with_the_defaults(path):
    status = compare_with_defaults(Moles({"block.distance": 3}, names(3)), path)
    assert re.search(r"costs moles: \d+\.\d\d under your rules, against \d\.\d\d", status)
    yours, default = figures(path)["blocked_turns"][:2]
    assert yours > 3 * default


def test_unchanged_rules_are_not_compared_with_themselves(path):
    assert "Change a rule" in compare_with_defaults(Harvest({}, names(2)), path)
    assert len(figures(path)["margin"]) == 3


def test_the_report_speaks_the_ambient_language(path):
    with use_language("ja"):
        status = compare_with_defaults(Harvest({"limit": 14}, names(2)), path)
    assert not re.search("[a-z]{3}", status)
    assert not any(name.isascii() for name in openpyxl.load_workbook(path).sheetnames[:3])


def test_a_game_without_a_kernel_gets_the_whole_lab(path, monkeypatch):
    monkeypatch.setattr(compare, "GAMES", 60)
    monkeypatch.setattr(
        WithoutKernel, "bots", {"random": random_bot, "never": Harvest.bots["never"]}
    )
    compare_with_defaults(WithoutKernel({"rounds": 2, "chips": 30}, names(2)), path)
    assert figures(path)["score.seat0"][:2] == pytest.approx((34.1, 14.5), abs=1.5)
    assert figures(path)["skill.random"][0] < 0.2
    assert figures(path)["lead_changes"][1] > 0


def test_a_game_without_a_kernel_can_be_kept():
    game = WithoutKernel({}, names(2))
    lineup = compare.Plan.of(game.study(), ["random", "never"], 7, 3, thorough=True).lineup
    kept = Match(game, 0, game.study().steps(lineup, 2))
    assert game.scores(kept.state) == game.study().play(lineup, range(3)).standings[2, -1].tolist()
