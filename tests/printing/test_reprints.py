"""Reprints, through the keys."""

import re

import pytest

CHECK = "1 7 2 0 1 ROLL"
LONG = "# 0 2 PUSH 1 ROLL"


def printed(box):
    """The slips that are on paper so far, with no waiting. A copy's number is negative."""
    text = "\n".join(line.text for line in box.rig.printer.paper)
    return [-int(n) if copy else int(n) for copy, n in re.findall(r"^(COPY\n)?#(\d+)", text, re.MULTILINE)]


@pytest.fixture
def box(sit):
    box = sit().press(f"{CHECK} " * 20)
    box.rig.finish_printing()
    box.slips = printed(box)
    box.rig.printer.paper.clear()
    return box


def test_a_short_reprint_does_not_ask(box):
    box.press(f"# 0 2 PUSH {' '.join(str(box.slips[-2]))} ROLL").rig.finish_printing()
    assert printed(box)[1:] == [-box.slips[-2], -box.slips[-1]]


def test_a_long_reprint_asks_first(box):
    entries = box.entries
    assert "Print so many?" in box.press(LONG).screen
    assert box.press("GIVE").paper == "" and box.entries == entries
    box.press("ROLL PUSH").rig.finish_printing()
    assert printed(box)[1:] == [-n for n in box.slips]


@pytest.mark.parametrize("restart", [False, True])
def test_a_new_slip_comes_through_and_the_reprint_goes_on(box, restart):
    box.press(f"{LONG} PUSH").rig.advance(30)
    before = []
    if restart:
        before = printed(box)
        box.close()
        box.restart()
    new = box.press(CHECK).entries[-1]["slip"]
    box.rig.advance(25)
    assert new in printed(box) and -box.slips[-1] not in printed(box)
    box.rig.finish_printing()
    assert list(dict.fromkeys(-n for n in before + printed(box) if n < 0))[-len(box.slips) :] == box.slips


def test_copies_do_not_split_a_slip_that_is_being_played(box):
    new = box.press(f"{LONG} PUSH 1 7 2 9 9 ROLL").entries[-1]["slip"]
    box.rig.advance(300)
    assert printed(box)[-1] == new
    whole = box.press("PUSH").paper.partition(f"#{new:04}")[2].partition("COPY")[0]
    assert "PRICE" in whole and -box.slips[-1] in printed(box) and -new not in printed(box)


@pytest.mark.parametrize("mishap", ["none", "restart", "no paper", "behind a slow slip"])
def test_it_can_be_stopped_and_stays_stopped(box, mishap):
    box.rig.printer.out_of_paper = mishap == "no paper"
    if mishap == "behind a slow slip":
        box.press(f"{CHECK} {CHECK} {CHECK} {LONG} PUSH", pace=0.6)
    else:
        box.press(f"{LONG} PUSH").rig.advance(20)
    if mishap == "restart":
        box.close()
        box.restart()
    assert "Stop the reprint?" in box.press("# 0 2").screen
    box.press("PUSH").rig.printer.out_of_paper = False
    box.rig.advance(5)
    assert box.paper.strip().endswith("The reprint was stopped.")
    assert len(printed(box)) < 8
    assert "COPY" not in box.restart().paper
    assert "Stop" not in box.press("# 0 2").screen


def test_one_slip_can_be_reprinted_without_stopping_it(box):
    box.press(f"{LONG} PUSH # 0 2 GIVE {' '.join(str(box.slips[-1]))} ROLL").rig.finish_printing()
    copies = [-n for n in printed(box) if n < 0]
    assert sorted(copies) == [*box.slips, box.slips[-1]] and copies.index(box.slips[-1]) < 5


def test_powering_off_does_not_wait_for_it(box):
    box.press(f"{LONG} PUSH").rig.advance(15)
    assert box.rig.spool.reprinting and not box.box.printing
