"""Vampire as the box offers it."""

from functools import partial

from rules import fight
from rules.fight_menu import DROP_OUT, NO_ROLL, ending
from rules.game import Action, Game, Menu, card
from rules.npcs import CLEAR_SEATS, SEAT_NPC
from rules.sheet_page import change_group, sheet_action
from rules.vampire import ledger, pools, rounds, rouse, sheets, simple_tests, trackers
from rules.vampire.book import Track
from rules.vampire.conflicts import CONTEST, ONE_SIDED, TWO_SIDED, play_conflict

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
        "Everyone acts once a round. A defence loses a die for each opponent already dodged or fought in it.",
        "The winner deals the margin plus weapon. Superficial damage is halved, rounding up.",
        "A two-sided tie: each deals 1 plus weapon.",
        "A one-sided tie: the attacker deals the weapon alone.",
        "A tied contest goes to the one who acts.",
        "/ is Superficial and X is Aggravated.",
        "A full tracker is Impaired, and more damage turns / into X.",
        "Impaired is 2 dice off: physical pools for Health, the others for Willpower.",
        "Health that is all X is torpor, or a mortal's death.",
    ),
)
_FIGHT = (
    Action("new turn", "Fight", rounds.start, label="Start"),
    NO_ROLL,
    ending(sheets.columns),
    Action("join", "Join", rounds.join),
    DROP_OUT,
    Action("assist", "Assist", rounds.assist),
)
_LEDGER = (
    Action("health", "Health", partial(trackers.set_tracker, track=Track.HEALTH)),
    Action("willpower", "Willpower", partial(trackers.set_tracker, track=Track.WILLPOWER)),
    sheet_action(sheets.on_screen, sheets.on_paper),
    Action("hunger", "Hunger", partial(change_group, group=ledger.MARKS, name=ledger.HUNGER)),
    SEAT_NPC,
    CLEAR_SEATS,
)

GAME = Game(
    home=Action("test", "Test", simple_tests.simple_test),
    menu=Menu(
        "Vampire",
        (
            Action(ONE_SIDED.action, "One-sided", partial(play_conflict, kind=ONE_SIDED), label="Attack"),
            Action(
                TWO_SIDED.action, "Two-sided", partial(play_conflict, kind=TWO_SIDED), label="Both attack"
            ),
            Action(CONTEST.action, "Contest", partial(play_conflict, kind=CONTEST)),
            Action("rouse", "Rouse", rouse.rouse),
            Menu("Fight", _FIGHT),
            Action("damage", "Damage", trackers.damage),
            Menu("Sheet, heal", _LEDGER),
        ),
    ),
    highlights={pools.BEST: pools.BEST},
    cards=_CARDS,
    sheet=sheets.whole_sheet,
    board=sheets.columns,
    is_down=ledger.is_down,
    corner=fight.corner,
    next_up=rounds.next_up,
    groups=(ledger.TRACKERS, ledger.MARKS, fight.FIGHTS),
    edits=(ledger.Mark,),
)
