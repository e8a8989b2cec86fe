"""Vampire as the box offers it."""

from functools import partial

from rules.game import Action, Game, Menu, Scores, card
from rules.seating import CLEAR_SEATS, SEAT_NPC, enter_seat
from rules.steps import Fact, Procedure, Ready, Show, announce
from rules.table import Table
from rules.vampire import conflict, simple_tests, trackers, turns
from rules.vampire.pools import hunger_field
from rules.vampire.trackers import HEALTH, MAX_BOXES, WILLPOWER, tracker
from rules.words import Banner, Row, figures


def print_sheet(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table)
    yield Ready("Sheet", notes=(Row(table.name(seat)),))
    hunger = figures(Hunger=table.recall(seat, "hunger", 0))
    drawn = (line for track in (HEALTH, WILLPOWER) for line in tracker(table, seat, track).drawn(track))
    yield Fact("sheet", (Banner(table.name(seat)), hunger, *drawn), {"seat": seat})
    yield Show((Banner(table.name(seat)), hunger, Row("The sheet is printing")))


def set_hunger(table: Table) -> Procedure[None]:
    seat = yield from enter_seat(table)
    hunger = yield hunger_field(table, seat)
    yield Ready("Hunger")
    yield from table.keep(seat, "hunger", hunger)
    yield from announce(
        "hunger", (Banner(table.name(seat)), figures(Hunger=hunger)), seat=seat, hunger=hunger
    )


_TURN = (
    Action("new turn", "New turn", turns.start_turn),
    Action("automatic", "Automatic", turns.act_automatically),
    Action("end conflict", "End conflict", turns.end_conflict),
)
_LEDGER = (
    Action("health", HEALTH, partial(trackers.set_tracker, track=HEALTH)),
    Action("willpower", WILLPOWER, partial(trackers.set_tracker, track=WILLPOWER)),
    Action("sheet", "Sheet", print_sheet, aside=True),
    Action("hunger", "Hunger", set_hunger),
    SEAT_NPC,
    CLEAR_SEATS,
)

GAME = Game(
    home=Action("test", "Test", simple_tests.play_test),
    menu=Menu(
        "Vampire",
        (
            Action("one-sided", "One-sided", partial(conflict.play_conflict, armed=1)),
            Action("two-sided", "Two-sided", partial(conflict.play_conflict, armed=2)),
            Action("contest", "Contest", partial(conflict.play_conflict, armed=0)),
            Action("rouse", "Rouse", simple_tests.play_rouse),
            Menu("Turn", _TURN),
            Action("damage", "Damage", trackers.play_damage),
            Menu("Ledger", _LEDGER),
        ),
    ),
    cards=(
        card(
            "Tests",
            "Each 6 or more is a success, and each pair of 10s adds two.",
            "Reach the Difficulty to win.",
            "A win with a pair of 10s is critical, and messy if a Hunger die shows 10.",
            "Fail with a 1 on a Hunger die and it is bestial.",
            "One Willpower re-rolls up to three dice, but never Hunger dice.",
            "Rouse: under 6, Hunger rises.",
        ),
        card(
            "Conflict",
            "Everyone acts once a turn. Each defence after the first loses one more die.",
            "The winner deals the margin plus weapon. Superficial damage is halved, rounding up.",
            "A two-sided tie: each deals 1 plus weapon.",
            "A one-sided tie: the attacker deals the weapon alone.",
            "/ is Superficial and X is Aggravated.",
            "A full tracker is Impaired, and more damage turns / into X.",
        ),
    ),
    corner=turns.corner,
    scores=(Scores("trackers", (HEALTH, WILLPOWER), range(1, MAX_BOXES + 1)),),
)
