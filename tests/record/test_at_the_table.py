"""Damage as the players and the owner meet it: through keys, paper and commands."""

import errno
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from firmware_py.app.backlight import BLANK_SECONDS
from firmware_py.cli import main
from firmware_py.record import second_copy
from firmware_py.record.reader import FILE_NAME, Reader
from firmware_py.state_files.pair import FilePair
from firmware_py.verify import verify_file
from tests.campaign.table import price
from tests.record.cards import BOTH_KEPT, COPY, LOG, alter, both_copies, kept, lose, poke, spoil
from tests.seat import Seat
from tests.sheets import group_of

CHECK = "1 1 0 9 9 ROLL"
KITT = '[[character]]\nname = "Kitt"\nseat = 1\nattributes = { tough = 4 }\n'
SHEET = "# 8 3 1 ROLL"


def words(paper):
    return " ".join(paper.split())


def stopped(box):
    """Its entries."""
    box.rig.finish_printing()
    entries = box.entries
    box.close()
    return entries


def test_a_mend_is_printed_and_the_open_question_comes_back(sit):
    box = sit(1, 1).press(f"{CHECK} PUSH 1 ROLL")
    screen = box.screen
    stopped(box)
    (box.data / FILE_NAME).write_bytes(b"garbage" * 999)
    assert box.restart().screen == screen
    assert "RECORD MENDED The record was damaged." in words(box.slip)
    assert "A new record" not in box.paper
    assert price(box.press("PUSH")) == 194
    assert verify_file(box.data).sound


@pytest.mark.parametrize("name", [FILE_NAME, COPY])
def test_every_sheet_and_secret_list_outlives_either_file_with_no_table_file_to_help(sit, name):
    box = sit(table=f'troubles = ["A leak"]\n{KITT}').press(f"{CHECK} PUSH")
    ledger = box.campaign.table.stored
    stopped(box)
    (box.data / name).unlink()
    assert box.restart(table=None).campaign.table.stored == ledger
    assert "A leak" in str(ledger) and (box.data / name).exists()


def test_a_full_card_during_a_switch_adds_nothing_to_either_record(sit, monkeypatch):
    def no_room(memory, value):
        raise OSError(errno.ENOSPC, "No space left on device")

    box = sit(table='campaign = "Long"').press(f"{CHECK} PUSH" + " 1 ROLL PUSH" * 6)
    shelf = box.box.campaigns.shelf
    box.box.campaigns.switch(shelf.add("Short"))
    short, entries = box.folder, box.press(f"* {CHECK} PUSH").entries
    with monkeypatch.context() as patch:
        patch.setattr(FilePair, "save", no_room)
        assert "No space left" in box.press("# 0 0 2 1").screen
        box.rig.advance(60)
    paper = box.paper + box.restart().paper
    assert (box.folder, box.entries[:-1]) == (short, entries)
    assert box.entries[-1]["kind"] == "opening" and "printed" not in paper
    assert verify_file(short).sound and verify_file(shelf.folder(1)).sound


def test_marks_that_are_ahead_of_both_copies_warn_on_paper_and_add_nothing(sit, tmp_path):
    box = sit().press(f"{CHECK} PUSH")
    entries = stopped(box)
    backup = shutil.copytree(box.data, tmp_path / "backup")
    usual = box.restart().paper
    stopped(box.press("1 ROLL PUSH 1 ROLL PUSH"))
    for name in (FILE_NAME, COPY):
        shutil.copy(backup / name, box.data)
    assert len(box.restart().paper) > len(usual)
    assert box.entries[:-1] == entries and verify_file(box.data).sound


@pytest.mark.parametrize("name", [FILE_NAME, COPY])
@pytest.mark.parametrize("when", ["the evening ends", "the screen sleeps"])
def test_old_damage_is_found_when_nobody_is_waiting(sit, monkeypatch, name, when):
    monkeypatch.setattr(second_copy, "END_BYTES", 1000)
    box = sit().press(f"{CHECK} PUSH" + " 1 ROLL PUSH" * 19)
    spoil(box.data / name, stopped(box)[2])
    assert not kept(box.restart().press("1 ROLL PUSH").data)
    if when == "the evening ends":
        box.press("# 0 6 PUSH")
    else:
        box.rig.advance(BLANK_SECONDS + 1)
    assert "RECORD MENDED" in box.press("* *").paper
    assert kept(box.data) == BOTH_KEPT and verify_file(box.data).sound


