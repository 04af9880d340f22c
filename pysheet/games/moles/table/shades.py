"""The shades of the board's squares."""

from typing import NamedTuple

from pysheet.core.language import _
from pysheet.core.view import Shade
from pysheet.games.moles.table import highlights


class Shades(NamedTuple):
    """Of the live ones, an earlier shade hides a later."""

    zone: Shade
    start: Shade
    new: Shade
    route: Shade
    hit: Shade
    target: Shade
    blocked: Shade
    area: Shade
    reach: Shade


def shades() -> Shades:
    return Shades(
        zone=Shade(_("zone"), "#CFDDB4"),
        start=Shade(_("start"), "#A9BC8B"),
        new=Shade(_("new mole"), "#000000", "around"),
        route=Shade(_("route"), "#BFE9E0"),
        hit=Shade(_("hit"), "#E6D8F2"),
        target=Shade("", "#FFC400", "over", highlights.TARGET),
        blocked=Shade(_("blocked"), "#BDBDBD", "over", highlights.BLOCKED),
        area=Shade(_("area"), "#FFC2A1", "over", highlights.AREA),
        reach=Shade(_("reach"), "#FFF27A", "over", highlights.REACH),
    )
