"""The Rules sheet: the next game's players, how to play, and every setting."""

from pysheet.core.language import _
from pysheet.core.search import bots_of
from pysheet.core.settings import plain
from pysheet.workbook import names
from pysheet.workbook.template.page import BAND, CENTRED, INPUT, RULED, SMALL, TITLE, Page, Template

KEY, VALUE, DEFAULT, IN_PLAY, HELP = range(5)
_PIXELS = (150, 170, 135, 135, 650)
_ROW_POINTS = 16.5


def add(template: Template) -> None:
    page = Page(template, _("Rules"))
    page.sheet.set_default_row(_ROW_POINTS)
    for column, pixels in enumerate(_PIXELS):
        page.columns(column, 1, pixels, {"num_format": "@"})
    add_masthead(page, len(_PIXELS), template.layout.title, names.RULES_STATUS)
    _add_settings(page, _add_next_game(page, 4) + 1)
    page.print_on_one_page(landscape=False)


def add_masthead(page: Page, width: int, title: str, status: str) -> None:
    """Three rows that stay in view: the title, the buttons and their status cell."""
    for row, pixels in enumerate((28, 36, 38)):
        page.sheet.set_row_pixels(row, pixels)
    page.put(page.area(0, 0, 1, width), title, TITLE)
    buttons = {"new": _("New game"), "simulate": _("Simulate"), "rules": _("Print rules")}
    for index, (name, label) in enumerate(buttons.items()):
        page.button(page.area(1, 0), name, label, (4 + index * 140, 4, 134, 28))
    page.status(page.area(2, 0, 1, width), status)
    page.sheet.freeze_panes(3, 0)


def _add_next_game(page: Page, top: int) -> int:
    """Returns the first row after it."""
    kind, lines = page.template.kind, page.template.layout.how_to_play
    seats = kind.seats[-1]
    for column, heading in ((KEY, _("Next game")), (VALUE, _("Name")), (DEFAULT, _("Played by"))):
        page.put(page.area(top, column), heading, BAND | CENTRED)
    for seat in range(1, seats + 1):
        page.put(page.area(top + seat, KEY), _("Player {number}", number=seat), CENTRED)
        page.put(page.area(top + seat, VALUE), None, INPUT)
        page.put(page.area(top + seat, DEFAULT), None, INPUT)
    page.name(names.PLAYERS, page.area(top + 1, VALUE, seats))
    page.name(names.BOTS, page.area(top + 1, DEFAULT, seats))
    page.offer(page.area(top + 1, DEFAULT, seats), [_("human"), *bots_of(kind)])
    seed = top + seats + 1
    page.put(page.area(seed, KEY), _("Seed"), CENTRED)
    page.put(page.area(seed, VALUE), None, INPUT, names.SEED)
    page.put(
        page.area(seed, DEFAULT, 1, 2),
        _("Leave it empty for new dice each game."),
        SMALL | {"indent": 1, "shrink": True},
    )

    page.put(page.area(top, HELP), _("How to play"), BAND | {"indent": 1})
    for row, line in enumerate(lines, start=top + 1):
        page.put(page.area(row, HELP), line, {"indent": 1, "shrink": True})
    return max(seed, top + len(lines)) + 1


def _add_settings(page: Page, top: int) -> None:
    headings = (
        (_("Setting"), names.RULE_KEYS),
        (_("Value"), names.RULE_VALUES),
        (_("Default"), ""),
        (_("In play"), names.RULES_IN_PLAY),
        (_("What it does (a value that is not yet in play turns orange)"), ""),
    )
    for column, (heading, name) in enumerate(headings):
        page.put(
            page.area(top, column),
            heading,
            BAND | ({"indent": 1} if column in (KEY, HELP) else CENTRED),
            name,
        )
    drawn = page.template.layout.drawn_keys
    settings = [setting for setting in page.template.kind.settings() if setting.key not in drawn]
    shown = RULED | SMALL | CENTRED | {"shrink": True}
    for row, setting in enumerate(settings, start=top + 1):
        page.put(page.area(row, KEY), setting.key, RULED | {"indent": 1})
        page.put(page.area(row, VALUE), None, INPUT)
        page.put(page.area(row, DEFAULT), plain(setting.default), shown)
        page.put(page.area(row, IN_PLAY), None, shown)
        page.put(page.area(row, HELP), setting.help, RULED | {"indent": 1, "shrink": True})
        if setting.options:
            page.offer(page.area(row, VALUE), setting.options)
    if settings:
        values = page.area(top + 1, VALUE, len(settings))
        in_play = page.area(top + 1, IN_PLAY).corner
        page.when(
            values, f'{values.corner}&""<>{in_play}&""', {"bg_color": "#FFCF99", "bold": True}
        )
