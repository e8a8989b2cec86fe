"""Entries that are gone from both copies."""

from contextlib import closing

import pytest

from firmware_py.record.entry import canonical, hash_of
from firmware_py.record.gaps import which_are_missing
from firmware_py.record.reader import FILE_NAME, Damaged, Reader
from firmware_py.record.record import Record
from tests.record.cards import (
    COPY,
    LOG,
    alter,
    as_format_1,
    book,
    booked,
    both_copies,
    card,
    lose,
    rewrite,
    spoil,
    start,
)


def missing(data):
    return [entry["n"] for entry in both_copies(data) if entry["kind"] == "missing"]


def test_the_ledger_carries_on_from_what_survives(data):
    entries = card(data, 20)
    lose(data, entries[4], entries[9], entries[10])
    ledger, said = start(data)
    assert ledger == booked(20, but=(5, 10, 11))
    assert said.startswith("Entries lost: Entries 5, 10 to 11 are missing.")
    now = both_copies(data)
    assert missing(data) == [5, 10, 11]
    assert [old for old, new in zip(entries, now, strict=False) if old != new] == [
        entries[i] for i in (4, 9, 10)
    ]
    assert now[20]["data"] == {"gaps": [[5, 5, now[4]["hash"]], [10, 11, now[10]["hash"]]]}
    assert [text for _, text in now[9]["lines"]] == ["#0010  MISSING", "Entries 10 to 11 are missing."]
    assert (now[10]["lines"], now[10]["slip"], now[9]["feed"]) == ([], 10, True)
    assert start(data) == (ledger, "")


def test_a_record_with_gaps_is_mended_like_any_other(data):
    entries = card(data, 50)
    lose(data, entries[4], entries[44], entries[49])
    start(data)
    before = both_copies(data)
    (data / FILE_NAME).unlink()
    ledger, said = start(data)
    assert (ledger, both_copies(data)[:-1]) == (booked(50, but=[5, 45, 50]), before)
    assert "nothing is lost" in said


def test_a_later_gap_is_told_alone_and_owned_with_the_earlier(data):
    entries = card(data, 20)
    lose(data, entries[4], entries[14])
    start(data)
    lose(data, entries[5])
    assert "Entries 5 to 6 are missing." in start(data)[1]
    assert [gap[:2] for gap in both_copies(data)[-2]["data"]["gaps"]] == [[5, 6], [15, 15]]


def test_a_rewritten_entry_with_no_copy_is_the_one_that_goes(data):
    entries = card(data, 20)
    as_format_1(data)
    forged = entries[9] | {"data": {"forged": 1}}
    rewrite(data, forged | {"hash": hash_of(forged)})
    assert start(data)[0] == booked(20, but=[10])


def cut_to(data, entries):
    alter(data, "DROP TRIGGER no_delete")
    alter(data, "DELETE FROM entry WHERE n > ?", len(entries))
    alter(data, "VACUUM")
    (data / COPY).write_text("".join(canonical(entry) + "\n" for entry in entries))


def test_the_number_of_a_last_row_that_cannot_be_read_is_not_used_again(data):
    lose(data, card(data, 33)[32])
    assert (start(data)[0], missing(data)) == (booked(32), [33])


def test_a_snapshot_that_is_ahead_of_both_copies_warns_and_adds_nothing(data):
    entries = card(data, 33)
    cut_to(data, entries[:20])
    ledger, said = start(data)
    assert said.startswith("Entries lost: Entries after 20 are gone")
    assert (ledger, both_copies(data)[:-1]) == (booked(20), entries[:20])


def test_with_nothing_to_go_on_a_new_record_begins(data):
    data.mkdir()
    (data / FILE_NAME).write_bytes(b"garbage" * 999)
    assert start(data)[1].endswith("A new one begins. What was there is kept as damaged-1.sqlite.")


def test_a_loss_that_is_met_in_play_is_owned_up_to_on_reopening(data):
    with closing(Record(data)) as record:
        book(record, 10)
        record._store.checkpoint()
        entry = next(record.journal.reader.entries(5, 5))
        lose(data, entry)
        spoil(data / LOG, entry)
        with closing(Reader(data / FILE_NAME)) as reader, pytest.raises(Damaged, match="entry 5") as found:
            list(reader.entries())
    ledger, said = start(data, found.value)
    assert (ledger, missing(data)) == (booked(10, but=[5]), [5])
    assert said.count("Entry 5 is missing") == 1 and "mended" not in said


def test_a_long_list_of_gaps_is_cut_short():
    assert which_are_missing([(n, n) for n in range(1, 60, 2)]).endswith(
        "37, 39 and 10 more runs are missing"
    )
