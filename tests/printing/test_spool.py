"""The spool, on a real record and the real driver, in virtual time."""

import errno
import os
import random
import select
import sqlite3
import tracemalloc
from contextlib import closing

import pytest

from firmware_py.printing.cursor import MARKS_FILE, MOST_COPIES, printed_elsewhere
from firmware_py.printing.spool import Spool
from firmware_py.record.reader import FILE_NAME, CardFault, Reader
from firmware_py.record.store import Store
from firmware_py.state_files.in_place import InPlaceFile
from hw.printed_line import PrintedLine, Style
from hw.printer import Printer, serial_port
from hw.printer_profiles import PROFILES
from hw.virtual.printer import MODELS
from tests.printing.rig import millimetres, slip

CHECK = [
    ["plain", "#0042  CHECK             scene 3"],
    ["plain", "Kitt      Savvy 7    Advantage 2"],
    ["plain", "3  [6]  2  1  4  5  2  3"],
    ["plain", "0031 7QK2M9XW4HT0B6ZR3D8NVC5F1A"],
    ["plain", "Performance 13   Challenge 15"],
    ["bold", "PUSH  for someone they care for"],
    ["tall", "GOAL WON     PRICE 2"],
]


# Good days


@pytest.mark.parametrize("profile", PROFILES)
def test_a_check_is_thrifty_and_goes_out_at_once(build, profile):
    rig = build(profile)
    rig.append(CHECK, feed=True)
    assert not rig.spool.sent and not rig.spool.idle
    rig.run(0.9)
    assert rig.spool.sent
    rig.settle()
    assert [list(line) for line in rig.virtual.paper if line.text] == CHECK
    assert len(rig.virtual.received) < 300
    assert millimetres(rig.virtual.paper) < 45
    assert rig.shown == []


@pytest.mark.parametrize("profile", PROFILES)
def test_a_long_record_prints_whole_on_a_slow_printer(build, profile):
    rig = build(profile, line_seconds=0.73)
    rig.roll(15, length=7)
    assert rig.settle() == [line for n in range(1, 16) for line in slip(n, length=7)]
    assert rig.virtual.dropped == 0


def test_a_slip_grows_as_it_is_played_and_feeds_once_the_table_pauses(build):
    rig = build("epson")
    rig.append(["#0001", "dice"])
    rig.spool.feed()  # The table is thinking about a question, and the slip is not over.
    assert rig.settle() == ["#0001", "dice"]
    rig.spool.may_feed = False
    rig.append([], slip=1)
    rig.append(["PUSH"], slip=1, feed=True)
    rig.append(["#0004"], feed=True)
    rig.settle()
    assert len(rig.virtual.paper) == 5
    for _ in range(2):
        rig.spool.feed()
        rig.settle()
    assert [line.text for line in rig.virtual.paper] == ["", "#0001", "dice", "PUSH", "#0004", "", "", ""]
    assert rig.virtual.cuts == [8]


def test_nothing_prints_before_attach_or_announce(build):
    rig = build()
    spool = Spool(
        Printer(rig.connect, baud=19200, profile=PROFILES["safe"]), rig.folder, on_change=list, wake=list
    )
    spool.say([PrintedLine(Style.PLAIN, "early")])
    assert spool.step(0) is None
    rig.store.append([{"n": 1, "slip": 1, "lines": [["plain", "#0001"]]}], {})
    rig.wake()
    rig.settle()
    assert rig.virtual.received == b""


@pytest.mark.parametrize("profile", PROFILES)
def test_an_idle_spool_touches_neither_port_nor_card(build, profile, monkeypatch):
    rig = build(profile)
    rig.roll()
    rig.settle()
    sent = len(rig.virtual.received)
    monkeypatch.setattr(os, "pwrite", lambda *_: pytest.fail("wrote while idle"))
    assert rig.spool.step(rig.now + 100) is None
    assert len(rig.virtual.received) == sent
    monkeypatch.undo()


