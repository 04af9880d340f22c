"""Figures from a separate implementation of the published rules, and what our bots achieve."""

import pytest
from pytest import approx  # noqa: PT013

from tests.lab.commands import means

SEATS = range(4)


def wins(figures):
    return [figures[f"win_share.seat{seat}"] for seat in SEATS]


def score(figures):
    return sum(figures[f"score.seat{seat}"] for seat in SEATS) / 4


@pytest.fixture(scope="module")
def greedy():
    return means("simulate moles --games 30000")


def test_random_bots():
    figures = means("simulate moles --bots random,random,random,random --games 30000 --scores-only")
    assert figures["whacked"] == approx(43.6, abs=0.15)
    assert score(figures) == approx(71.8, abs=0.2)
    assert "blocked_turns" not in figures


def test_greedy_bots(greedy):
    assert greedy["moles_at_start"] == approx(58.2, abs=0.15)
    assert greedy["whacked"] == approx(70.8, abs=0.15)
    assert score(greedy) == approx(111.6, abs=0.2)
    assert wins(greedy) == approx([0.169, 0.219, 0.275, 0.337], abs=0.01)
    assert greedy["blocked_turns"] == approx(0.49, abs=0.02)
    assert greedy["spoiled_turns"] == approx(1.91, abs=0.04)
    assert greedy["colour_upsets"] == approx(0.26, abs=0.01)


def test_no_spawn_in_the_last_round():
    figures = means("simulate moles --set spawn.last_round=false --games 30000 --scores-only")
    assert wins(figures) == approx([0.202, 0.233, 0.263, 0.302], abs=0.01)


def test_each_bot_beats_the_one_before(greedy):
    assert greedy["skill.random"] < 0.01
    assert 0.3 < greedy["skill.collector"] < greedy["skill.planner"]
    assert greedy["skill.planner"] > 0.65


@pytest.mark.parametrize("change", ["board=10", "board=35", "block.distance=2", "spawn.count=3"])
def test_the_planner_stays_the_best_bot_under_other_rules(change):
    figures = means(f"simulate moles --set {change} --games 1000")
    assert figures["skill.planner"] > figures["skill.collector"] + 0.1


def test_the_planner_does_not_hoard_cards_that_it_has_plenty_of():
    figures = means("simulate moles --set weapon2.uses=20 --set move4.uses=20 --games 2000")
    assert figures["skill.planner"] > 0.28


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_balanced_is_even_and_interactive(bot, greedy):
    figures = means(
        f"simulate moles --rules balanced --bots {','.join([bot] * 4)} --games 30000 --seed 1"
    )
    assert wins(figures) == approx([0.25] * 4, abs=0.015)
    assert figures["blocked_turns"] >= 4
    if bot == "greedy":
        assert figures["skill.collector"] > greedy["skill.collector"] + 0.05