def test_gaps_that_an_earlier_release_owned_up_to_stand_even_through_a_mend(tmp_path):
    """Its `carried on` entry has Kitt and his Blood, which only that release's snapshot still knew."""
    shutil.copy(Path(__file__).parents[1] / "records/format-3-gaps.sqlite", tmp_path / FILE_NAME)
    for _ in range(2):
        assert verify_file(tmp_path).report.startswith("Incomplete: entries 1, 6 are missing.")
        box = Seat(tmp_path)
        [kitt] = box.campaign.table.characters()
        assert (kitt.name, group_of(kitt, "harm")["Blood"]) == ("Kitt", 3)
        assert sum(entry["kind"] == "carried on" for entry in stopped(box)) == 1
        (tmp_path / FILE_NAME).unlink()
        stopped(Seat(tmp_path))


@pytest.fixture
def old_damage(sit, monkeypatch, tmp_path):
    """A running box that has yet to notice a damaged entry, and that entry."""
    monkeypatch.setattr(second_copy, "END_BYTES", 1000)
    (tmp_path / "stick").mkdir()
    box = sit().press(f"{CHECK} PUSH" + " 1 ROLL PUSH" * 19)
    spoil(box.data / FILE_NAME, old := stopped(box)[1])
    assert "MENDED" not in box.restart(stick=tmp_path / "stick").paper
    return box, old


def test_a_reprint_that_meets_damage_mends_it_and_then_works(old_damage):
    box, old = old_damage
    assert "RECORD MENDED" in box.press(f"# 0 2 {old['n']} ROLL").paper
    copy = box.press(f"# 0 2 {old['n']} ROLL").paper.rpartition("COPY")[2]
    assert all(words(text) in words(copy) for _, text in old["lines"])
    assert verify_file(box.data).sound


def test_a_save_that_meets_damage_mends_it_and_then_works(old_damage, tmp_path):
    box, _ = old_damage
    paper = box.press("# 0 0 4").paper
    assert "NOT SAVED" in paper and "RECORD MENDED" in paper
    box.press("# 0 0 4")
    assert verify_file(next(tmp_path.rglob("record-gm.jsonl"))).sound


@pytest.mark.parametrize("fault", ["the copy is deleted", "the copy is cut short", "a write is refused"])
def test_damage_in_the_middle_of_a_roll_costs_only_a_restart(sit, fault):
    box = sit().press(CHECK)
    match fault:
        case "the copy is deleted":
            (box.data / COPY).unlink()
        case "the copy is cut short":
            (box.data / COPY).write_bytes(b"")
        case "a write is refused":
            alter(box.data, "CREATE TRIGGER bad BEFORE INSERT ON entry BEGIN SELECT RAISE(ABORT, ''); END")
    assert "RECORD MENDED" in box.press("PUSH").paper
    [[face]] = [entry["faces"] for entry in box.entries if entry["kind"] == "throw"]
    box.press("PUSH" if box.campaign.mid_play else "")
    assert price(box) == 98 - face
    assert both_copies(box.data) == box.entries and verify_file(box.data).sound


def test_a_bad_byte_in_the_log_after_an_unplugging_fails_verify_until_it_is_mended(sit, tmp_path):
    box = sit(1, 1).press(f"{CHECK} PUSH 1 ROLL PUSH")
    box.rig.finish_printing()
    data = shutil.copytree(box.data, tmp_path / "unplugged")
    poke(data / LOG, 200, lambda byte: byte ^ 0xFF)
    assert "the second copy goes up to" in verify_file(data).report
    after = Seat(data)
    paper, paid = after.press(SHEET).paper, price(after)
    after.close()
    assert "RECORD MENDED" in paper and paid == 194 and "A new record" not in paper
    assert verify_file(data).sound


def test_a_loss_is_on_the_screen_and_the_paper_and_play_goes_on(sit):
    box = sit().press(f"{CHECK} PUSH" + " 1 ROLL PUSH" * 2)
    sheet = box.press(SHEET).slip.partition("\n")[2]
    throw = next(entry for entry in stopped(box) if entry["kind"] == "throw")
    lose(box.data, throw)
    assert f"Entry {throw['n']} is missing." in box.restart().screen
    assert f"ENTRIES LOST Entry {throw['n']} is missing." in words(box.slip)
    assert box.press(SHEET).slip.partition("\n")[2] == sheet
    assert f"COPY\n#{throw['n']:04d} MISSING" in box.press(f"# 0 2 {throw['n']} ROLL").paper
    box.press("* 1 ROLL PUSH # 0 6 PUSH")
    assert verify_file(box.data).report.startswith(f"Incomplete: entry {throw['n']} is missing.")


@pytest.mark.parametrize("place", [-1, -2])
def test_an_open_roll_that_has_lost_a_part_is_void_on_paper(sit, place):
    box = sit().press(f"{CHECK} PUSH 1 ROLL")
    lose(box.data, stopped(box)[place])
    assert "any roll that was open across a gap is void." in words(box.restart().paper)
    assert not box.campaign.mid_play