def test_messages_print_in_turn_and_wait_for_paper(build):
    rig = build("epson")
    rig.virtual.out_of_paper = True
    rig.roll()
    rig.spool.say([PrintedLine(Style.BOLD, "Card full")])
    rig.run(1)
    rig.roll()
    rig.run()
    assert rig.state == ("No paper", 3)
    rig.virtual.out_of_paper = False
    assert rig.settle() == [*slip(1), "Card full", *slip(2)]
    assert len(rig.virtual.cuts) == 3


def test_a_slip_sent_to_a_silent_printer_with_no_paper_still_prints_after_a_restart(build):
    rig = build("epson")
    rig.roll()
    rig.settle()
    rig.virtual.holds_text = False
    rig.virtual.silent = rig.virtual.out_of_paper = True
    rig.roll()
    rig.run()
    rig.virtual.silent = False
    rig.run()
    rig.restart()
    rig.virtual.out_of_paper = False
    assert rig.settle() == slip(1) + slip(2, copy=True)


def test_memory_does_not_grow_with_the_backlog(build):
    rig = build("epson")
    rig.virtual.out_of_paper = True
    rig.roll(4000)  # over a megabyte of entries
    tracemalloc.start()
    rig.run(5)
    waiting = rig.state
    rig.virtual.out_of_paper = False
    rig.run(30)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert waiting == ("No paper", 4000)
    assert rig.text[:4] == slip(1)
    assert peak < 300_000


# Reprints


def test_a_reprint_marks_each_slip_and_does_not_expand_reprints(build):
    rig = build()
    rig.append(["#0001"])
    rig.append(["PUSH"], slip=1, feed=True)
    rig.reprint(1, 2)
    rig.roll()
    first = ["#0001", "PUSH", "#0003", "COPY", "#0001", "PUSH", *slip(4)]
    assert rig.settle() == first
    rig.reprint(1, 4)
    assert rig.settle() == [*first, "#0005", "COPY", "#0001", "PUSH", "COPY", "#0003", *slip(4, copy=True)]
    assert (Style.BOLD, "COPY") in rig.virtual.paper
    assert [line.text for line in rig.virtual.paper[-4:]] == [slip(4)[-1], "", "", ""]


@pytest.mark.parametrize("mishap", ["power", "paper"])
def test_a_long_reprint_goes_on_from_where_it_was(build, mishap):
    rig = build("epson")
    rig.roll(100)
    rig.settle()
    rig.virtual.paper.clear()
    rig.reprint(1, 100)
    rig.run(200)
    if mishap == "power":
        rig.cut_power()
    else:
        rig.virtual.out_of_paper = True
        rig.run()
        rig.virtual.out_of_paper = False
    text = "\n".join(rig.settle())
    assert all("\n".join(slip(n, copy=True)) in text for n in range(1, 101))
    assert text.count("#0001") == 1
    assert text.count("COPY") < 110


# The printer's bad days


@pytest.mark.parametrize("profile", MODELS)
@pytest.mark.parametrize(
    ("switch", "trouble"), [("out_of_paper", "No paper"), ("unplugged", "No printer"), ("off", "No printer")]
)
def test_slips_wait_are_counted_and_print_unmarked(build, profile, switch, trouble):
    rig = build(profile)
    rig.roll()
    rig.settle()
    setattr(rig.virtual, switch, True)
    for waiting in (1, 2):
        rig.roll()
        rig.run(10)
        assert rig.shown[-1] == (trouble, waiting)
        assert rig.due - rig.now <= 2
        assert not rig.spool.idle
    setattr(rig.virtual, switch, False)
    rig.virtual.boot_noise(b"noise")
    assert [line for line in rig.settle() if line != "noise"] == slip(1) + slip(2) + slip(3)
    assert rig.shown[-1] == (None, 0)


@pytest.mark.parametrize("profile", MODELS)
@pytest.mark.parametrize("switch", ["holding", "losing", "unplugged", "off"])
@pytest.mark.parametrize("line_seconds", [0.2, 0.73])
def test_a_slip_that_was_cut_short_is_printed_again_as_a_copy(build, profile, switch, line_seconds):
    rig = build(profile, line_seconds=line_seconds)
    rig.virtual.holds_text = switch == "holding"
    switch = "out_of_paper" if switch in ("holding", "losing") else switch
    rig.roll(length=30)
    rig.run(5)
    setattr(rig.virtual, switch, True)
    rig.run(20)
    rig.roll()
    rig.run(1)
    assert rig.spool.trouble
    assert rig.spool.waiting == 2
    setattr(rig.virtual, switch, False)
    assert rig.settle()[-35:] == slip(1, copy=True, length=30) + slip(2)
    assert rig.text.count("#0001") == 2


