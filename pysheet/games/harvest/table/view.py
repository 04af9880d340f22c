"""Harvest's table, in pictures and in words."""

from collections.abc import Iterator

from pysheet.core.game import OVER
from pysheet.core.language import _, listed, ngettext
from pysheet.core.view import Input, Layout, Listing, Value, View, looked_up, square_code
from pysheet.games.harvest.rules.in_force import HarvestRules
from pysheet.games.harvest.rules.notation import places, spaced
from pysheet.games.harvest.rules.state import CHOOSE, ROLL, Farm, Keep, Reroll, Roll, State
from pysheet.games.harvest.rules.turns import legal_choices, rerolls_left
from pysheet.games.harvest.table import picture
from pysheet.games.harvest.table.entry import ALL, next_thing


def layout() -> Layout:
    return Layout(
        title=_("Harvest"),
        buttons={"roll": _("Roll"), "reroll": _("Reroll"), "keep": _("Keep")},
        inputs=[
            Input("reroll_dice", _("Dice to reroll")),
            Input("table_dice", _("Real dice")),
        ],
        how_to_play=[
            _("On your turn press Roll. The sum of your dice is your crop of mandarins."),
            _(
                "To reroll, type the dice by their place, like 1 3, and press Reroll. "
                "Each die costs a chip."
            ),
            _("Press Keep to end your turn. The round is paid when everyone has kept."),
            _("A crop within the limit gains its highest die."),
            _("A larger crop is a glut: it gains half of that, rounded up, less its excess."),
            _("Chips never go below 0. Most chips wins, and a tie is shared."),
            _("With real dice, type the faces that you rolled before you press Roll or Reroll."),
        ],
        phases={ROLL: _("roll"), CHOOSE: _("choose")},
        score_columns=(6, 2, 5, 2, 3, 3, 3),
        grid=(picture.ROWS, picture.COLUMNS),
        pieces=[picture.PIPS],
        shades=picture.shades(),
        formulas={
            "live_dice": looked_up('"dice"'),
            "live_chosen": looked_up('"all:"&TRIM(reroll_dice)', 'ASC(reroll_dice&"")'),
        },
    )


def view(rules: HarvestRules, state: State) -> View:
    rows = [
        [name, farm.chips, *_round_so_far(rules, farm, state.farms), _last_pay(state, seat)]
        for seat, (name, farm) in enumerate(zip(rules.players, state.farms, strict=True))
    ]
    return View(
        prompt="" if state.phase == OVER else next_thing(rules, state),
        grid=picture.picture(rules, state),
        scores=Listing(
            [_("Player"), _("Chips"), _("Dice"), _("Crop"), _("Spent"), _("Pay"), _("Last round")],
            rows,
        ),
        notes=[_outlook(rules, state)] if state.phase == CHOOSE else [],
        lookups=_lookups(rules, state),
    )


def _round_so_far(rules: HarvestRules, farm: Farm, farms: tuple[Farm, ...]) -> list[Value]:
    if not farm.dice:
        return [None] * 4
    return [spaced(farm.dice), sum(farm.dice), farm.spent, _pay(rules, farm, farms)]


def _pay(rules: HarvestRules, farm: Farm, farms: tuple[Farm, ...]) -> int:
    """What the farm was paid or, until then, what it would be paid as things stand."""
    crops = [sum(other.dice) for other in farms]
    return rules.pay(farm.dice, crops) if farm.pay is None else farm.pay


def _last_pay(state: State, seat: int) -> int | None:
    return state.ledger[state.round - 2][seat].pay if state.round > 1 else None


def _crop(rules: HarvestRules, dice: tuple[int, ...]) -> str:
    if rules.is_glut(dice):
        return _("crop {crop}, a glut", crop=sum(dice))
    return _("crop {crop}, safe", crop=sum(dice))


def _outlook(rules: HarvestRules, state: State) -> str:
    return _(
        "You have {crop}. Keeping pays {pay:+}. Rerolls left: {rerolls}. Chips left: {chips}.",
        crop=_crop(rules, state.farm.dice),
        pay=_pay(rules, state.farm, state.farms),
        rerolls=rerolls_left(rules, state),
        chips=state.farm.chips,
    )


def _lookups(rules: HarvestRules, state: State) -> Iterator[tuple[str, str]]:
    if state.phase != CHOOSE:
        return
    for choice in legal_choices(rules, state):
        if isinstance(choice, Reroll):
            yield "reroll_dice", places(choice.positions)
    yield from ((f"all:{word}", places(range(rules.dice))) for word in ALL)
    squares = (
        f"{square_code(at)}={die + 1}"
        for die in range(rules.dice)
        for at in picture.die_squares(die)
    )
    yield "dice", " ".join([".", *squares])


def summary(rules: HarvestRules, state: State) -> list[Listing]:
    chips = [farm.chips for farm in state.farms]
    standings: list[list[Value]] = [
        [name, mine, 1 + sum(other > mine for other in chips)]
        for name, mine in zip(rules.players, chips, strict=True)
    ]
    rounds = state.ledger if state.phase == OVER else (*state.ledger, state.farms)
    ledger: list[list[Value]] = [
        [
            name,
            number,
            spaced(farm.dice),
            sum(farm.dice),
            _("glut") if rules.is_glut(farm.dice) else None,
            farm.spent,
            farm.pay,
            farm.chips,
        ]
        for number, farms in enumerate(rounds, start=1)
        for name, farm in zip(rules.players, farms, strict=True)
        if farm.dice
    ]
    return [
        Listing([_("Player"), _("Chips"), _("Rank")], standings, _("Scores")),
        Listing(
            [
                _("Player"),
                _("Round"),
                _("Dice"),
                _("Crop"),
                _("Glut"),
                _("Spent"),
                _("Pay"),
                _("Chips"),
            ],
            ledger,
            _("Round by round"),
        ),
    ]


def describe(
    rules: HarvestRules, before: State, step: Roll | Reroll | Keep, after: State
) -> tuple[str, str]:
    match step:
        case Roll(faces, typed):
            rolled = (
                _("Roll {faces} (typed)", faces=spaced(faces))
                if typed
                else _("Roll {faces}", faces=spaced(faces))
            )
            return rolled, _(
                "dice {dice}, {crop}",
                dice=spaced(after.farm.dice),
                crop=_crop(rules, after.farm.dice),
            )
        case Reroll(positions):
            cost = ngettext("costs {n} chip", "costs {n} chips", len(positions))
            return ngettext(
                "Reroll die {dice}", "Reroll dice {dice}", len(positions), dice=places(positions)
            ), cost
        case Keep():
            now = after.ledger[-1] if len(after.ledger) > len(before.ledger) else after.farms
            paid = [
                f"{name} {new.pay:+}"
                for name, old, new in zip(rules.players, before.farms, now, strict=True)
                if old.pay != new.pay
            ]
            crop = _crop(rules, before.farm.dice)
            return _("Keep {dice}", dice=spaced(before.farm.dice)), _(
                "{crop}; pay: {pay}", crop=crop, pay=listed(paid)
            ) if paid else crop
