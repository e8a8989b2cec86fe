"""The lockout after a button, the pause before the paper feeds, and the alerts at the foot of the screen."""

import pytest

from hw.keys import Key

OPEN = "1 7 2 1 5"  # With the dice 3, 6 and 2, ROLL leads to a choice.


@pytest.mark.parametrize(
    ("jabs", "answered"), [([0.49], False), ([0.5], True), ([0.25, 0.7], False), ([0.25, 0.75], True)]
)
def test_a_button_is_refused_for_half_a_second_after_a_new_page_or_a_refused_jab(sit, jabs, answered):
    box = sit(3, 6, 2).press(OPEN)
    box.rig.now = start = 64.0
    box.box.press(Key.ROLL, start)
    for after in jabs:
        box.box.press(Key.PUSH, start + after)
    assert bool(box.facts("choice")) is answered


def test_the_lockout_neither_follows_a_digit_nor_holds_one_up(sit):
    box = sit().press("# GIVE 1", pace=0.1)
    assert box.screen.startswith("Seat 1: change?")


def test_the_paper_feeds_once_the_keys_have_paused_for_twenty_seconds(sit):
    box = sit().press("1")
    box.rig.advance(19)
    assert not box.box.spool.may_feed
    box.rig.advance(0.5)
    assert box.box.spool.may_feed


@pytest.mark.parametrize(
    ("keys", "stuck", "alert"),
    [("", "5", "Key 5 is stuck"), ("", "56", "Stuck key"), ("# 1 1 5 0 2 5 0 ROLL PUSH", "5", "Stuck key")],
)
def test_a_stuck_key_is_named_only_if_it_is_alone_and_can_be_no_bid(sit, keys, stuck, alert):
    box = sit(7, 7).press(keys)
    box.box.stuck(frozenset(map(Key, stuck)))
    assert box.box.frame() == box.page.frame(alert)
