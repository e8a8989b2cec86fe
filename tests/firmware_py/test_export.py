import csv
import gc
import io
import json
import random
import re
import sqlite3
import tracemalloc
from contextlib import closing
from itertools import pairwise
from pathlib import Path

import pytest

from firmware_py.cli import main
from firmware_py.export.formats import checker, pieces
from firmware_py.record.entry import NO_HASH, canonical, digest_of, hash_of
from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.record.store import Store
from firmware_py.reporting.errors import UserError
from firmware_py.reporting.heartbeat import listening
from firmware_py.verify import verify_file
from tests.wander import CROWDED_TABLE, next_key

FORMATS = ("jsonl", "csv", "text", "html")
ROLL = " 1 7 2 0 0 ROLL"
END = " # 0 6 PUSH"


def exported(data, format, evening=None, *, gm=False):
    with closing(Reader(data / FILE_NAME)) as reader:
        return b"".join(pieces(reader, format, evening, gm=gm)).decode()


def table_of(*names):
    return "".join(f"[[character]]\nname = {json.dumps(n)}\nseat = {s}\n" for s, n in enumerate(names, 1))


def played_at_random(sit, game, rolls):
    """It keeps out of the box's own menu, and so to one game and one campaign."""
    seat, chance = sit(table=f'game = "{game}"\n{CROWDED_TABLE}'), random.Random(game)
    for presses in range(1, 500 * rolls):
        seat.press("* *" if seat.screen.startswith("Evening and setup\n") else next_key(seat.page, chance))
        if presses % 50 == 0 and len(seat.facts("throw")) >= rolls:
            return seat
    pytest.fail(f"too few rolls, ending at:\n{seat.screen}")


def record_of(folder, entries):
    """They are chained afresh, as a careful forger would."""
    for before, entry in pairwise([{"hash": NO_HASH}, *entries]):
        entry["previous"] = before["hash"]
        entry |= {"sealed": digest_of(entry["private"])} if "private" in entry else {}
        entry["hash"] = hash_of(entry)
    with closing(Store(folder)) as store:
        store.open()
        store.open_for_writing()
        store.append(entries, {})
    return folder


def test_the_gms_jsonl_is_the_entries_as_stored(sit, capsysbinary):
    seat = sit(table=table_of("Zoë")).press(ROLL + END)
    assert main(["export", "--gm", "--data", str(seat.data)]) == 0
    with closing(sqlite3.connect(seat.data / FILE_NAME)) as db:
        stored = [body for (body,) in db.execute("SELECT body FROM entry ORDER BY n")]
    assert capsysbinary.readouterr().out.decode().splitlines() == stored


def test_the_players_jsonl_lacks_only_the_private_parts_and_verifies_alike(sit, tmp_path, capsysbinary):
    seat = sit(table=table_of("Zoë")).press(ROLL + END)
    assert main(["export", "--data", str(seat.data)]) == 0
    (path := tmp_path / "record.jsonl").write_bytes(capsysbinary.readouterr().out)
    entries = seat.entries
    assert [entry.pop("private") for entry in entries if "sealed" in entry]
    assert list(map(json.loads, path.read_text().splitlines())) == entries
    assert verify_file(path) == verify_file(seat.data)


def test_text_is_the_paper(sit):
    seat = sit().press("1 1 0 9 9 ROLL PUSH # 9 3 PUSH 1 1 0 9 9 ROLL # 9 3 PUSH" + END)
    seat.rig.finish_printing()
    paper = "".join(f"{line.text}\n" for line in seat.rig.printer.paper if line.text)
    assert exported(seat.data, "text") == paper.replace("\n#", "\n\n#")


def test_a_reprint_does_not_show_a_roll_twice(sit):
    text = exported(sit().press(ROLL + " # 0 2 ROLL").data, "text")
    assert text.count("#0002  CHECK") == 1
    assert "(copy of #0002 to #000" in text


def test_each_evening_is_exported_alone_and_verifies(sit, tmp_path):
    seat = sit().press(ROLL + END + ROLL * 3).restart().press(END + ROLL + END)
    parts = [exported(seat.data, "jsonl", number) for number in "123"]
    assert "".join(parts) == exported(seat.data, "jsonl")
    for number, part in enumerate(parts, 1):
        assert {json.loads(line)["evening"] for line in part.splitlines()} == {number}
        (tmp_path / "part").write_text(part)
        assert verify_file(tmp_path / "part").sound


