"""Figures in words."""

import math
from collections.abc import Iterator, Sequence

from pysheet.core.language import _, listed, ngettext
from pysheet.core.study import Estimate, Measure
from pysheet.lab.simulation import Run

CHANGES_SHOWN = 3


def written(measure: Measure, number: float) -> str:
    if not math.isfinite(number):
        return "?"
    return f"{number:.1%}" if measure.share else f"{number:,.2f}"


def differ(one: Estimate, other: Estimate) -> bool:
    return one.high < other.low or other.high < one.low


def caption(run: Run) -> str:
    bots, seed = run.plan.lineup.bots, run.plan.lineup.seed
    return ngettext(
        "{n:,} game with seed {seed}, played by: {bots}.",
        "{n:,} games with seed {seed}, played by: {bots}.",
        run.games,
        seed=seed,
        bots=listed(bots),
    )


def findings(run: Run) -> list[str]:
    if not run.plan.lineup.thorough:
        return [seat_finding(run)]
    race = _(
        "The winner is {margin:.1f} ahead on average, and the lead changes {changes:.1f} times.",
        margin=run.figures["margin"].mean,
        changes=run.figures["lead_changes"].mean,
    )
    return [seat_finding(run), *run.plan.study.findings(run.figures), race, *_skill(run)]


def seat_finding(run: Run) -> str:
    wins = _wins(run)
    best, worst = wins.index(max(wins)), wins.index(min(wins))
    most, least = wins[best].mean, wins[worst].mean
    if not differ(wins[best], wins[worst]):
        return _(
            "No seat is clearly ahead in these games: each wins {least:.1%} to {most:.1%}.",
            least=least,
            most=most,
        )
    names = {"best": _seat(run, best), "worst": _seat(run, worst)}
    if most >= 1.2 * least and least >= 0.01:
        sentence = _(
            "{best} wins {times:.1f} times as often as {worst}: {most:.0%} against {least:.0%}.",
            times=most / least,
            most=most,
            least=least,
            **names,
        )
    else:
        sentence = _(
            "{best} wins most often, {most:.1%}, and {worst} least often, {least:.1%}.",
            most=most,
            least=least,
            **names,
        )
    return sentence[0].upper() + sentence[1:]


def changes(before: Run, after: Run) -> list[str]:
    """The figures that clearly changed, the largest change first."""
    found = []
    for measure in after.plan.measures:
        old, new = before.figures.get(measure.name), after.figures.get(measure.name)
        if old and new and differ(old, new):
            sentence = _(
                "{figure}: {new} under your rules, against {old}.",
                figure=measure.title,
                new=written(measure, new.mean),
                old=written(measure, old.mean),
            )
            found.append((abs(new.mean - old.mean) / (abs(new.mean) + abs(old.mean)), sentence))
    return [sentence for _size, sentence in sorted(found, reverse=True)[:CHANGES_SHOWN]]


def sweep_findings(runs: Sequence[Run]) -> list[str]:
    """Which variant is fairest, and how far apart the variants are in each single figure."""
    if len(runs) == 1:
        return findings(runs[0])
    fairest = min(runs, key=_seat_gap)
    sentences = [
        _(
            "The seats are most even with {settings}. {finding}",
            settings=fairest.plan.label,
            finding=seat_finding(fairest),
        )
    ]
    for measure in runs[0].plan.measures:
        having = [(run.figures[measure.name], run) for run in runs if measure.name in run.figures]
        having.sort(key=lambda pair: pair[0])
        if having and differ(having[0][0], having[-1][0]):
            (least, lowest), (most, highest) = having[0], having[-1]
            sentences.append(
                _(
                    "{figure}: from {least} ({lowest}) to {most} ({highest}).",
                    figure=measure.title,
                    least=written(measure, least.mean),
                    lowest=lowest.plan.label,
                    most=written(measure, most.mean),
                    highest=highest.plan.label,
                )
            )
    return sentences


def _seat_gap(run: Run) -> float:
    return max(_wins(run)).mean - min(_wins(run)).mean


def _wins(run: Run) -> list[Estimate]:
    return [run.figures[f"win_share.seat{seat}"] for seat in range(len(run.plan.lineup.bots))]


def _seat(run: Run, seat: int) -> str:
    bots = run.plan.lineup.bots
    ends = {0: _("the first seat"), len(bots) - 1: _("the last seat")}
    name = ends.get(seat) or _("seat {number}", number=seat + 1)
    return name if len(set(bots)) == 1 else f"{name} ({bots[seat]})"


def _skill(run: Run) -> Iterator[str]:
    shares = [
        f"{bot} {run.figures[f'skill.{bot}'].mean:.0%}"
        for bot in run.plan.study.game.bots
        if f"skill.{bot}" in run.figures
    ]
    if shares:
        yield _(
            "Skill: an even share of wins is {fair:.0%}. Another bot at this table gets: {shares}.",
            fair=1 / len(run.plan.lineup.bots),
            shares=listed(shares),
        )
