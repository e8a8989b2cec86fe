"""A seeded walk of random keys through every game, watched for any breach of the panel's five rules."""

import random
import re
from dataclasses import replace
from itertools import cycle

import pytest

from firmware_py.forms.state import FormState
from firmware_py.navigation import navigator
from firmware_py.pages import page, result
from firmware_py.pages.bids import BidPage
from firmware_py.pages.cut import CutPage
from firmware_py.pages.form import FormPage
from firmware_py.pages.listing import ListPage
from firmware_py.pages.page import Item
from firmware_py.pages.result import ResultPage
from firmware_py.screen.view import Cells, Options
from firmware_py.sim.script import parse_keys
from hw.keys import BUTTONS, Key
from rules import catalogue
from rules.rustbelt import offers
from rules.rustbelt.ledger import ATTRIBUTES
from rules.rustbelt.weapons import WEAPONS
from rules.steps import Button, Number, Who
from rules.table import SEATS
from tests.effort import SEEDS
from tests.sheets import group_of
from tests.wander import next_key

STEPS, MOST_WALKS = 900, 8
TABLE = """
counters = { doom = "0/6" }

[[character]]
name = "Kitt"
seat = 1
attributes = { tough = 4, savvy = 7, grizzled = 5, slick = 6, thorough = 3, uncanny = 8 }
counters = { hp = "20/20", ac = 12 }
rolls = { attack = { dice = "1d20+5", against = "ac", damage = "1d8+3" }, spot = { dice = "d%", under = 45 } }
weapons = { pistol = 12, bat = "10 + tough" }
traits = { hacking = 2 }

[[character]]
name = "Bo"
seat = 2

[[npc]]
name = "Ogre"
attributes = { tough = 9 }
counters = { hp = 30, ac = 8 }
rolls = { club = { dice = "1d20+6", against = "ac", damage = 4 } }
weapons = { club = "6 sweat" }
"""
SET_UP = ("Evening and setup", "Characters")  # Most of their keys would lead away from the game.

# Random keys seldom set a fight up, so now and then the walk types the first keys of one.
INTO_A_FIGHT = {
    "rustbelt": ("# 2 1 1 0 9 1 0 ROLL PUSH PUSH", "# 3 ROLL"),
    "vampire": ("# 5 1 ROLL ROLL", "# 2 1 5 1 0 1 9 5 1 0 1 ROLL"),
    "dice": ("# 4 1 1 9 ROLL PUSH 1 2 0 ROLL", "1 1 2 ROLL PUSH", "1 1 9 ROLL PUSH", "9 1 1 ROLL"),
}
SIGNS_OF_A_FIGHT = {
    "rustbelt": (r"Again: which\? round", r"hits \w+: with\?", "DAMAGE TAKEN"),
    "vampire": (r"Who acts\? round", r"takes \d+ Superficial"),
    "dice": (r"Who acts\? round", r"at whom\?", r"DAMAGE \d+"),
}
SEAT_THE_OGRE, BOARD = "GIVE 1 * *", "# GIVE"