def test_play_goes_on_and_any_slip_can_be_reprinted_whichever_entry_is_lost(sit, tmp_path):
    box = sit(table=KITT).press(f"{CHECK} PUSH # 8 1 1 1 3 ROLL")
    entries = stopped(box)
    for entry in entries:
        data = shutil.copytree(box.data, tmp_path / f"lost{entry['n']}")
        lose(data, entry)
        after = Seat(data)
        for each in entries:
            assert "REPRINT" in after.press(f"# 0 2 {each['n']} ROLL").screen
        after.press(f"* {CHECK} PUSH")
        [ended] = after.campaign.journal.reader.entries(after.campaign.journal.snapshot.n)
        assert [each["goal"] for each in ended["data"]["outcomes"]] == [True]
        after.close()


@pytest.fixture
def export(capsysbinary):
    def run(*arguments):
        assert main(["export", *map(str, arguments)]) == 0
        return capsysbinary.readouterr().out.decode()

    return run


@pytest.mark.parametrize("name", [FILE_NAME, COPY])
@pytest.mark.parametrize("damage", ["one entry", "deleted", "garbage"])
def test_an_export_is_whole_before_the_box_has_mended_anything(sit, export, name, damage):
    box = sit().press(f"{CHECK} PUSH")
    entries = stopped(box)
    whole = export("--data", box.data)
    match damage:
        case "one entry":
            spoil(box.data / name, entries[1])
        case "deleted":
            (box.data / name).unlink()
        case "garbage":
            (box.data / name).write_bytes(b"garbage\n" * 999)
    assert export("--data", box.data) == whole
    assert not kept(box.data)


def test_export_reads_a_set_aside_file_and_says_what_it_lacks(sit, export, caplog, tmp_path):
    box = sit().press(f"{CHECK} PUSH")
    entries = stopped(box)
    spoil(box.data / FILE_NAME, entries[1])
    stopped(box.restart())
    aside = box.data / "damaged-1.sqlite"
    (box.data / "damaged-1.copy").unlink()
    before = aside.read_bytes()
    assert export(aside) == export("--data", aside)
    found = [json.loads(line) for line in export(aside, "--gm").splitlines()]
    assert found[2:-1] == entries[2:] and found[1]["kind"] == "missing"
    assert "but entry 2 is missing" in caplog.text
    for format in ("text", "csv", "html"):
        assert "Entry 2 is missing." in export(aside, "--format", format)
    (tmp_path / "aside.jsonl").write_text(export(aside))
    assert verify_file(tmp_path / "aside.jsonl").report.startswith("Incomplete")
    assert aside.read_bytes() == before


def test_an_export_does_not_call_a_sound_record_with_no_second_copy_damaged(sit, export, caplog, data):
    box = sit().press(f"{CHECK} PUSH")
    shutil.copytree(box.data, data, ignore=shutil.ignore_patterns(COPY))
    assert export("--data", data) == export("--data", box.data)
    assert not caplog.records


def test_export_refuses_what_is_no_record(tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("Bring crisps")
    assert main(["export", str(tmp_path / "notes.txt")]) == 1
    assert "is not a record" in capsys.readouterr().err


def test_verify_mentions_a_damaged_second_copy_and_the_box_then_mends_it(sit, monkeypatch):
    monkeypatch.setattr(second_copy, "END_BYTES", 1000)
    box = sit().press(f"{CHECK} PUSH" + " 1 ROLL PUSH" * 19)
    spoil(box.data / COPY, stopped(box)[30])
    verdict = verify_file(box.data)
    assert verdict.sound and "The second copy is damaged" in verdict.report
    assert "MENDED" in box.restart().press("# 0 6 PUSH").paper
    assert "second copy" not in verify_file(box.data).report


@pytest.mark.parametrize("bit", [0, 1, 2, 3, 8, 31])
@pytest.mark.parametrize("old", [False, True])
def test_a_flipped_bit_in_the_formats_number_is_not_taken_for_a_newer_record(tmp_path, old, bit):
    shutil.copy(Path(__file__).parents[1] / "records/format-1.sqlite", tmp_path / FILE_NAME)
    with closing(Reader(tmp_path / FILE_NAME)) as reader:
        (file := tmp_path / "table.toml").write_text(reader.note("table"), encoding="utf-8")
    if not old:
        stopped(Seat(tmp_path, table=file))
    content = bytearray((tmp_path / FILE_NAME).read_bytes())
    content[63 - bit // 8] ^= 1 << bit % 8
    (tmp_path / FILE_NAME).write_bytes(content)
    with closing(Seat(tmp_path, table=file)) as box:
        assert price(box.press("PUSH")) == 174
    assert verify_file(tmp_path).sound