@pytest.mark.parametrize("profile", MODELS)
def test_a_quick_refill_does_not_hide_the_text_that_was_lost(build, profile):
    rig = build(profile, line_seconds=0.7)
    rig.virtual.holds_text = False
    rig.roll(length=20)
    rig.run(1.5)
    rig.virtual.out_of_paper = True
    rig.run(9)
    rig.virtual.out_of_paper = False
    assert rig.settle()[-21:] == slip(1, copy=True, length=20)


def test_the_safe_profile_waits_for_a_port_that_is_missing_at_start(build):
    rig = build()
    rig.virtual.unplugged = True
    rig.roll(2)
    rig.run(600)
    assert rig.shown == [("No printer", 2)]
    rig.virtual.unplugged = False
    assert rig.settle() == slip(1) + slip(2)


@pytest.mark.parametrize("model", MODELS)
def test_the_safe_profile_starts_clean_after_an_unseen_power_cycle(build, model):
    rig = build(model=model)
    rig.roll()
    rig.settle()
    rig.virtual.off = True
    rig.run(0)
    rig.virtual.off = False
    rig.virtual.boot_noise()
    rig.roll()
    assert rig.settle()[-4:] == slip(2)


@pytest.mark.parametrize("profile", MODELS)
def test_a_known_printer_that_is_off_at_start_is_waited_for(build, profile):
    rig = build(profile)
    rig.roll()
    rig.settle()
    rig.virtual.off = True
    rig.restart()
    rig.roll()
    rig.run(20)
    assert rig.state == ("No printer", 1)
    rig.restart()
    rig.virtual.off = False
    assert rig.settle() == slip(1) + slip(2)


@pytest.mark.parametrize("profile", MODELS)
def test_a_new_printer_that_was_off_catches_up_at_the_next_slip(build, profile):
    rig = build(profile)
    rig.virtual.off = True
    rig.roll()
    rig.settle()
    rig.virtual.off = False
    rig.roll()
    assert rig.settle() == slip(1, copy=True) + slip(2)


@pytest.mark.parametrize("profile", MODELS)
def test_a_printer_that_stays_off_loses_nothing(build, profile):
    rig = build(profile)
    rig.roll()
    rig.settle()
    rig.virtual.off = True
    rig.roll(2)
    rig.run(600)
    rig.restart()
    rig.run(600)
    assert rig.state == ("No printer", 2)
    rig.virtual.off = False
    assert rig.settle() == slip(1) + slip(2, copy=True) + slip(3, copy=True)


@pytest.mark.parametrize("profile", MODELS)
def test_a_printer_that_falls_silent_goes_on_printing(build, profile):
    rig = build(profile)
    rig.roll()
    rig.settle()
    rig.virtual.silent = True
    rig.roll()
    rig.run()
    rig.restart()
    rig.roll()
    rig.run()
    assert rig.text == slip(1) + slip(2) + slip(3)
    rig.profile = "safe"
    rig.restart()
    assert rig.settle() == slip(1) + slip(2) + slip(3)


@pytest.mark.parametrize("profile", MODELS)
@pytest.mark.parametrize(
    ("switch", "value"), [("silent", True), ("answer_delay", 2.0), ("junk", b"\xff"), ("junk", b"\x7e\x04?")]
)
def test_late_junk_or_no_answers_do_not_stop_printing(build, profile, switch, value):
    rig = build(profile)
    setattr(rig.virtual, switch, value)
    for n in (1, 2, 3):
        rig.roll()
        rig.run(4)
        assert rig.text[-4:] == slip(n)
        rig.settle()
        rig.restart()
    assert rig.settle() == slip(1) + slip(2) + slip(3)
    assert rig.shown == []


