"""Vampire as the box offers it."""

from functools import partial

from rules.game import Action, Game, Menu, card
from rules.npcs import CLEAR_SEATS, SEAT_NPC
from rules.sheet_page import change_group, sheet_action
from rules.vampire import conflicts, ledger, pools, rouse, simple_tests, trackers, turns
from rules.vampire.book import Track

_CARDS = (
    card(
        "Tests",
        "Each 6 or more is a success, and each pair of 10s adds two.",
        "Reach the Difficulty to win.",
        "A win with a pair of 10s is critical, and messy if a Hunger die shows 10.",
        "Fail with a 1 on a Hunger die and it is bestial.",
        "One Willpower re-rolls up to three dice, but never Hunger dice.",
        "Rouse: each check under 6 raises Hunger.",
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
)
_TURN = (
    Action("new turn", "New turn", turns.start),
    Action("automatic", "Automatic", turns.act_automatically),
    Action("end conflict", "End conflict", turns.end_conflict),
)
_LEDGER = (
    Action("health", "Health", partial(trackers.set_tracker, track=Track.HEALTH)),
    Action("willpower", "Willpower", partial(trackers.set_tracker, track=Track.WILLPOWER)),
    sheet_action(trackers.on_screen, trackers.on_paper),
    Action("hunger", "Hunger", partial(change_group, group=ledger.MARKS, name=ledger.HUNGER)),
    SEAT_NPC,
    CLEAR_SEATS,
)

GAME = Game(
    home=Action("test", "Test", simple_tests.simple_test),
    menu=Menu(
        "Vampire",
        (
            Action("one-sided", "One-sided", partial(conflicts.conflict, armed=1), label="Attack"),
            Action("two-sided", "Two-sided", partial(conflicts.conflict, armed=2), label="Both attack"),
            Action("contest", "Contest", partial(conflicts.conflict, armed=0)),
            Action("rouse", "Rouse", rouse.rouse),
            Menu("Turn", _TURN),
            Action("damage", "Damage", trackers.damage),
            Menu("Sheet, heal", _LEDGER),
        ),
    ),
    highlights={pools.BEST: pools.BEST},
    cards=_CARDS,
    sheet=trackers.sheet,
    corner=turns.corner,
    groups=(ledger.TRACKERS, ledger.MARKS),
    edits=(ledger.Mark, turns.Act),
)