class Watcher:
    """It presses each key, and compares what the box did with what the screen had said."""

    def __init__(self, box):
        self.box, self.typed, self.buttons, self.forms_sent = box, set(), {}, 0
        self.screens = set()

    def press(self, key):
        box = self.box
        page, screen, hints, entries = box.page, box.screen, box.hints, box.campaign.journal.snapshot.n
        state, table, beeps = getattr(page, "state", None), box.campaign.table, box.rig.wires.beeps
        takes_digits, underlined = _takes_digits(page, screen), state and state.slot
        self.each_offer_keeps_its_button(page, hints)
        self.screens.add(screen)
        box.rig.press(key)
        acted, wrote = box.rig.wires.beeps - beeps < 2, box.campaign.journal.snapshot.n != entries

        is_labelled = key in hints or any(_covers(each, key) for each in hints)
        is_standing = key in (Key.BACK, Key.MENU) or (key.isdigit() and takes_digits)
        assert is_labelled or is_standing or not (acted or wrote), f"rule 1: {key} at\n{screen}"
        if key is Key.BACK:
            assert not wrote, f"rule 4: * wrote at\n{screen}"
            assert box.navigator.at_home or not isinstance(page, ResultPage), f"rule 4: * at\n{screen}"
        if isinstance(page, FormPage) and box.page is page and key is not Key.BACK:
            self.note_what_was_typed(key, state, page.state, underlined, screen)
        elif isinstance(page, FormPage) and key in (Key.ROLL, Key.PUSH) and self.has_sent(key, hints):
            self.nothing_was_unseen(state, screen, table)
        if isinstance(box.page, FormPage) and box.page is not page:
            # A form may open with a seat that was picked elsewhere, or as it was when it was left.
            self.typed |= set(box.page.state.draft.items())

    def has_sent(self, key, hints):
        return key is Key.ROLL or hints.get(key, "").startswith("Yes")

    def each_offer_keeps_its_button(self, page, hints):
        for button in (each for each in BUTTONS if each in hints):
            labels = hints[button].split("/") if isinstance(page, ResultPage) else {hints[button]} & {"NPCs"}
            for label in labels:
                assert self.buttons.setdefault(label, button) == button, f"rule 3: {label} has moved"

    def note_what_was_typed(self, key, before, after, underlined, screen):
        changed = after.draft.items() - before.draft.items()
        if key.isdigit():
            names = {underlined.field.name} if underlined else set()
            assert {name for name, _ in changed} <= names, f"rule 5: {key} at\n{screen}"
        self.typed |= changed

    def nothing_was_unseen(self, state, screen, table):
        self.forms_sent += 1
        for field, value, *_ in state.form.slots if not state.correcting else ():
            is_typed = (field.name, value) in self.typed and field.name in state.draft
            if is_typed and field.name in state.touched and value not in (field.usual or field.allowed):
                assert screen.startswith("Is this what"), f"rule 5: {field.name} is unusual at\n{screen}"
            is_nothing = value is None or (isinstance(field, Number) and field.bonus and not value)
            if not (is_typed or is_nothing):
                ways = _ways_to_show(field, value, table)
                is_shown = re.search(rf"(?<![\w])({'|'.join(map(re.escape, ways))})(?!\d)", screen, re.I)
                assert is_shown, f"rule 2: {field.name} is {ways[0]} at\n{screen}"


def _ways_to_show(field, value, table):
    """What the screen may say of a value that the box filled in."""
    if isinstance(field, Who):
        return [table.name(value)]
    label, words = field.shown(value)
    # An NPC's secret score goes by its attribute's name, and damage is to Health unless it says otherwise.
    sheets = (sheet for sheet in map(table.sheet, SEATS) if sheet.name == field.caption)
    secrets = {
        name
        for each in sheets
        for name in each.with_secrets.values(ATTRIBUTES)
        if each.is_secret(ATTRIBUTES, name)
    }
    if label in secrets or words == "Health":
        return [label]
    # A review of blows gives a secret weapon's number, in place of its name.
    weapons = (table.sheet(seat).with_secrets.values(WEAPONS).get(words) for seat in SEATS)
    return [words, *(f"takes {weapon.damage}" for weapon in weapons if weapon)]


def _covers(hint, key):
    return key.isdigit() and re.fullmatch(r"\d-\d", hint) and hint[0] <= key <= hint[2]


def _takes_digits(page, screen):
    """Whether there is a field that is underlined or a list, or the screen asks for digits in words."""
    parts = page.view().parts
    has_field = any(isinstance(part, Cells) and 0 <= part.cursor < len(part.cells) for part in parts)
    has_list = isinstance(page, ListPage) or any(isinstance(part, Options) for part in parts)
    return (
        has_field
        or has_list
        or isinstance(page, BidPage | CutPage)
        or re.search("0-9|Type a seat|Their seat|not on offer", screen)
    )