@pytest.mark.parametrize("profile", MODELS)
@pytest.mark.parametrize("delay", [3.5, 5, 10, 60])
def test_very_late_answers_cost_a_bounded_number_of_copies(build, profile, delay):
    rig = build(profile)
    rig.virtual.answer_delay = delay
    for _ in range(10):
        rig.roll()
        rig.run(30)
    rig.run(600)
    text = "\n".join(rig.text)
    assert all("\n".join(slip(n)) in text for n in range(1, 11))
    assert all(text.count(f"#{n:04}") <= 1 + MOST_COPIES for n in range(1, 11))


@pytest.mark.parametrize("profile", MODELS)
def test_random_junk_never_parks_the_spool(build, profile):
    chance = random.Random(3)
    rig = build(profile)
    rig.roll(20)
    for _ in range(1000):
        rig.virtual.junk = chance.randbytes(1)
        rig.run(0.2)
    assert rig.spool.idle
    assert rig.text[-4:] == slip(20)


def test_a_printer_that_goes_deaf_while_printing_costs_few_copies_and_is_still_heeded(build):
    rig = build("epson")
    rig.roll(10)
    for _ in range(6000):
        rig.virtual.silent = rig.now < rig.spool._printer.drained_at
        rig.run(0.1)
    assert rig.settle()[-4:] == slip(10)
    text = "\n".join(rig.text)
    assert all("\n".join(slip(n)) in text for n in range(1, 11))
    assert all(text.count(f"#{n:04}") <= 1 + MOST_COPIES for n in range(1, 11))
    rig.virtual.off = True
    rig.roll()
    rig.run(20)
    assert rig.state == ("No printer", 1)
    rig.virtual.off = False
    assert rig.settle()[-4:] == slip(11)


# Restarts and the card


@pytest.mark.parametrize("profile", PROFILES)
def test_a_clean_stop_reprints_nothing(build, profile):
    rig = build(profile)
    rig.roll()
    rig.append(["#0002"])
    rig.run(until=lambda: rig.spool.sent)
    assert not rig.spool.idle
    rig.restart()
    rig.roll()
    assert rig.settle() == [*slip(1), "#0002", *slip(3)]


@pytest.mark.parametrize("profile", PROFILES)
def test_a_power_cut_marks_only_what_may_have_printed(build, profile):
    rig = build(profile, line_seconds=0.7)
    rig.roll()
    rig.settle()
    rig.roll(2, length=20)
    rig.run(3)
    rig.cut_power()
    assert rig.settle()[-41:] == slip(2, copy=True, length=20) + slip(3, length=20)
    assert rig.text.count("#0001") == 1


@pytest.mark.parametrize("profile", MODELS)
@pytest.mark.parametrize("refill_after", [0, 60])
def test_text_held_from_before_a_restart_does_not_crowd_out_the_copy(build, profile, refill_after):
    rig = build(profile, line_seconds=0.73)
    rig.roll(length=20)
    rig.run(3)
    rig.virtual.out_of_paper = True
    rig.run(10)
    rig.cut_power()
    rig.run(refill_after)
    rig.virtual.out_of_paper = False
    assert rig.settle()[-21:] == slip(1, copy=True, length=20)


def test_a_slip_whose_end_never_went_out_is_begun_again(build):
    rig = build()
    rig.append(["#0001"])
    rig.settle()
    rig.append(["PUSH"], slip=1, feed=True)
    rig.cut_power()
    assert rig.settle() == ["#0001", "COPY", "#0001", "PUSH"]


def test_a_power_cut_after_the_first_entry_does_not_lose_it(build):
    rig = build()
    rig.roll()
    rig.cut_power()
    assert rig.settle() == slip(1)