def test_last_is_the_last_evening_with_a_roll(sit):
    seat = sit()
    with pytest.raises(UserError, match="nothing has been rolled"):
        exported(seat.data, "text", "last")
    seat.press(ROLL + END + ROLL + END).restart().press(END).restart()
    assert seat.entries[-1]["evening"] == 4
    assert exported(seat.data, "jsonl", "last") == exported(seat.data, "jsonl", "2")


@pytest.mark.parametrize(
    "evening", ["0", "3", "-1", "", "first", "²", "1.0", "9" * 5000], ids=lambda e: e[:5]
)
def test_an_evening_that_is_not_there(sit, capsys, evening):
    seat = sit().press(END + ROLL)
    assert main(["export", "--data", str(seat.data), "--format", "html", f"--evening={evening}"]) == 1
    out, error = capsys.readouterr()
    assert not out
    assert "from 1 to 2" in error


def test_csv_has_a_row_for_each_entry(sit):
    seat = sit(table=table_of('Zoë "Z", Jr')).press("# 0 1 0 0 7 ROLL" + ROLL)
    text = exported(seat.data, "csv")
    assert text.startswith("\ufeffn,")
    rows = list(csv.DictReader(io.StringIO(text[1:])))
    assert [row["hash"] for row in rows] == [entry["hash"] for entry in seat.entries]
    [throw] = (row for row in rows if row["kind"] == "throw")
    assert json.loads(throw["faces"]) == seat.entries[int(throw["n"]) - 1]["faces"]
    assert (throw["sides"], throw["source"], throw["cut"]) == ("10", "box", "cut 007")
    assert throw["key"].removeprefix("key ") in seat.paper
    assert 'Zoë "Z", Jr' in throw["text"]


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-2+3", "@SUM(A1)", 'x;=1+1;"=2', 'x",=1+1', "\uff1d1+1"])
@pytest.mark.parametrize("delimiter", ",;")
def test_a_name_is_never_a_formula(sit, name, delimiter):
    seat = sit(1, 9, table=table_of(name, "Bo")).press("# 1 1 5 0 2 5 0 ROLL GIVE" + END)
    text = exported(seat.data, "csv")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@\uff1d"))]
    assert any(name in row[5].replace("'", "") for row in csv.reader(io.StringIO(text)))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("evening", [None, "2"])
def test_progress_rises_evenly_to_the_end(sit, format, evening):
    seat, shares = sit().press((ROLL + END) * 3), []
    with closing(Reader(seat.data / FILE_NAME)) as reader, listening(shares.append):
        assert b"".join(pieces(reader, format, evening))
    shares = [share for share in shares if share is not None]
    assert len(shares) > 3
    assert shares == [step / len(shares) for step in range(1, len(shares) + 1)]


def test_the_checker_that_is_shipped_is_the_manuals():
    assert checker() == (Path(__file__).parents[2] / "docs/check.html").read_bytes()


def test_an_empty_record(tmp_path):
    record_of(tmp_path, [])
    assert exported(tmp_path, "jsonl") == exported(tmp_path, "text") == ""
    assert len(exported(tmp_path, "csv").splitlines()) == 1
    assert "The record is empty" in exported(tmp_path, "html")
    assert verify_file(tmp_path) == (True, "The record is empty.")


@pytest.mark.parametrize("format", FORMATS[1:])
def test_a_tampered_record_is_harmless(sit, tmp_path, format):
    [opening] = sit().entries
    codes = record_of(tmp_path / "codes", [{**opening, "lines": [["plain", "a\x1b[2J\ud800\nb"]]}])
    assert re.search(r"a \[2J +b", exported(codes, format))
    shapeless = record_of(tmp_path / "shapeless", [{**opening, "lines": [['"><script>', "x"]]}])
    with pytest.raises(UserError, match="rollbox verify"):
        exported(shapeless, format)


@pytest.mark.parametrize("format", FORMATS)
def test_memory_does_not_grow_with_the_record(sit, tmp_path, format):
    opening, *play = sit().press("1 1 0 9 9 ROLL PUSH").entries

    def peak(plays):
        entries = [opening, *(entry | {"slip": n, "play": n} for n in range(1, plays) for entry in play)]
        data = record_of(tmp_path / str(plays), [{**entry, "n": n} for n, entry in enumerate(entries, 1)])
        with closing(Reader(data / FILE_NAME)) as reader, (data / "out").open("wb") as out:
            gc.collect()  # It empties Python's free lists, which would otherwise hide some of one peak.
            tracemalloc.start()
            try:
                out.writelines(pieces(reader, format, "last"))
                return tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()

    small = peak(200)
    assert peak(600) < small + 40 * len(canonical(play))
