"""The report on paper. Its first page stands alone, to be pasted into a blog."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from reportlab.lib.pagesizes import A4
from reportlab.platypus import Flowable, KeepInFrame, PageBreak, Spacer, Table

from pysheet.core.evidence import Estimate
from pysheet.core.language import _
from pysheet.core.rulebook import Section
from pysheet.core.study import Measure
from pysheet.core.view import ACCENT, GRID_LINE, INK, Layout
from pysheet.lab.findings import written
from pysheet.lab.report.blocks import (
    MAX_SIDE_BY_SIDE,
    WINS,
    blocks_of,
    charted,
    colour_of,
    run_labels,
)
from pysheet.lab.report.contents import MARK, MOOD_COLOURS, Answers, Report
from pysheet.printing.diagram import gallery
from pysheet.printing.paper import (
    MARGIN,
    MUTED,
    columns,
    document,
    fitted,
    font,
    heading,
    table,
    text,
)

WIDTH, HEIGHT = (side - 2 * MARGIN for side in A4)
CHART_WIDTH = WIDTH / 2 - 8
BARS_IN_A_CHART = 48


def report_pdf(report: Report) -> bytes:
    layout = report.game.layout()
    first: list[Flowable] = [heading(report.title, 17), text(report.caption, 8, MUTED)]
    first += (it for section in report.opening for it in _section(layout, section))
    if report.answers:
        first += [Spacer(0, 8), heading(_("Verdicts"), 12), _answers(report.answers)]
    first += (it for section in report.closing for it in _section(layout, section))
    charts = list(_charts(report))
    front = [chart for chart in charts if chart.is_main][:3]
    story: list[Flowable] = first
    if report.runs:
        first += [Spacer(0, 10), *_key(report), *_two_columns(front)]
        story = [KeepInFrame(WIDTH, HEIGHT, first, mode="shrink")]
    if others := [chart for chart in charts if chart not in front]:
        story += [PageBreak(), *_key(report)]
        story += (row for at in range(0, len(others), 2) for row in _two_columns(others[at:][:2]))
    for listing in report.tables:
        story += [PageBreak(), heading(listing.title), table(listing, layout, WIDTH, 8)]
    return document(story, report.title, A4, report.game.credit(), MARK)


def pictures(layout: Layout, section: Section) -> list[Flowable]:
    """A section's diagrams, which come in pairs: before and after, or played and best."""
    across = 4 if len(section.diagrams) <= 4 else 6
    if section.large_diagrams:
        across = 2
    return gallery(layout, section.diagrams, WIDTH, across, side=11)


def _section(layout: Layout, section: Section) -> Iterator[Flowable]:
    yield Spacer(0, 8)
    yield heading(section.title, 12)
    lines = [text(line, 9.5, after=2) for line in section.paragraphs]
    if 0 < len(section.diagrams) <= 2 and not section.large_diagrams:
        pair = gallery(layout, section.diagrams, WIDTH * 0.6, across=2, side=10)
        yield columns([[lines, "", pair]], [WIDTH * 0.4 - 8, 8, WIDTH * 0.6])
        return
    yield from lines
    if section.table:
        yield table(section.table, layout, WIDTH)
    if section.diagrams:
        yield from pictures(layout, section)


def _answers(answers: Sequence[Answers]) -> Table:
    rows: list[list[Flowable]] = []
    style: list[Any] = [
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LEFTPADDING", (0, 0), (0, -1), 0),
        ("TOPPADDING", (0, 0), (-1, -1), 2.5),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 2.5),
    ]
    for question, verdicts in answers:
        top = len(rows)
        for label, verdict in verdicts:
            answer = [text(label, 6.5, MUTED, centred=True)] if label else []
            answer.append(text(verdict.answer, 9.5, centred=True))
            style.append(("BACKGROUND", (1, len(rows)), (1, len(rows)), MOOD_COLOURS[verdict.mood]))
            reason = text(verdict.reason, 8.5, INK if len(rows) == top else MUTED)
            rows.append([text(question, 10, ACCENT), answer, reason])  # type: ignore[list-item]
        style.append(("SPAN", (0, top), (0, len(rows) - 1)))
        style.append(("LINEABOVE", (0, top), (-1, top), 0.7, ACCENT))
    return Table(rows, [100, 92, WIDTH - 192], style=style, hAlign="LEFT")


class Bar(NamedTuple):
    label: str
    figure: Estimate
    colour: str


