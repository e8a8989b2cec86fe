import copy
import json
import random
import re
import shutil
import sqlite3
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware_py.cli import main
from firmware_py.dice import dealer, scheme
from firmware_py.record.entry import canonical, hash_of, public
from firmware_py.record.gaps import Bridge
from firmware_py.record.reader import FILE_NAME, RecordError
from firmware_py.record.snapshot import Snapshot
from firmware_py.verify import verify_file
from firmware_py.verify.jsonl import MAX_ENTRY
from tests.firmware_py.test_export import exported
from tests.seat import Seat

ROLL = " 1 7 2 0 0 ROLL"
NAMES = ("Zoë", "7 7 7", "A: 1 2", "W" * 40)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Two evenings, the first closed, with a Push, a cut, real dice, a void and a restart."""
    folder = tmp_path_factory.mktemp("played")
    table = folder / "table.toml"
    characters = (f'[[character]]\nname = "{name}"\nseat = {seat}\n' for seat, name in enumerate(NAMES, 1))
    table.write_text("".join(characters), encoding="utf-8")
    seat = Seat(folder / "data", table=table, entropy=random.Random(2).randbytes)
    seat.press("1 1 0 9 9 ROLL PUSH # 0 1 4 2 ROLL 2 7 9 0 0 ROLL 3 7 2 0 0 ROLL 4 7 2 0 0 ROLL")
    seat.press("# 0 3 5 ROLL 5 7 1 0 0 ROLL 3 4 ROLL # 9 3 PUSH").restart()
    seat.press(ROLL + " # 0 6 PUSH" + ROLL * 8)
    entries = seat.entries
    seat.close()
    return entries, (seat.data / FILE_NAME).read_bytes()


@pytest.fixture
def entries(played):
    return copy.deepcopy(played[0])


@pytest.fixture
def record(played, tmp_path):
    path = tmp_path / FILE_NAME
    path.write_bytes(played[1])
    return path


@pytest.fixture
def verify(tmp_path):
    def run(content):
        text = content if isinstance(content, str | bytes) else "".join(json.dumps(e) + "\n" for e in content)
        (tmp_path / "export").write_bytes(text if isinstance(text, bytes) else text.encode())
        return verify_file(tmp_path / "export")

    return run


def nth(entries, kind, place=0):
    return [entry for entry in entries if entry["kind"] == kind][place]


def made_good(entries):
    """As a careful forger would: the numbers and the hashes, those on printed lines included."""
    previous, slip = entries[0]["previous"], 0
    for n, entry in enumerate(entries, 1):
        slip = n if entry["slip"] == entry["n"] else slip
        for place, (_, text) in enumerate(entry["lines"]):
            if text.endswith("last hash:"):
                texts = (f"Entries {n - 1}, last hash:", previous[:32], previous[32:])
                entry["lines"][place : place + 3] = [["plain", each] for each in texts]
        entry.update(n=n, slip=slip, previous=previous)
        entry["hash"] = previous = hash_of(entry)
    return entries


def assert_bad(verdict, n, words=""):
    assert not verdict.sound
    assert verdict.report.startswith(f"entry {n}: ")
    assert words in verdict.report


def alter(record, statement, *values):
    with closing(sqlite3.connect(record)) as db, db:
        db.executescript("DROP TRIGGER IF EXISTS no_update; DROP TRIGGER IF EXISTS no_delete")
        db.execute(statement, values)


def test_a_sound_record_is_counted(record, entries, verify):
    verdict = verify_file(record)
    assert verdict.sound
    dice = sum(len(entry["faces"]) for entry in entries if "key" in entry)
    assert {
        f"Checked: {dice} of the box's dice, each against its key.",
        "Not proved: the rolls of real dice, which have no key.",
        "Rolls: 14",
        "Rolls of real dice: 1",
        "Rolls with no cut by players: 10",
        "Voids: 1",
        "Restarts: 1",
    } <= set(verdict.report.splitlines())
    assert verify_file(record.parent) == verify(record.read_bytes()) == verify(entries) == verdict


def test_it_leads_with_the_latest_closing_slip_as_printed(entries, verify):
    printed = [" ".join(text.split()) for _, text in nth(entries, "closing")["lines"] if text]
    headline, _, *told = verify(entries).report.splitlines()
    assert headline.startswith("Sound") and not any(map(str.isdigit, headline))
    assert told[:3] == [printed[0], printed[-3], printed[-2] + printed[-1]]


def test_it_says_where_a_file_stops(entries, verify):
    end = nth(entries, "closing")["n"]
    closed, unclosed = verify(entries[:end]).report, verify(entries[: end - 1]).report
    assert f"stops after slip #{end:04d}, in evening 1. If the paper has later slips" in closed
    assert "no closing slip" not in closed
    assert "no closing slip" in unclosed and not re.search("[0-9a-f]{64}", unclosed)


def test_a_bad_entry_is_named_by_its_slip_and_evening(entries, verify):
    for place, entry in enumerate(entries):
        changed = [*entries[:place], entry | {"data": {"forged": 1}}, *entries[place + 1 :]]
        assert_bad(
            verify(changed), entry["n"], f"on slip #{entry['slip']:04d}, in evening {entry['evening']}."
        )
    assert_bad(verify(entries[:3] + entries[4:]), 4, f"after slip #{entries[2]['slip']:04d}, in evening 1.")


def test_the_players_copy_has_the_same_verdict(entries, verify):
    assert verify(map(public, entries)) == verify(entries)


@pytest.mark.parametrize("private", [{"salt": "", "ledger": {}}, None, []])
def test_a_private_part_cannot_be_changed_or_added(entries, verify, private):
    for has_one in True, False:
        forged = copy.deepcopy(entries)
        entry = next(entry for entry in forged if ("private" in entry) == has_one)
        entry["private"] = private
        assert_bad(verify(forged), entry["n"], "changed")


def test_the_command_exits_with_0_or_1(record, capsys):
    assert main(["verify", "--data", str(record.parent)]) == 0
    alter(record, "DELETE FROM entry WHERE n = 12")
    capsys.readouterr()
    assert main(["verify", str(record)]) == 1
    assert capsys.readouterr().out.startswith("entry 12: ")
    assert main(["verify", str(record.with_name("absent"))]) == 1


def test_beside_a_running_box_with_given_dice(sit):
    seat = sit(3, 6, 2, 1, 1, 1).press("1 7 2 1 5 ROLL")
    assert "Rolls of real dice: 1" in verify_file(seat.data).report
    assert "Rolls of real dice: 2" in verify_file(seat.press("PUSH" + ROLL).data).report


def test_a_spent_chain_is_followed_and_counted(sit, monkeypatch):
    monkeypatch.setattr(scheme, "CHAIN_LENGTH", dealer.RESERVE + 3)
    assert "Spent chains: 1" in verify_file(sit().press("# 0 1 5 ROLL" + ROLL * 5).data).report


def test_the_report_stays_short(sit):
    report = verify_file(sit().press((ROLL + " # 0 6 PUSH") * 13).data).report
    assert "CLOSING evening 13" in report and "Evening 4:" in report
    assert "Evening 3:" not in report
    assert "3 earlier" in report


RESPELLINGS = {
    "pretty": lambda entries: "\n".join(json.dumps(e, indent=2) for e in entries),
    "key order": lambda entries: "\n".join(json.dumps(dict(reversed(e.items()))) for e in entries),
    "unescaped": lambda entries: "\n".join(json.dumps(e, ensure_ascii=False) for e in entries),
    "escaped": lambda entries: "\n".join(map(canonical, entries)).replace("kind", "k\\u0069nd"),
    "windows": lambda entries: "\ufeff" + "\r\n\r\n".join(map(canonical, entries)) + "\r\n",
    "one line": lambda entries: "".join(map(canonical, entries)),
    "wide": lambda entries: (" " * 70_000).join(json.dumps(e, indent=900) for e in entries),
    "7.0": lambda entries: "\n".join(json.dumps(json.loads(canonical(e), parse_int=float)) for e in entries),
}


@pytest.mark.parametrize("respell", RESPELLINGS.values(), ids=RESPELLINGS)
def test_json_is_read_by_value(entries, verify, respell):
    assert verify(respell(entries)) == verify(entries)


def test_a_doubled_key_is_refused(entries, verify):
    text = "\n".join(map(canonical, entries)).replace('"faces":', '"faces":[10],"faces":', 1)
    assert_bad(verify(text), nth(entries, "throw")["n"], "twice")


def test_one_evening_verifies_alone_and_says_so(entries, verify):
    second = [entry for entry in entries if entry["evening"] == 2]
    verdict = verify(second)
    assert verdict.sound
    assert f"partial: it starts at slip #{second[0]['n']:04d}" in verdict.report
    assert_bad(verify(second[1:]), second[0]["n"], "missing")
    restart = nth(entries, "opening", 1)["n"]
    assert_bad(verify(entries[restart - 1 :]), restart - 1, "does not open an evening")


def test_a_changed_face(entries, verify):
    throw = nth(entries, "throw", 2)
    was = throw["faces"][0]
    throw["faces"][0] = now = was % 10 + 1
    assert_bad(verify(entries), throw["n"], "hash")
    throw["lines"][-2][1] = throw["lines"][-2][1].replace(str(was), str(now), 1)
    assert_bad(verify(made_good(entries)), throw["n"], "not those that its key gives")


def test_a_changed_choice(entries, verify):
    choice = next(entry for entry in entries if "PUSH" in canonical(entry["lines"]))
    choice["lines"] = json.loads(canonical(choice["lines"]).replace("PUSH", "GIVE"))
    assert_bad(verify(entries), choice["n"], "hash")
    choice["hash"] = hash_of(choice)
    assert_bad(verify(entries), choice["n"] + 1, "hash of the entry before")


def test_a_rehashed_choice_shows_only_against_the_closing_slip(entries, verify):
    on_paper = nth(entries, "closing")["previous"]
    entries[3]["data"]["forged"] = True
    verdict = verify(made_good(entries))
    assert verdict.sound
    assert on_paper not in verdict.report


def test_any_dropped_entry_but_the_last(entries, verify):
    for place in range(len(entries) - 1):
        assert_bad(verify(entries[:place] + entries[place + 1 :]), place + 1, "missing")


def test_any_two_neighbours_swapped_and_any_entry_repeated(entries, verify):
    for place in range(len(entries) - 1):
        before, (one, other, *after) = entries[:place], entries[place:]
        assert not verify([*before, other, one, *after]).sound
        assert_bad(verify([*before, one, one, other, *after]), place + 2)


def relabel(throw):
    del throw["key"], throw["position"], throw["cut"]
    throw["typed"], throw["lines"][-1][1] = "real", "(real dice, typed in)"


def test_a_keyed_roll_relabelled_as_typed(entries, verify):
    relabel(nth(entries, "throw", 1))
    assert_bad(verify(made_good(entries)), nth(entries, "throw", 2)["n"], "key 3 where key 2 is due")


def test_the_evenings_last_roll_relabelled_shows_in_the_tally(entries, verify):
    relabel(nth(entries, "throw", 5))
    assert_bad(verify(made_good(entries)), nth(entries, "closing")["n"], "tally")


def test_a_roll_dropped_with_hashes_made_good(entries, verify):
    play = nth(entries, "throw", 1)["play"]
    entries = made_good([entry for entry in entries if entry.get("play") != play])
    assert_bad(verify(entries), nth(entries, "throw", 1)["n"], "a roll is missing")


def set_line(entry, place, text):
    entry["lines"][place][1] = text


FORGERIES = {
    "another key": ("throw", 1, lambda e: e.update(key="0" * 32), "lead back"),
    "another cut": ("throw", 1, lambda e: e.update(cut="43"), "cut in force"),
    "a cut that a restart cleared": ("throw", 5, lambda e: e.update(cut="42"), "cut in force"),
    "printed dice": ("throw", 2, lambda e: set_line(e, -2, "10  10  [10]"), "printed dice"),
    "an unseen mark in the dice": (
        "throw",
        2,
        lambda e: set_line(e, -2, "\ufeff" + e["lines"][-2][1]),
        "printed dice",
    ),
    "another die named": (
        "throw",
        2,
        lambda e: set_line(e, -2, e["lines"][-2][1][:-1] + "2"),
        "printed dice",
    ),
    "a die left off": ("throw", 2, lambda e: set_line(e, -2, str(e["faces"][0])), "printed dice"),
    "more printed dice": ("throw", 2, lambda e: e["lines"].insert(-1, ["plain", "10"]), "printed dice"),
    "printed key": (
        "throw",
        2,
        lambda e: set_line(e, -1, scheme.key_line(3, bytes(16))),
        "last printed line",
    ),
    "keyed and typed": ("throw", 2, lambda e: e.update(typed="real"), "both"),
    "typed and unmarked": ("throw", 4, lambda e: e["lines"].pop(), "typed in"),
    "typed out of range": ("throw", 4, lambda e: e.update(faces=[3, 11]), "a d10 lacks"),
    "typed and misprinted": ("throw", 4, lambda e: e.update(faces=[3, 5]), "printed dice"),
    "a die with no fair bytes": ("throw", 0, lambda e: e.update(sides=257), "sides"),
    "a throw by another name": ("throw", 0, lambda e: e.update(kind="check"), "not a throw"),
    "printed cut": ("cut", 0, lambda e: e["data"].update(cut="43"), "printed cut"),
    "commitment": ("opening", 1, lambda e: e["data"].update(commitment="0" * 32), "key 0"),
    "a hidden restart": ("opening", 1, lambda e: e["data"].update(cause="spent"), "cause"),
    "a restart as an evening": ("opening", 1, lambda e: e["data"].update(cause="evening"), "closing"),
    "false for 0": (
        "closing",
        0,
        lambda e: e["data"]["tally"].update({"10": [n or False for n in e["data"]["tally"]["10"]]}),
        "tally",
    ),
    "another evening": ("throw", 2, lambda e: e.update(evening=2), "evening 1"),
}


@pytest.mark.parametrize(("kind", "place", "forge", "words"), FORGERIES.values(), ids=FORGERIES)
def test_forgeries_with_hashes_made_good(entries, verify, kind, place, forge, words):
    forge(entry := nth(entries, kind, place))
    assert_bad(verify(made_good(entries)), entry["n"], words)


def test_a_printed_hash_must_be_the_true_one(entries, verify):
    end = nth(entries, "closing")
    set_line(end, -1, "0" * 32)
    end["hash"] = hash_of(end)
    assert_bad(verify(entries), end["n"], "another count or hash")


def with_gaps(entries, *lost):
    """As the box leaves a record that has lost these numbers from both its copies."""
    left = ({"n": entry["n"], "kind": "missing"} if entry["n"] in lost else entry for entry in entries)
    whole = list(Bridge().over(left))
    return json.loads(canonical(whole))


def test_a_record_that_owns_up_to_a_gap_is_incomplete_and_never_sound(entries, verify):
    verdict = verify(with_gaps(entries, 12, 13, 14, 20))
    assert not verdict.sound
    assert verdict.report.startswith("Incomplete: entries 12 to 14, 20 are missing. The rest is sound.\n")
    assert "Not proved: what came before a gap" in verdict.report


def test_any_one_entry_may_be_missing(entries, verify):
    for n in range(1, len(entries) + 1):
        assert verify(with_gaps(entries, n)).report.startswith(f"Incomplete: entry {n} is missing.")


def test_a_gap_may_take_the_end_of_one_evening_and_the_start_of_the_next(entries, verify):
    end = nth(entries, "closing")["n"]
    assert verify(with_gaps(entries, *range(end - 2, end + 5))).report.startswith("Incomplete")


def test_an_evening_that_has_lost_its_opening_verifies_alone(entries, verify):
    start = nth(entries, "closing")["n"] + 1
    verdict = verify([entry for entry in with_gaps(entries, start) if entry["evening"] == 2])
    assert verdict.report.startswith(f"Incomplete: entry {start} is missing.")


def test_a_stand_in_slipped_over_a_bad_roll_is_a_flaw_though_every_later_hash_matches(entries, verify):
    n = nth(entries, "throw", 2)["n"]
    verdict = verify(with_gaps(entries, n)[:-1])
    assert_bad(verdict, n, "no later entry here owns up")


def test_a_gap_cannot_be_widened_or_another_added(entries, verify):
    owning = with_gaps(entries, 12)[-1]
    assert_bad(verify([*with_gaps(entries, 12, 13)[:-1], owning]), 12, "owns up")
    assert_bad(verify([*with_gaps(entries, 12, 20)[:-1], owning]), 20, "owns up")


def test_what_comes_before_a_gap_cannot_be_rewritten_afterwards(entries, verify):
    gapped = with_gaps(entries, 12)
    gapped[3]["data"]["forged"] = True
    made_good(gapped[:12])
    assert_bad(verify(gapped), 12, "owns up")


def test_a_stand_in_cannot_book_anything(entries, verify):
    gapped = with_gaps(entries, 12)
    gapped[11]["ledger"] = {"rustbelt": {}}
    gapped[11]["hash"] = hash_of(gapped[11])
    assert_bad(verify(gapped), 12, "stand-in")


@pytest.mark.parametrize(("place", "words"), [(2, "not those that its key gives"), (3, "lead back")])
def test_the_rolls_after_a_gap_are_still_checked(entries, verify, place, words):
    lost, forged = nth(entries, "throw", 1), nth(entries, "throw", place)
    forged["key"] = "0" * 32
    forged["hash"] = hash_of(forged)
    assert_bad(verify(with_gaps(entries, lost["n"])), forged["n"], words)


def test_the_evening_after_a_gap_is_checked_in_full(entries, verify):
    relabel(nth(entries, "throw", 6))
    assert_bad(verify(with_gaps(made_good(entries), 12)), nth(entries, "throw", 7)["n"], "key 1 is due")


def test_an_evening_cannot_go_back_over_a_gap(entries, verify):
    n = nth(entries, "throw", 8)["n"]
    gapped = with_gaps(entries, n)
    gapped[n]["evening"] = 1
    gapped[n]["hash"] = hash_of(gapped[n])
    assert_bad(verify(gapped), n + 1, "evening 2")


JUNK = {
    "empty": b"",
    "blank": b"\n\n",
    "csv": b"n,evening\r\n1,1\r\n",
    "binary": bytes(range(256)),
    "utf-16": '{"n": 1}'.encode("utf-16"),
    "array": b"[{}]",
    "no fields": b"{}",
    "true for 1": b'{"n": true}',
    "cut short": b'{"n": 1, "da',
    "deep": b'{"n":1,"a":' + b"[" * 100_000 + b"]" * 100_000 + b"}",
    "huge line": b'{"n": 1, "a": "' + b"x" * MAX_ENTRY + b'"}',
    "huge number": b'{"n": ' + b"9" * 10_000 + b"}",
    "infinite": b'{"n": 1e999}',
    "half a character": b'{"n": 1, "kind": "\\ud800"}',
    "only a header": b"SQLite format 3\0" + b"\xff" * 5000,
}


@pytest.mark.parametrize("content", JUNK.values(), ids=JUNK)
def test_junk_is_a_bad_first_entry(verify, content):
    assert_bad(verify(content), 1)


def places(value):
    if isinstance(value, dict | list):
        for name in value if isinstance(value, dict) else range(len(value)):
            yield value, name
            yield from places(value[name])


@given(st.data(), st.sampled_from([None, True, -1, 0, 2**70, 1.5, "", "é\x1b", [], [[]], {}, [{}], ...]))
def test_any_value_anywhere_gets_a_verdict(played, tmp_path_factory, data, value):
    entries = copy.deepcopy(played[0])
    checked = [entry for entry in entries if entry["kind"] in ("opening", "cut", "throw", "closing")]
    entry = data.draw(st.sampled_from(checked))
    n, (owner, name) = entry["n"], data.draw(st.sampled_from(list(places(entry))))
    if value is ...:
        del owner[name]
    else:
        owner[name] = value
    entry["hash"] = hash_of(entry)
    path = tmp_path_factory.getbasetemp() / "any.jsonl"
    path.write_text("\n".join(map(canonical, entries)))
    verdict = verify_file(path)
    assert verdict.sound == (entries == played[0]) or verdict.report.startswith(f"entry {n}: ")
    assert verdict.report.isascii()


@pytest.mark.parametrize("body", ["{", "[]", b"\xff", "[" * 100_000], ids=["cut", "list", "bytes", "deep"])
def test_an_unreadable_row_is_named(record, body):
    alter(record, "UPDATE entry SET body = ? WHERE n = 9", body)
    assert_bad(verify_file(record), 9)


def test_a_damaged_page_is_blamed_on_an_entry_that_is_on_it(record, entries):
    content = bytearray(record.read_bytes())
    start = content.index(canonical(entries[24]).encode()) // 4096 * 4096
    lost = min(e["n"] for e in entries if canonical(e).encode() in content[start : start + 4096])
    content[start : start + 4096] = bytes(4096)
    record.write_bytes(content)
    verdict = verify_file(record)
    assert not verdict.sound
    assert verdict.report.startswith((f"entry {lost}: ", f"entry {lost - 1}: "))


def test_the_snapshot_shows_a_lost_or_rewritten_end(record, entries):
    with closing(sqlite3.connect(record)) as db:
        seen = Snapshot.load(db.execute("SELECT body FROM note WHERE name = 'snapshot'").fetchone()[0]).n
    entries[3]["data"]["forged"] = True
    for entry in made_good(entries):
        alter(record, "UPDATE entry SET body = ? WHERE n = ?", canonical(entry), entry["n"])
    assert_bad(verify_file(record), seen, "snapshot")
    alter(record, "DELETE FROM entry WHERE n >= 20")
    assert_bad(verify_file(record), 20, f"seen {seen} entries")


def test_a_newer_record_is_not_called_bad(record):
    alter(record, "PRAGMA user_version = 99")
    with pytest.raises(RecordError, match="newer rollbox"):
        verify_file(record)


def test_memory_does_not_grow_with_the_export(entries, tmp_path):
    def peak(count):
        path = tmp_path / "long.jsonl"
        long = made_good([entries[0], *(dict(nth(entries, "check"), slip=1) for _ in range(count))])
        path.write_text("\n".join(map(canonical, long)))
        tracemalloc.start()
        try:
            assert verify_file(path).sound
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(4000) < 1.2 * peak(1000)


def test_mixed_dice_verify_with_their_marks_and_no_face_may_change(sit, verify):
    seat = sit(table='game = "dice"\nrolls = { mixed = "3d%dl1+4dF-9d6ro<=3kh2+9d2!" }')
    entries = seat.press("1 1 ROLL # 0 6 PUSH").entries
    assert set("[(+>") <= set(seat.paper)
    assert verify(entries).sound
    for place in range(4):
        forged = copy.deepcopy(entries)
        entry = nth(forged, "throw", place)
        set_line(entry, -2, f"{entry['lines'][-2][1]} +(1)")
        assert_bad(verify(made_good(forged)), entry["n"], "printed dice")


def test_a_keyed_throw_names_its_die_however_full_its_row_is(sit, verify):
    rolls = ", ".join(f'r{count} = "{count}d6"' for count in range(13, 18))
    seat = sit(table=f'game = "dice"\nrolls = {{ {rolls} }}').press(
        " ".join(f"1 {n} ROLL" for n in range(1, 6))
    )
    rows = [entry["lines"][-2][1].split() for entry in seat.entries if entry["kind"] == "throw"]
    assert [row[-1] for row in rows] == ["d6"] * 5 and ["d6"] in rows
    assert verify(seat.entries).sound


@pytest.fixture
def upgraded(sit, tmp_path):
    """The players' copy of a format 3 campaign that has since been converted."""
    (tmp_path / "box0").mkdir()
    shutil.copy(Path(__file__).parents[1] / "records/planted-3.sqlite", tmp_path / "box0" / FILE_NAME)
    box = sit().press("1 1 0 9 9 ROLL PUSH # 0 6 PUSH")
    return [json.loads(line) for line in exported(box.data, "jsonl").splitlines()]


def test_what_is_left_of_an_older_entry_is_checked_by_the_opening_that_converted_it(upgraded, verify):
    assert verify(upgraded).report.startswith("Sound: every entry")
    booking = next(each for each in upgraded if each["kind"] == "booking" and "withheld" in each)
    booking["lines"][-1][1] = "Kitt took nothing"
    conversion = next(each for each in upgraded if "vouches" in each["data"])
    assert_bad(verify(upgraded), conversion["n"], "parts left out was changed")


def test_without_that_opening_it_is_only_partial(upgraded, verify):
    older = upgraded[: next(at for at, each in enumerate(upgraded) if "vouches" in each["data"])]
    assert re.match(r"Sound, but partial: \d+ entries have parts left out", verify(older).report)


def test_a_later_entry_cannot_claim_to_have_parts_left_out(upgraded, verify):
    choice = [each for each in upgraded if each["kind"] == "choice"][-1]
    choice["withheld"] = True
    assert_bad(verify(upgraded), choice["n"], "only an entry of an earlier release may")
