"""Vampire as the box offers it."""

from functools import partial

from rules.game import Action, Game, Menu
from rules.npcs import CLEAR_SEATS, SEAT_NPC
from rules.sheet_page import change_group, sheet_action
from rules.vampire import actions, ledger
from rules.vampire.book import Track
from rules.vampire.wording import cards, simple_tests, trackers, turns

_TURN = (
    Action("new turn", "New turn", actions.start_turn),
    Action("automatic", "Automatic", actions.act_automatically),
    Action("end conflict", "End conflict", actions.end_conflict),
)
_LEDGER = (
    Action("health", "Health", partial(actions.set_tracker, track=Track.HEALTH)),
    Action("willpower", "Willpower", partial(actions.set_tracker, track=Track.WILLPOWER)),
    sheet_action(trackers.on_screen, trackers.on_paper),
    Action("hunger", "Hunger", partial(change_group, group=ledger.MARKS, name=ledger.HUNGER)),
    SEAT_NPC,
    CLEAR_SEATS,
)

GAME = Game(
    home=Action("test", "Test", actions.simple_test),
    menu=Menu(
        "Vampire",
        (
            Action("one-sided", "One-sided", partial(actions.conflict, armed=1), label="Attack"),
            Action("two-sided", "Two-sided", partial(actions.conflict, armed=2), label="Both attack"),
            Action("contest", "Contest", partial(actions.conflict, armed=0)),
            Action("rouse", "Rouse", actions.rouse),
            Menu("Turn", _TURN),
            Action("damage", "Damage", actions.damage),
            Menu("Sheet, heal", _LEDGER),
        ),
    ),
    highlights={simple_tests.BEST: simple_tests.BEST},
    sequels=(Action("strike", "Damage", actions.strike),),
    cards=cards.CARDS,
    sheet=trackers.sheet,
    corner=turns.corner,
    groups=(ledger.TRACKERS, ledger.MARKS),
)