class BarChart(Flowable):
    """Bars that lie flat, so that long names fit. `even` marks an even share of wins."""

    TITLE, ROW, LABELS, NUMBERS = 18, 10, 80, 34

    def __init__(self, measure: Measure, bars: Sequence[Bar], even: float, is_main: bool) -> None:
        super().__init__()
        self.measure, self.bars, self.even, self.is_main = measure, bars, even, is_main
        self.width, self.height = CHART_WIDTH, self.TITLE + self.ROW * len(bars) + 8
        ends = [0, even, *(end for bar in bars for end in bar.figure if math.isfinite(end))]
        self._least, self._most = min(ends), max(ends)

    def _x(self, value: float) -> float:
        room, span = self.width - self.LABELS - self.NUMBERS, self._most - self._least
        return self.LABELS + room * (value - self._least) / (span or 1)

    def draw(self) -> None:
        canvas, top = self.canv, self.height - self.TITLE
        self._write(0, top + 6, self.measure.title, 9, self.width, ACCENT)
        for number, (label, figure, colour) in enumerate(self.bars):
            middle = top - (number + 0.5) * self.ROW
            canvas.setFillColor(colour)
            length = self._x(figure.mean) - self._x(0)
            canvas.rect(self._x(0), middle - 4, length, 8, stroke=0, fill=1)
            if math.isfinite(figure.low):
                canvas.setStrokeColor(INK)
                canvas.setLineWidth(0.6)
                canvas.line(self._x(figure.low), middle, self._x(figure.high), middle)
                for end in figure.low, figure.high:
                    canvas.line(self._x(end), middle - 1.5, self._x(end), middle + 1.5)
            self._write(0, middle - 2.7, label, 7.5, self.LABELS - 4, INK)
            number_at = self.width - self.NUMBERS + 4
            self._write(number_at, middle - 2.7, written(self.measure, figure.mean), 7.5, 40, INK)
        canvas.setStrokeColor(GRID_LINE)
        canvas.line(self._x(0), top, self._x(0), 8)
        if self.even:
            canvas.setStrokeColor(MUTED)
            canvas.setDash(2, 2)
            canvas.line(self._x(self.even), top, self._x(self.even), 8)

    def _write(self, x: float, y: float, words: str, size: float, room: float, ink: str) -> None:
        self.canv.setFillColor(ink)
        self.canv.setFont(font().fontName, size)
        self.canv.drawString(x, y, fitted(words, size, room))


def _charts(report: Report) -> Iterator[BarChart]:
    """The workbook has the rest: lines, maps, and every part of a large sweep."""
    runs, labels = report.runs, run_labels(report.runs)
    sizes = {len(run.plan.lineup.bots) for run in runs}
    for block in charted(blocks_of(runs)):
        measure, many = block.measure, len(runs) > MAX_SIDE_BY_SIDE
        if measure.look != "columns" or (measure.parts and many):
            continue
        bars = []
        for part, figures in zip(measure.parts.values() or [""], block.figures, strict=True):
            having = [(run, figure) for run, figure in enumerate(figures) if figure]
            for run, figure in having:
                label = (part if run == having[0][0] else "") if part else labels[run]
                bars.append(
                    Bar(label, figure, colour_of(0, 1) if many else colour_of(run, len(runs)))
                )
        even = 1 / min(sizes) if measure.name in WINS and len(sizes) == 1 else 0
        for first in range(0, len(bars), BARS_IN_A_CHART):
            is_main = not first and (measure.name in WINS or many)
            yield BarChart(measure, bars[first : first + BARS_IN_A_CHART], even, is_main)


def _two_columns(charts: Sequence[BarChart]) -> list[Flowable]:
    """The last chart is on the right, and the others are one above another."""
    stacks = [list(charts[:-1]), list(charts[-1:])] if len(charts) > 1 else [list(charts), []]
    return [columns([stacks], [WIDTH / 2 + 8, CHART_WIDTH])] if charts else []


def _key(report: Report) -> list[Flowable]:
    runs = report.runs
    if not 1 < len(runs) <= MAX_SIDE_BY_SIDE:
        return []
    cells = [
        cell
        for number, run in enumerate(runs)
        for cell in (text("■", 9, colour_of(number, len(runs))), text(run.plan.label, 8.5))
    ]
    return [columns([cells], [12, WIDTH / MAX_SIDE_BY_SIDE - 12] * len(runs), after=4)]
