"""Damage to one copy, which loses nothing."""

import errno
import shutil
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from firmware_py.app.please_wait import PleaseWait
from firmware_py.record import second_copy
from firmware_py.record.entry import canonical, hash_of, public
from firmware_py.record.journal import Draft
from firmware_py.record.reader import FILE_NAME, CardFault, Damaged, Reader, RecordError
from firmware_py.record.record import Record
from firmware_py.record.store import Store
from firmware_py.reporting.heartbeat import heartbeat, listening
from tests.firmware_py.test_faults import full_card
from tests.record.cards import (
    BOTH_KEPT,
    COPY,
    LOG,
    alter,
    as_format_1,
    book,
    booked,
    both_copies,
    card,
    kept,
    poke,
    rewrite,
    spoil,
    start,
)


def flip_in(text, bit):
    return lambda path: poke(path, path.read_bytes().index(text) + len(text) - 1, lambda byte: byte ^ bit)


ENDS = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:6000]),
    "zeroed": lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"\0")),
}
ANY_FILE = {
    "garbage": lambda path: path.write_bytes(b"garbage\n" * 999),
    "a zeroed block": lambda path: path.write_bytes(bytes(4096) + path.read_bytes()[4096:]),
    "a changed amount": flip_in(b'{"k7":7', 2),
    "a broken brace": flip_in(b'"k7":7}', 0x80),
}
THE_FILE = ENDS | {
    "a zero at 8192": lambda path: poke(path, 8192, lambda byte: 0),
    "a top bit in the schema": flip_in(b"CREATE TABLE entry (n INTEGER PRIM", 0x80),
    "a schema that still parses": flip_in(b"append-only", 1),
    "the format": lambda path: poke(path, 62, lambda byte: 1),
    "no format": lambda path: poke(path, 63, lambda byte: 0),
    "read-only by its header": lambda path: poke(path, 18, lambda byte: 6),
    "more free pages than there are": lambda path: poke(path, 39, lambda byte: byte + 1),
    "vacuuming": lambda path: poke(path, 55, lambda byte: 1),
    "a bottomless entry": lambda path: alter(path.parent, "REPLACE INTO entry VALUES (9, ?)", "[" * 100_000),
}
DAMAGE = [(FILE_NAME, *each) for each in (ANY_FILE | THE_FILE).items()]
DAMAGE += [(COPY, *each) for each in ANY_FILE.items()]
DAMAGE += [(COPY, "two lines joined", flip_in(b"}\n", 1))]
DAMAGE += [(COPY, "a bottomless line", lambda path: path.write_bytes(b'{"a":' + b"[" * 9999 + b"\n"))]


@pytest.mark.parametrize(("name", "_", "damage"), DAMAGE, ids=[f"{name}: {what}" for name, what, _ in DAMAGE])
def test_either_copy_is_mended_from_the_other_and_the_damaged_one_is_kept(data, name, _, damage):
    entries = card(data, 100)
    damage(data / name)
    damaged = (data / name).read_bytes()
    ledger, said = start(data)
    keepsake = name.replace("record", "damaged-1")
    assert ledger == booked(100)
    assert said.startswith("Record mended:") and "nothing is lost up to entry 100." in said
    assert keepsake in said and kept(data) == BOTH_KEPT
    assert (data / keepsake).read_bytes() == damaged
    assert both_copies(data)[:-1] == entries
    assert start(data) == (booked(100), "")


@pytest.mark.parametrize("name", [FILE_NAME, COPY])
def test_a_deleted_copy_is_made_again(data, name):
    entries = card(data)
    (data / name).unlink()
    ledger, said = start(data)
    assert (ledger, kept(data)) == (booked(40), [each for each in BOTH_KEPT if each[-4:] != name[-4:]])
    assert "nothing is lost up to entry 40." in said
    assert both_copies(data)[:-1] == entries


def test_damage_in_different_places_is_mended_both_ways(data):
    entries = card(data)
    spoil(data / FILE_NAME, entries[4], entries[39])
    spoil(data / COPY, entries[5], entries[0])
    ledger, said = start(data)
    assert ledger == booked(40)
    assert "lost up to entry 40" in said and "damaged-1.sqlite and damaged-1.copy" in said
    assert both_copies(data)[:-1] == entries


