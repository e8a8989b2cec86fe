"""Wherever a player wanders, the tabs tell the truth and every word is whole."""

import random

import pytest

from firmware_py.pages.choice import ChoicePage
from firmware_py.pages.form import FormPage
from firmware_py.pages.naming import NamePage
from hw.keys import BUTTONS, Key
from rules import catalogue
from rules.steps import Who
from tests.gallery import EXAMPLE_TABLE
from tests.seat import has_ellipsis
from tests.wander import next_key

PRESSES = 700
# A tab with one of these words throws the dice, and no other tab of ROLL's does.
THROWING = ("roll", "again")


def stays_in_the_game(box, key):
    leaving = ("Game", "Self-test", "Power off", "Real dice", "Campaign")
    return not any(line.startswith(f"{key} {words}") for line in box.screen.splitlines() for words in leaving)


def lacks_others(box):
    """Once dice are down, a question of who is about those who rolled them."""
    asking = isinstance(box.page, FormPage) and box.page._others and not box.page._asking
    field = asking and box.page.state.listing and box.page.state.listing.field
    return isinstance(field, Who) and field.anyone and box.hints.get(Key.GIVE) != "NPCs"


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_tabs_say_what_the_buttons_do_and_only_long_names_are_shortened(sit, game):
    box = sit(table=f'game = "{game}"\n{EXAMPLE_TABLE}')
    chance, rolled, faults = random.Random(game), 0, set()
    for _ in range(PRESSES):
        page, screen = box.page, box.screen
        if has_ellipsis(box.box.frame()) and not isinstance(page, NamePage):
            faults.add(f"A word is shortened in: {screen}")
        if lacks_others(box):
            faults.add(f"Nobody else can be picked in: {screen}")
        key = next_key(page, chance)
        if not stays_in_the_game(box, key) or box.hints.get(key) in (
            "NPCs",
            "New",
            "Name, seat",
            "Power off",
        ):
            continue
        tab, beeps = box.hints.get(key), box.rig.wires.beeps
        box.rig.press(key)
        refused = box.rig.wires.beeps - beeps > 1
        # A name may turn out to be taken.
        if key in BUTTONS and bool(tab) == refused and not isinstance(page, NamePage):
            faults.add(f"{key} has the tab {tab!r}, and refused is {refused}, in: {screen}")
        if key in BUTTONS and tab:
            before, rolled = rolled, len(box.facts("throw"))
            # A question may still come between a form and its dice.
            settled = rolled > before or not isinstance(box.page, ChoicePage | FormPage)
            settled &= tab != "Correct it"  # It throws a forgotten die, if there is one.
            if (
                key is Key.ROLL
                and settled
                and any(word in tab.lower() for word in THROWING) != (rolled > before)
            ):
                faults.add(f"ROLL has the tab {tab!r}, and threw {rolled - before} times, in: {screen}")
    assert not faults, "\n\n".join(sorted(faults))
    assert rolled > 5


def test_the_top_menu_has_plain_dice_and_sheets_on_its_buttons_between_rolls(sit):
    box = sit()
    assert box.press("# ROLL").screen == box.press("# 0 9").screen
    assert Key.PUSH not in box.press("#").hints
    assert box.press("# GIVE PUSH").screen == box.press("# 0 0 1").screen
    assert not sit(1).press("1 7 0 2 0 ROLL #").hints.keys() & {Key.ROLL, Key.PUSH}


def test_the_end_of_the_evening_offers_to_power_off(sit):
    box = sit().press("# 0 6 PUSH")
    assert box.hints["PUSH"] == "Power off" and box.press("PUSH").screen.startswith("Power off?")