@pytest.mark.parametrize("marks", ["missing", "garbage", "another record's"])
def test_without_its_marks_a_record_counts_as_printed_and_the_paper_says_so(build, marks):
    rig = build()
    rig.roll(2)
    rig.settle()
    rig.spool.close()
    path = rig.folder / MARKS_FILE
    if marks == "missing":
        path.unlink()
    elif marks == "garbage":
        path.write_bytes(b"\xff" * 9000)
    else:
        rig.name = "another"
    rig.start()
    rig.roll()
    rig.cut_power()
    assert rig.settle()[-4:] == slip(3)
    rig.restart()
    assert " ".join(rig.settle()[8:-4]) == (
        "The box has no note of what it printed before entry 3. Reprint any slip that you lack: # 0 2"
    )


def test_marks_that_are_ahead_of_the_record_only_warn(build):
    rig = build()
    rig.roll(2)
    rig.spool.close()
    (rig.folder / MARKS_FILE).unlink()
    printed_elsewhere(rig.folder, rig.name, 25)
    rig.start()
    rig.roll()
    assert rig.settle()[-4:] == slip(3)
    assert " ".join(rig.text).startswith("Entry 3 was printed before")


def test_a_catch_up_prints_only_the_slips_that_were_waiting_here(build):
    rig = build("auto")
    rig.roll(2)
    rig.settle()
    rig.virtual.out_of_paper = True
    rig.roll()
    rig.run()
    rig.spool.release(rig.folder)
    rig.roll(30)
    printed_elsewhere(rig.folder, rig.name, 33, had=3)
    rig.spool.attach(rig.folder, 33, rig.name)
    rig.virtual.out_of_paper = False
    rig.roll()
    assert rig.settle() == slip(1) + slip(2) + slip(34) + slip(3, copy=True)


def test_the_marks_of_the_last_release_neither_reprint_the_record_nor_lose_a_slip(build):
    rig = build("auto")
    rig.roll(30)
    rig.spool.close()
    (rig.folder / MARKS_FILE).unlink()
    reprint = {"confirmed_reprint": [28, 5, 27], "assumed_reprint": [28, 5, 27], "stopped": 28}
    marks = {"record": rig.name, "profile": "auto", "begun": 29, "confirmed_entry": 29, "assumed_entry": 29}
    InPlaceFile(rig.folder / MARKS_FILE).save(marks | reprint | {"lost": 0})
    rig.start()
    assert rig.settle() == slip(29, copy=True) + slip(30)


def test_a_torn_write_leaves_the_marks_before_it(tmp_path):
    file, path = InPlaceFile(tmp_path / MARKS_FILE), tmp_path / MARKS_FILE
    older = None
    for n in range(1, 5):
        marks = {"begun": n}
        before = path.read_bytes() if older else b""
        assert file.save(marks)
        after = path.read_bytes()
        found = []
        for tear in [*range(0, 100, 3), *range(4096, 4196, 3)]:
            path.write_bytes(after[:tear] + before[tear:])
            found.append(InPlaceFile(tmp_path / MARKS_FILE).load())
        assert older in found and marks in found
        assert all(each in (older, marks) for each in found)
        older = marks


