"""When the paper feeds to the tear bar, and what the box's own slips leave out."""

import pytest

from firmware_py.app.box import PAUSE_SECONDS
from hw.printer import FEED_LINES

CHECK = "1 7 0 0 1 ROLL"
FEED = [""] * FEED_LINES


@pytest.fixture
def box(sit):
    box = sit(*[5] * 20)
    box.rig.finish_printing()
    box.rig.printer.paper.clear()
    return box


def lines(box):
    box.rig.finish_printing()
    return [line.text for line in box.rig.printer.paper]


def test_slips_follow_one_another_and_feed_once_when_the_table_pauses(box):
    assert "" not in lines(box.press(f"{CHECK} {CHECK}"))
    for key in ["1", "7", "0"]:  # Someone who types slowly has not paused.
        box.press(key, pace=PAUSE_SECONDS - 1)
    assert "" not in lines(box)
    box.rig.advance(10 * PAUSE_SECONDS)
    assert lines(box)[-FEED_LINES:] == FEED and lines(box).count("") == FEED_LINES


def test_a_long_think_about_a_push_does_not_split_its_slip(box):
    box.press("1 7 0 2 5 ROLL").rig.advance(10 * PAUSE_SECONDS)
    assert "" not in lines(box.press("PUSH"))


def test_a_booking_joins_its_roll_and_a_repair_of_a_result_has_a_slip_of_its_own(box):
    roll = box.press("1 7 0 2 5 ROLL PUSH").entries[-1]
    booking = box.press("GIVE 1").entries[-1]
    assert booking["n"] > roll["n"] and booking["slip"] == roll["slip"] and booking["lines"]
    assert box.press("# 9 3 PUSH").entries[-1]["slip"] > booking["n"]


@pytest.mark.parametrize(
    "keys",
    [
        pytest.param("# 1 1 7 0 2 7 0 ROLL PUSH PUSH 3 ROLL 4 ROLL", id="bids"),
        pytest.param("# 1 1 7 0 2 7 0 ROLL PUSH PUSH 3 ROLL 3 ROLL", id="tied bids"),
        pytest.param("# 0 4 2", id="a card"),
        pytest.param(f"{CHECK} # 0 2 ROLL", id="a reprint"),
        pytest.param(f"{CHECK} # 0 6 PUSH", id="the closing"),
        pytest.param(f"{CHECK} # 0 8 PUSH", id="power off"),
    ],
)
def test_what_is_wanted_now_feeds_at_once_and_only_once(box, keys):
    box.press(keys).rig.finish_printing()
    assert box.rig.now < box.box._feed_at
    box.rig.advance(1)
    assert lines(box)[-FEED_LINES:] == FEED
    box.rig.advance(10 * PAUSE_SECONDS)
    assert lines(box).count("") == FEED_LINES


def test_the_closing_slip_has_no_count_of_zero(box):
    closing = box.press(f"{CHECK} # 0 6 PUSH").entries[-1]
    assert [text.split()[-1] for _, text in closing["lines"][1:-3]] == ["1", "1"]


def test_a_slip_that_is_to_be_torn_off_feeds_without_waiting_for_a_pause(box):
    assert lines(box.press("# GIVE 1 ROLL"))[-FEED_LINES:] == FEED
