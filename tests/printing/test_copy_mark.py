"""The COPY mark stays with its slip, and the feed comes after the last copy."""

import pytest

from hw.printer import FEED_LINES
from tests.printing.rig import slip


@pytest.mark.parametrize("missed", range(1, 9))
def test_a_printer_that_comes_on_during_a_reprint_prints_no_heading_without_its_copy_mark(build, missed):
    rig = build()
    rig.roll(2)
    before = len(rig.settle())
    write, writes = rig.virtual.write, []

    def deaf_at_first(data):
        writes.append(data)
        return write(data) if len(writes) > missed else len(data)

    rig.virtual.write = deaf_at_first
    rig.reprint(1, 2)
    heard = rig.settle()[before:]
    whole = ["#0003", *slip(1, copy=True), *slip(2, copy=True)]
    assert heard == whole[-len(heard) :] and len(heard) < len(whole)
    assert heard[0] not in ("#0001", "#0002")


def test_a_copy_of_a_single_line_has_its_mark(build):
    rig = build()
    rig.roll(length=1)
    rig.reprint(1, 1)
    assert rig.settle() == ["#0001", "#0002", "COPY", "#0001"]


@pytest.mark.parametrize("slips", [2, 20, 21])
def test_a_reprint_feeds_once_after_its_last_copy(build, slips):
    rig = build()
    rig.roll(slips, length=1)
    rig.settle()
    rig.virtual.paper.clear()
    rig.reprint(1, slips)
    rig.settle()
    copies = [line for n in range(1, slips + 1) for line in slip(n, copy=True, length=1)]
    assert [line.text for line in rig.virtual.paper] == [f"#{slips + 1:04}", *copies, *[""] * FEED_LINES]


@pytest.mark.parametrize(("slips", "is_long"), [(20, False), (21, True)])
def test_only_a_reprint_of_more_than_20_entries_can_be_stopped(build, slips, is_long):
    rig = build()
    rig.roll(slips, length=1)
    rig.settle()
    rig.reprint(1, slips)
    assert rig.spool.reprinting == is_long
    rig.spool.stop_reprint()
    assert not rig.spool.reprinting
    assert rig.settle().count("COPY") == (0 if is_long else slips)


def test_a_reprint_copies_nothing_from_its_own_entry_on(build):
    rig = build()
    rig.roll(length=1)
    rig.reprint(1, 3)
    rig.roll(length=1)
    assert rig.settle() == ["#0001", "#0002", "COPY", "#0001", "#0003"]