def walk(sit, game, seed=0, led=0.25):
    """At home, it is `led` into a fight or to the board with this chance."""
    chance = random.Random(f"{game} {seed}")
    watcher = Watcher(box := sit(table=f'game = "{game}"\n{TABLE}'))
    planned, openings = parse_keys(SEAT_THE_OGRE), cycle((*INTO_A_FIGHT.get(game, ()), BOARD))
    for _ in range(STEPS):
        if box.navigator.at_home and not planned and chance.random() < led:
            planned = parse_keys(next(openings))
        key = next_key(box.page, chance)
        if box.screen.startswith(SET_UP):
            key, planned = Key.BACK, []
        elif planned:
            key = planned.pop(0)
        elif box.navigator.at_home and key.isdigit() and chance.random() < 0.7:
            key = chance.choice([Key.D1, Key.D2])
        watcher.press(key)
    return watcher


@pytest.mark.parametrize("game", catalogue.TITLES)
@pytest.mark.parametrize("seed", SEEDS)
def test_no_key_breaks_a_rule(sit, game, seed):
    """A walk may miss some screens by chance, so more are taken until all have been seen."""
    unseen = {r"(?m)^Sheets.*\n1 Kitt", "Table: doom", *SIGNS_OF_A_FIGHT.get(game, ())}
    for attempt in range(MOST_WALKS):
        watcher = walk(sit, game, seed * MOST_WALKS + attempt)
        assert watcher.forms_sent > 10 and watcher.box.facts("throw") and "NPCs" in watcher.buttons
        unseen = {sign for sign in unseen if not any(re.search(sign, each) for each in watcher.screens)}
        if not unseen:
            break
    assert not unseen, "no walk came to these screens"


def a_tab_is_left_off(patch):
    labels = page._labels
    patch.setattr(page, "_labels", lambda keys: labels(keys) | {"PUSH": ""})


def last_times_numbers_are_trusted(patch):
    patch.setattr(FormState, "_not_typed", set())


def a_lone_offer_takes_roll(patch):
    offer_keys = navigator.offer_keys

    def juggled(offered, stack):
        keys = offer_keys(offered, stack)
        return keys if len(keys) != 1 else {Key.ROLL: next(iter(keys.values()))}

    patch.setattr(navigator, "offer_keys", juggled)


def leaving_a_result_writes(patch):
    def going_back(go_home, label):
        return {Key.BACK: Item(label, lambda: (go_home.__self__.campaign.cut("1"), go_home()))}

    patch.setattr(result, "going_back", lambda back, label: going_back(back, label) if label else {})


def a_zero_also_makes_a_ten(patch):
    with_digit = FormState.with_digit

    def read_twice(state, digit):
        now = with_digit(state, digit)
        first = now.form.slots[max(0, state.cursor - 1)].field
        return replace(now, draft={**now.draft, first.name: first.allowed[-1]}) if digit == "0" else now

    patch.setattr(FormState, "with_digit", read_twice)


BREACHES = (
    a_tab_is_left_off,
    last_times_numbers_are_trusted,
    a_lone_offer_takes_roll,
    leaving_a_result_writes,
    a_zero_also_makes_a_ten,
)


@pytest.mark.parametrize(("rule", "breach"), [*enumerate(BREACHES, 1)])
def test_the_walk_notices_a_broken_rule(sit, monkeypatch, rule, breach):
    breach(monkeypatch)
    with pytest.raises(AssertionError, match=f"rule {rule}"):
        for game in catalogue.TITLES:
            walk(sit, game, led=0)


def test_an_offer_moves_to_another_button_and_its_stored_roll_still_replays(sit, monkeypatch):
    box = sit(9, 2, table=TABLE).press("# 1 1 1 0 2 5 0 ROLL GIVE PUSH 0 6 ROLL")
    monkeypatch.setattr(offers, "DAMAGE", replace(offers.DAMAGE, button=Button.GIVE))
    box.restart([]).press("# 9 1 1 2 ROLL GIVE")
    assert "Kitt Tough 4 is now Savvy 7." in " ".join(box.paper.split())
    assert box.hints["GIVE"] == "Damage" and "PUSH" not in box.hints
    assert group_of(box.press("GIVE 0 7 ROLL").campaign.table.sheet(2), "harm") == {"Blood": 7}


def test_a_sheet_that_was_printed_during_a_roll_does_not_come_back_after_it(sit):
    box = sit(1, table=TABLE).press("1 1 0 1 5 ROLL # GIVE 1 ROLL")
    assert box.press("PUSH").screen.startswith("GOAL WON")
