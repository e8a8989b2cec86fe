"""With no settings, the box finds out what the printer can tell it, and prints as quickly as that allows."""

import re

import pytest

from firmware_py.state_files.pair import FilePair
from tests.bench import paper
from tests.printing.rig import slip

ANSWERING = ["csn-a2-2.68", "csn-a2-2.168", "epson"]


@pytest.mark.parametrize("model", ANSWERING)
@pytest.mark.parametrize("holds_text", [True, False])
def test_no_slip_is_lost_to_a_roll_that_is_empty_from_the_start(build, model, holds_text):
    rig = build("auto", model=model)
    rig.virtual.holds_text, rig.virtual.out_of_paper = holds_text, True
    rig.roll(2)
    rig.run()
    assert rig.state == ("No paper", 2)
    rig.cut_power()
    rig.virtual.out_of_paper = False
    assert rig.settle() == slip(1) + slip(2)


@pytest.mark.parametrize("model", ANSWERING)
def test_a_printer_that_has_answered_is_remembered_and_waited_for(build, model):
    rig = build("auto", model=model)
    rig.roll()
    rig.settle()
    rig.virtual.off = True
    rig.cut_power()
    rig.roll()
    rig.run(20)
    assert rig.state == ("No printer", 1)
    rig.virtual.off = False
    assert rig.settle() == slip(1) + slip(2)


@pytest.mark.parametrize("model", [*ANSWERING, "csn-a2-old"])
def test_only_the_safe_subset_and_the_two_queries_are_sent(build, model):
    rig = build("auto", model=model)
    for _ in range(3):
        rig.roll(length=12)
        rig.settle()
    assert rig.text == [line for n in (1, 2, 3) for line in slip(n, length=12)]
    assert re.fullmatch(rb"(\x1b@|\x10\x04\x04|\x1bv\0|[\n -~])+", rig.virtual.received)
    assert (b"\x1bv" in rig.virtual.received) == (model in ("csn-a2-2.68", "csn-a2-old"))
    assert rig.shown == []


def test_a_printer_of_another_family_is_found_in_place_of_the_one_remembered(build):
    rig = build("auto", model="csn-a2-2.68")
    (memory := FilePair(rig.folder / "printer.json")).save({"answers": "DLE EOT"})
    rig.restart()
    rig.roll()
    assert rig.settle() == slip(1)
    assert memory.load() == {"answers": "ESC v"}


def test_one_stray_byte_is_not_taken_for_a_printer_that_answers(build):
    rig = build("auto")
    rig.virtual.silent = True
    rig.roll()
    rig.run(until=lambda: rig.virtual.received)
    rig.virtual._replies.append((rig.now, b"\x12"))
    rig.settle()
    rig.roll()
    assert rig.settle() == slip(1) + slip(2)
    assert rig.shown == []


def test_wiring_up_a_silent_printer_does_not_reprint_earlier_evenings(build):
    rig = build("auto")
    rig.virtual.silent = True
    rig.roll(2)
    rig.settle()
    rig.cut_power()
    rig.virtual.silent = False
    rig.roll()
    assert rig.settle() == slip(1) + slip(2) + slip(3)


def test_slips_that_await_an_answer_outlast_the_loss_of_what_was_learnt(build):
    rig = build("auto")
    rig.roll()
    rig.settle()
    rig.virtual.off = True
    rig.roll()
    rig.run(120)
    for path in rig.folder.glob("printer.json*"):
        path.write_bytes(b"\xff")
    rig.virtual.off = False
    rig.cut_power()
    assert rig.settle() == slip(1) + slip(2, copy=True)


@pytest.mark.parametrize("profile", ["auto", "csn-a2-2.68", "csn-a2-old"])
@pytest.mark.parametrize("line_seconds", [0.0625, 0.15, 0.4, 0.73])
def test_a_printer_that_gives_receipts_sets_its_own_pace(build, profile, line_seconds):
    rig = build(profile, model=profile.replace("auto", "csn-a2-2.68"), line_seconds=line_seconds)
    rig.run(5)
    start = rig.now
    rig.roll(5, length=20)
    rig.run(200, until=lambda: rig.spool.idle)
    assert rig.now - start < 1.3 * 5 * (20 * line_seconds + 3 * 0.0625)
    assert rig.settle() == [line for n in range(1, 6) for line in slip(n, length=20)]
    assert rig.virtual.dropped == 0


def test_a_printer_that_answers_ahead_of_its_text_is_not_overrun(build):
    rig = build("auto", model="csn-a2-2.68", line_seconds=0.5)
    arrive = rig.virtual._arrive
    rig.virtual._arrive = lambda data: rig.virtual._answer(b"\x01") if data == b"\x1bv\0" else arrive(data)
    rig.roll(3, length=20)
    assert rig.settle() == [line for n in (1, 2, 3) for line in slip(n, length=20)]
    assert rig.virtual.dropped == 0


def test_the_benchmark_s_slips_end_in_time():
    """The time is virtual, so a busy computer cannot fail this."""
    for name, ours, own, limit, _ in paper.rows():
        assert 1 <= ours / own <= limit, name