def test_the_rows_beyond_a_bad_block_are_read_even_if_they_are_long(data):
    entries = card(data, 6, padding=9000)
    content = (data / FILE_NAME).read_bytes()
    poke(data / FILE_NAME, content.index(b'{"data"') // 4096 * 4096, lambda byte: 0)
    lost = [entry["n"] for entry in entries if not readable_row(data, entry["n"])]
    assert 0 < len(lost) < 6
    spoil(data / COPY, *(entry for entry in entries if entry["n"] not in lost))
    assert start(data)[0] == booked(6)


def readable_row(data, n):
    with closing(Reader(data / FILE_NAME)) as reader:
        try:
            return list(reader.rows(n, n))
        except Damaged:
            return []


@pytest.mark.parametrize("damage", ["a bad byte", "deleted", "the file deleted", "the file emptied"])
def test_an_evening_in_a_damaged_log_is_not_lost(data, damage):
    entries = card(data, unplugged=True)
    match damage:
        case "a bad byte":
            poke(data / LOG, 200, lambda byte: byte ^ 0xFF)
        case "deleted":
            (data / LOG).unlink()
        case "the file deleted":
            (data / FILE_NAME).unlink()
        case "the file emptied":
            (data / FILE_NAME).write_bytes(b"")
    ledger, said = start(data)
    assert said.startswith("Record mended") and "damaged-1." in said
    assert (ledger, both_copies(data)[:-1]) == (booked(40), entries)
    assert (data / "damaged-1.sqlite-wal").exists() or damage == "deleted"


@pytest.mark.parametrize("damage", ENDS)
def test_a_copy_that_has_lost_its_end_is_filled_up(data, damage):
    entries = card(data)
    ENDS[damage](data / COPY)
    assert start(data) == (booked(40), "")
    assert both_copies(data) == entries


def test_the_players_copy_is_not_taken_for_the_whole_entry(data):
    entries = card(data)
    (data / COPY).write_text("".join(canonical(public(entry)) + "\n" for entry in entries))
    spoil(data / FILE_NAME, entries[35])
    assert "Entry 36 is missing" in start(data)[1]


@pytest.mark.parametrize("place", [0, 20, 38])
@pytest.mark.parametrize("name", [FILE_NAME, COPY])
def test_the_chain_tells_which_copy_was_rewritten(data, name, place):
    entries = card(data)
    forged = entries[place] | {"data": {}}
    forged["hash"] = hash_of(forged)
    if name == FILE_NAME:
        rewrite(data, forged)
    else:
        (data / COPY).write_text(
            (data / COPY).read_text().replace(canonical(entries[place]), canonical(forged))
        )
    assert start(data)[0] == booked(40)
    assert both_copies(data)[:-1] == entries


def test_another_record_put_in_its_place_is_never_mixed_with_it(data, tmp_path):
    card(data, 40)
    other = card(tmp_path / "other", 10, padding=1)
    shutil.copy(tmp_path / "other" / FILE_NAME, data)
    assert start(data)[0] == booked(10)
    assert (both_copies(data)[:-1], kept(data)) == (other, BOTH_KEPT)


@pytest.mark.parametrize("source", ["its own", "a longer record's"])
@pytest.mark.parametrize("block", [0, 2, 4])
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_block_of_the_copy_in_the_wrong_place_costs_no_entry(data, tmp_path, source, block, place):
    entries = card(data)
    card(tmp_path / "other", 70, padding=1)
    own = (data / COPY).read_bytes()
    stray = (own if source == "its own" else (tmp_path / "other" / COPY).read_bytes()[8192:])[block * 4096 :]
    (data / COPY).write_bytes(own[: place * 4096] + stray[:4096] + own[(place + 1) * 4096 :])
    assert start(data)[0] == booked(40)
    assert both_copies(data)[:40] == entries and len(both_copies(data)) <= 41


def test_a_backup_put_in_its_place_is_brought_up_to_date(data, tmp_path):
    card(data, 10)
    shutil.copy(data / FILE_NAME, tmp_path)
    card(data, 10)
    shutil.copy(tmp_path / FILE_NAME, data)
    assert start(data)[0] == booked(20)


@pytest.mark.parametrize("short_by", [1, 100, 2000])
def test_what_was_not_yet_copied_at_a_power_cut_is_copied_without_a_word(data, short_by):
    entries = card(data)
    (data / COPY).write_bytes((data / COPY).read_bytes()[:-short_by] + bytes(5000))
    assert start(data) == (booked(40), "")
    assert both_copies(data) == entries


def test_a_copy_that_lacks_its_beginning_is_damaged(data):
    card(data)
    (data / COPY).write_text((data / COPY).read_text().partition("\n")[2])
    assert "Record mended" in start(data)[1]


def test_a_full_card_puts_off_the_copying_until_a_commit_succeeds(data, caplog):
    with closing(Record(data)) as record:
        book(record, 3)
        record.journal.write([Draft("booking", [])])
        with full_card():
            for _ in range(3):
                record.tidy()
        assert [each.getMessage() for each in caplog.records] == [
            "The second copy is behind: The card cannot be used: File too large"
        ]
        book(record, 1)
    assert len(both_copies(data)) == 5 and not kept(data)


def test_a_damaged_entry_is_never_copied(data):
    entries = card(data, 100)
    as_format_1(data)
    spoil(data / FILE_NAME, entries[4])
    assert "Entry 5 is missing" in start(data)[1]


def test_the_number_follows_the_highest_that_is_kept(data):
    card(data)
    for name in ("damaged-9.copy", "damaged-10-old.sqlite", FILE_NAME):
        (data / name).write_bytes(b"garbage")
    assert "damaged-10.sqlite" in start(data)[1]


@pytest.mark.parametrize("format", [16, 27, 99])
def test_a_newer_record_is_not_taken_for_a_damaged_one(data, format):
    card(data)
    alter(data, f"PRAGMA user_version = {format}")
    before = (data / FILE_NAME).read_bytes()
    with pytest.raises(RecordError, match="newer rollbox"):
        Record(data)
    assert ((data / FILE_NAME).read_bytes(), kept(data)) == (before, [])
    Store(data).close()


@pytest.fixture
def unreadable_copy(data, monkeypatch):
    """Returns the entries. The card cannot read the file that holds their second copy."""
    entries, open_path = card(data), Path.open
    bad = (data / COPY).stat().st_ino

    def failing(path, *arguments, **options):
        if path.name == COPY and path.exists() and path.stat().st_ino == bad:
            raise OSError(errno.EIO, "Input/output error")
        return open_path(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", failing)
    return entries


def test_a_copy_that_the_card_cannot_read_is_made_again(data, unreadable_copy):
    assert "Record mended" in start(data)[1]
    assert both_copies(data)[:-1] == unreadable_copy


def test_no_entry_is_given_up_while_the_copy_cannot_be_read(data, unreadable_copy, monkeypatch):
    spoil(data / FILE_NAME, unreadable_copy[35])
    with pytest.raises(CardFault):
        start(data)
    monkeypatch.undo()
    assert start(data)[0] == booked(40)


# Damage that a start does not meet


@pytest.fixture
def long_card(data, monkeypatch):
    monkeypatch.setattr(second_copy, "END_BYTES", 2000)
    return card(data, 200)


@pytest.mark.parametrize("name", [FILE_NAME, COPY])
@pytest.mark.parametrize("place", [0, 57, 130])
def test_comparing_the_copies_whole_finds_what_a_start_does_not(data, long_card, name, place):
    spoil(data / name, long_card[place])
    with closing(Record(data)) as record:
        book(record, 1)
        with pytest.raises(Damaged) as found:
            record.compare_copies()
    assert not kept(data)
    assert start(data, found.value)[0] == booked(201)
    assert both_copies(data)[:200] == long_card


def test_a_start_reads_no_more_of_a_long_record_than_of_a_short_one(tmp_path, monkeypatch):
    def rows_read(count):
        card(tmp_path / str(count), count)
        read, rows = [], Reader.rows
        with monkeypatch.context() as patch:
            patch.setattr(Reader, "rows", lambda *args: (read.append(row) or row for row in rows(*args)))
            start(tmp_path / str(count))
        return len(read)

    monkeypatch.setattr(second_copy, "END_BYTES", 2000)
    assert rows_read(600) < rows_read(120) + 32


def test_long_work_keeps_up_a_heartbeat(data):
    card(data, 100)
    (data / FILE_NAME).unlink()
    beats = []
    with listening(beats.append):
        Record(data).close()
    assert len(beats) >= 300


def test_long_work_feeds_the_watchdog_and_says_to_wait():
    now, fed, shown = 0.0, [], []
    work = PleaseWait(
        SimpleNamespace(show=lambda bands, at: shown.append(at)), lambda: now, lambda: fed.append(now)
    )
    with work.if_slow():
        for now in range(7):  # noqa: B007
            heartbeat()
    assert (fed, shown, work.shown) == ([2, 4, 6], [2], True)