def test_a_card_that_refuses_the_marks_does_not_stop_printing(build, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    rig = build()
    monkeypatch.setattr(os, "pwrite", refuse)
    rig.roll()
    assert rig.settle() == slip(1)
    rig.cut_power()
    assert rig.settle() == slip(1) + slip(1, copy=True)


def test_starting_reads_no_entry(build, monkeypatch):
    rig = build()
    rig.roll(3)
    rig.settle()
    monkeypatch.setattr(Reader, "__init__", lambda *_: pytest.fail("read the record"))
    rig.restart()
    assert rig.spool.idle


def test_a_failing_card_is_tried_again(build, monkeypatch):
    def fail(*_):
        raise CardFault("The card is full or failing")

    rig = build("epson")
    rig.roll()
    with monkeypatch.context() as patch:
        patch.setattr(Reader, "entries", fail)
        rig.run()
        assert rig.spool.trouble == "Read error"
    assert rig.settle() == slip(1)


@pytest.mark.parametrize("body", ["{", '{"n": 2}', '{"n": 2, "slip": 2, "lines": [["odd", ""]]}'])
def test_damaged_entries_are_owned_up_to_and_passed_over(build, body):
    rig = build()
    rig.roll(4)
    with closing(sqlite3.connect(rig.folder / FILE_NAME)) as db, db:
        db.execute("DROP TRIGGER no_update")
        db.execute("UPDATE entry SET body = ? WHERE n IN (2, 3)", [body])
    assert rig.settle() == [*slip(1), "#0002 cannot be read", "#0003 cannot be read", *slip(4)]


def test_a_record_that_is_wholly_lost_is_owned_up_to_and_the_new_one_prints(build):
    rig = build()
    rig.roll(2)
    rig.settle()
    rig.store.close()
    for path in rig.folder.glob(f"{FILE_NAME}*"):
        path.unlink()
    rig.store = Store(rig.folder)
    rig.new_record()
    rig.spool.attach(rig.folder, 0, "")
    rig.append(["#0001 new"], feed=True)
    assert rig.settle()[:8] == slip(1) + slip(2) and rig.text[-1] == "#0001 new"
    assert " ".join(rig.text[8:]).startswith("Entry 1 was printed before")


# A real port


@pytest.fixture
def pty():
    far, near = os.openpty()
    yield far, serial_port(os.ttyname(near), 19200)
    os.close(far)
    os.close(near)


@pytest.mark.parametrize("profile", ["safe", "epson"])
def test_a_pty_that_is_not_read_and_never_answers_loses_nothing(build, pty, profile):
    far, connect = pty
    rig = build(profile, connect=connect)
    rig.roll(100, length=30)
    rig.run(3000)
    assert rig.spool.trouble == "No printer"
    assert not rig.spool.sent
    data = b""
    while data.count(b"\n") < 1 + 100 * 33:
        rig.run(20)
        assert select.select([far], [], [], 10)[0]
        data += os.read(far, 65536)
    rig.settle()
    port = rig.virtual.connect()
    for line in data.splitlines(keepends=True):
        port.write(line)
        rig.run(1)
    assert rig.text == [line for n in range(1, 101) for line in slip(n, length=30)]


# Everything at once


@pytest.mark.parametrize("seed", [*range(12), 1263, 1865, 2261, 2613, 4002, 5086, 16903])
def test_every_slip_appears_whole_and_in_order_and_repeats_are_marked(build, seed):
    """The high seeds have a roll changed while a query waits, a printer switched on after COPY, or a fault
    that follows three others with nothing printed between them.
    """
    chance = random.Random(seed)
    profile = chance.choice(["safe", *MODELS])
    rig = build(profile, line_seconds=chance.choice([0.06, 0.7]))
    rig.virtual.holds_text = chance.random() < 0.5
    # A fault that the profile cannot sense, or that falls between two queries, can lose a slip.
    switches = ["unplugged"] if profile == "safe" else ["unplugged", "off", "out_of_paper", "silent"]
    slips = {}

    def play(seconds):
        end = rig.now + seconds
        while rig.now < end:
            if not slips or chance.random() < 0.5:
                if slips:
                    rig.append([], slip=max(slips), feed=True)
                slips[rig.count + 1] = []
            n = max(slips)
            lines = slip(n, length=20)[len(slips[n]) :][: chance.randint(0, 6)]
            slips[n] += lines
            rig.append(lines, slip=n)
            rig.run(chance.expovariate(0.3))

    play(1)
    rig.settle()
    for _ in range(6):
        play(chance.uniform(0, 10))
        if (mishap := chance.choice([*switches, "power", "stop"])) == "power":
            rig.cut_power()
        elif mishap == "stop":
            rig.spool.close()
            rig.now += 20
            rig.start()
        else:
            setattr(rig.virtual, mishap, True)
            play(chance.uniform(5, 60))
            if chance.random() < 0.3:
                rig.cut_power()
            setattr(rig.virtual, mishap, False)
        rig.run(chance.choice([3, 30]))

    text = rig.settle()
    at = 0
    for lines in filter(None, slips.values()):
        starts = [i for i, line in enumerate(text) if line == lines[0]]
        assert all(text[i - 1] == "COPY" for i in starts[1:]), lines[0]
        whole = [i for i in starts if i >= at and text[i : i + len(lines)] == lines]
        assert whole, lines[0]
        at = whole[0]
