import json
import shutil
from contextlib import suppress
from functools import partialmethod
from itertools import count
from pathlib import Path

import pytest

from firmware_py.campaign.shelf import SET_ASIDE
from firmware_py.cli import main
from firmware_py.record import swap
from firmware_py.record.entry import canonical, digest_of, hash_of
from firmware_py.record.reader import FILE_NAME
from firmware_py.state_files import pair
from firmware_py.stick import incoming, load
from firmware_py.verify import verify_file
from rules import catalogue
from tests.campaign.table import scores, sheet, spell
from tests.record.cards import lose
from tests.sheets import values
from tests.stick.story import CHECK, LOAD, SAVE, TABLE, edit, files, held_at, hurry, titles


@pytest.fixture
def saved(box, stick):
    box.press(f"{SAVE} ROLL")
    return stick / "rollbox/Ash"


def seated(box):
    """Who is in seat 1, with their Blood, and every value on every sheet."""
    return sheet(box, 1), values(box)


def entries_of(box):
    return list(box.campaign.journal.reader.entries())


def folder_of(box):
    shelf = box.box.campaigns.shelf
    return shelf.folder(shelf.in_use)


def test_a_campaign_moves_to_a_new_card_with_the_same_sheets_and_hashes(box, sit, stick, saved):
    entries, on_stick = box.entries, files(stick)
    new = sit(stick=stick).press(LOAD)
    assert new.screen == "LOADED\nAsh is now in use. You can pull the stick."
    assert entries_of(new)[: len(entries)] == entries
    assert entries[-1]["hash"] in new.paper.replace("\n", "") and "no note" not in new.paper
    assert seated(new) == seated(box) == seated(new.restart())
    assert sheet(new, 1) == ("Kitt", 0) and scores(new, 1) == {"Tough": 4}
    assert verify_file(folder_of(new)).sound
    assert files(stick) == on_stick and not (new.data / "incoming").exists()


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_every_game_moves(sit, stick, game):
    table = f'game = "{game}"\n[[character]]\nname = "Kitt"\nseat = 1\n[[npc]]\nname = "Moth"'
    old = sit(table=table, stick=stick).press(SAVE)
    new = sit(stick=stick).press(LOAD)
    assert (new.campaign.game_name, new.campaign.table.stored) == (game, old.campaign.table.stored)


def test_the_gms_secret_lists_move_too(sit, stick):
    old = sit(table='game = "astro inferno"\ntroubles = ["A leak"]', stick=stick).press(SAVE)
    new = sit(stick=stick).press(LOAD)
    assert [values(box)["The table", "troubles", ""] for box in (old, new)] == [["A leak"]] * 2
    assert {Path(name).name for name, content in files(stick).items() if b"A leak" in content} == {
        "table.toml",
        "sheets-gm.html",
        "record-gm.jsonl",
    }


def test_an_open_roll_moves_with_its_dice(box, sit, stick):
    question = box.press("1 ROLL ROLL").screen
    assert box.campaign.mid_play
    box.press(SAVE)
    assert sit(stick=stick).press(f"{LOAD} ROLL").screen == question


def test_a_new_card_whose_table_file_names_the_campaign_goes_on_editing_it(box, sit, stick, saved, tmp_path):
    new = sit(table=TABLE, stick=stick).press(LOAD)
    assert titles(new) == ["Ash*"]
    assert seated(new.restart()) == seated(box)
    (tmp_path / "table1.toml").write_text(TABLE.replace("4", "8"))
    assert scores(new.restart(), 1) == {"Tough": 8}


def test_an_older_copy_changes_nothing(box, saved):
    before = seated(box.press(CHECK))
    assert box.press(LOAD).screen.startswith("ALREADY HERE")
    assert (titles(box), seated(box)) == (["Ash*"], before)
    assert not (box.data / "incoming").exists()


def test_a_box_that_only_idled_meanwhile_catches_up_and_erases_no_entry(box, sit, stick, saved):
    away, common = sit(stick=stick), len(box.entries)
    aside = []
    for _ in range(3):
        away.restart().press(f"{LOAD} ROLL {CHECK} {SAVE}")
        aside += box.restart().press("# 8 3 1 ROLL # 0 1 7 ROLL").entries[common:]
        assert (titles(box.press(LOAD)), values(box)) == (["Ash*"], values(away))
        assert box.entries[: len(away.entries)] == away.entries
        common = len(box.press(f"ROLL {CHECK} {SAVE}").entries)
    assert [json.loads(line) for line in (box.folder / SET_ASIDE).read_text().splitlines()] == aside
    assert verify_file(box.folder).sound and not list(box.folder.glob("damaged*"))
    assert [each.name for each in (stick / "rollbox").iterdir()] == ["Ash"]


def test_two_boxes_whose_campaign_has_no_name_keep_one_between_them(sit, stick):
    one, two = sit(stick=stick).press(f"{CHECK} {SAVE}"), sit(stick=stick)
    for each in (two, one, two):
        assert titles(each.restart().press(f"{LOAD} ROLL {CHECK} {SAVE}")) == ["Campaign 1*"]
    assert len(two.facts("throw")) == 4


def test_a_load_leads_with_the_latest_closing_slip_as_it_was_printed(box, sit, stick):
    closing = box.press("# 0 6 PUSH").entries[-1]
    printed = [text for _, text in closing["lines"][-3:]]
    slip = sit(stick=stick).press(LOAD).slip.splitlines()
    start = next(place for place, line in enumerate(slip) if line.startswith("Entries"))
    assert slip[start : start + 3] == printed and f"#{closing['n']:04d} CLOSING evening 1" in slip[:start]


def test_a_players_copy_says_first_that_it_has_no_sheets_and_replaces_nothing(box, sit, stick, saved):
    away = sit(stick=stick).press(f"{LOAD} ROLL {CHECK} {SAVE}")
    before = values(box)
    for name in ("record-gm.jsonl", "table.toml"):
        (saved / name).unlink()
    assert "no sheets" in box.press("# 0 0 5 1").screen
    assert (titles(box.press("PUSH")), values(box)) == (["Ash*", "Campaign 2"], before)
    assert (titles(away.press(LOAD)), away.screen[:12]) == (["Campaign 1", "Ash*"], "ALREADY HERE")
    new = sit(stick=stick).press(LOAD)
    assert not values(new) and verify_file(new.press("ROLL # 0 6 PUSH").folder).sound


def test_loading_a_players_copy_voids_none_of_its_rolls(box, sit, stick, saved):
    (saved / "record-gm.jsonl").unlink()
    new = sit(stick=stick).press(LOAD)
    assert new.facts("throw") and not new.facts("void") and not new.campaign.mid_play
    assert "The game is now" not in new.paper


def test_a_players_copy_is_never_saved_over_a_whole_record_nor_taken_for_it(box, sit, stick, saved):
    whole = files(saved)
    for name in ("record-gm.jsonl", "table.toml"):
        (saved / name).unlink()
    new = sit(stick=stick).press(f"{LOAD} # 0 0 6 {spell('ash')} ROLL")
    for name, content in whole.items():
        (saved / name).write_bytes(content)
    assert "rollbox/Ash (2)" in new.press(SAVE).screen and files(saved) == whole
    assert values(new.press(f"{LOAD} # 0 0 2 3")) == values(box)


def test_a_players_copy_with_its_table_file_brings_the_sheets_of_that(box, sit, stick, saved):
    (saved / "record-gm.jsonl").unlink()
    new = sit(stick=stick).press(LOAD)
    assert values(new) == values(box) and new.facts("throw") == box.facts("throw")


def test_a_gap_that_no_later_entry_owns_up_to_is_refused(box, sit, stick):
    throw = next(entry for entry in box.entries if entry["kind"] == "throw")
    box.close()
    lose(box.data, throw)
    entries = box.restart().entries
    end = next(place for place, entry in enumerate(entries) if entry["kind"] == "carried on")
    (stick / "cut.jsonl").write_text("".join(canonical(entry) + "\n" for entry in entries[:end]))
    assert "owns up" in sit(stick=stick).press(LOAD).screen


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("has_it", [False, True], ids=["a new campaign", "a catch-up"])
def test_a_load_cut_off_at_any_rename_leaves_the_old_sheets_or_the_new_under_one_name(
    box, sit, stick, saved, tmp_path, has_it
):
    old = values(box) if has_it else {}
    box.close()
    new = values(sit(stick=stick).press(f"{LOAD} ROLL {CHECK} {SAVE}"))
    for moment in count():
        cut, left = sit(stick=stick), iter(range(moment, -1, -1))
        cut.close()
        if has_it:
            shutil.copytree(box.data, cut.data, dirs_exist_ok=True)
        cut.restart().press("# 0 0 5 1")
        with pytest.MonkeyPatch.context() as patch, suppress(PowerCut):
            for name in ("rename", "replace"):
                patch.setattr(Path, name, partialmethod(cut_after, getattr(Path, name), left))
            cut.press("PUSH")
        cut.close()
        names = [each.rstrip("*") for each in titles(cut.restart())]
        assert names in ([["Ash"]] if has_it else [["Campaign 1"], ["Campaign 1", "Ash"]])
        assert values(cut.press(f"# 0 0 2 {len(names)}")) in (old, new) and verify_file(cut.folder).sound
        if next(left, None) is not None:
            break
    assert moment > 2


def cut_after(path, rename, left, target):
    rename(path, target)
    if not next(left, 0):
        raise PowerCut


@pytest.mark.parametrize("has_it", [False, True], ids=["a new campaign", "a catch-up"])
def test_a_loaded_record_is_on_the_card_before_it_is_renamed_and_its_name_after(
    box, sit, stick, saved, monkeypatch, has_it
):
    target = box if has_it else sit(stick=stick)
    sit(stick=stick).press(f"{LOAD} ROLL {CHECK} {SAVE}")
    steps, rename = [], Path.rename
    for module in (load, swap, pair):
        monkeypatch.setattr(module, "sync", lambda path: steps.append(Path(str(path).removesuffix(".new"))))
    monkeypatch.setattr(
        Path, "rename", lambda old, new: steps.append((old, new, *old.glob("*"))) or rename(old, new)
    )
    target.press(LOAD)
    at, (incoming, place, *inside) = next((n, each) for n, each in enumerate(steps) if type(each) is tuple)
    assert {incoming, *inside, target.data} - set(steps[:at]) <= ({target.data} if has_it else set())
    assert steps[at + 1] == place.parent


def test_play_on_both_boxes_is_kept_side_by_side(box, sit, stick, saved):
    away = sit(stick=stick).press(f"{LOAD} ROLL {CHECK} {CHECK} {SAVE}")
    at_home = seated(box.press(CHECK))
    assert box.press(LOAD).screen.startswith("LOADED BESIDE")
    assert (titles(box), seated(box)) == (["Ash*", "Ash (stick)"], at_home)
    assert seated(box.press("# 0 0 2 2")) == seated(away) != at_home


def test_another_groups_campaign_of_the_same_name_is_not_mixed_in(box, sit, stick, saved):
    other = sit(table=TABLE, stick=stick).press(f"{CHECK} {CHECK}")
    own = seated(other)
    assert seated(other.press(LOAD)) == seated(box)
    assert titles(other) == ["Ash", "Ash (stick)*"]
    assert seated(other.press("# 0 0 2 1")) == own


def test_a_record_with_a_gap_loads_and_the_paper_says_so(box, sit, stick):
    throw = next(entry for entry in box.entries if entry["kind"] == "throw")
    box.close()
    lose(box.data, throw)
    box.restart().press(SAVE)
    assert f"entry {throw['n']} is missing" in " ".join(sit(stick=stick).press(LOAD).paper.split())


def test_an_export_of_the_first_release_loads(sit, stick, tmp_path, capsysbinary):
    shutil.copy(Path(__file__).parents[1] / "records/format-1.sqlite", tmp_path / FILE_NAME)
    assert main(["export", "--gm", "--data", str(tmp_path)]) == 0
    (stick / "old box.JSONL").write_bytes(capsysbinary.readouterr().out)
    (stick / "._old box.jsonl").write_bytes(b"\0\5\26\7")
    new = sit(stick=stick)
    assert "no scores" in new.press("# 0 0 5 1").screen
    assert values(new.press("PUSH"))["Kitt", "price", "Paid"] == 170
    assert verify_file(folder_of(new)).sound


def forged(change):
    """The first entry alone, changed and given a good hash."""

    def forge(text):
        entry = json.loads(text.partition("\n")[0])
        change(entry)
        entry["sealed"] = digest_of(entry["private"])
        return canonical(entry | {"hash": hash_of(entry)})

    return forge


BAD_RECORDS = {
    "changed": (lambda text: text.replace('"challenge":99', '"challenge":19'), "does not verify. Entry"),
    "cut short": (lambda text: text[:-30], "cut short"),
    "empty": (lambda text: "", "empty"),
    "not JSON": (lambda text: "import os", "not a JSON object"),
    "partial": (lambda text: text.partition("\n")[2], "only part"),
    "bottomless": (lambda text: '{"a":' + "[" * 100_000, "no box wrote"),
    "edits that are no edits": (forged(lambda entry: entry.update(edits=[1])), "no box wrote"),
    "a sheet that is no sheet": (
        forged(lambda e: e["private"]["start"].update(sheets={"1": {"who": 1}})),
        "no box wrote",
    ),
    "a game that is no name": (
        forged(lambda e: e["private"]["settings"].update(game=[1])),
        "no box wrote",
    ),
    "a name of codes": (
        forged(lambda e: e["private"]["settings"].update(campaign="\x1b@")),
        "no box wrote",
    ),
}


@pytest.mark.parametrize(("spoil", "words"), BAD_RECORDS.values(), ids=BAD_RECORDS)
def test_a_bad_record_is_refused_and_leaves_nothing_behind(sit, stick, saved, spoil, words):
    record = saved / "record-gm.jsonl"
    record.write_text(spoil(record.read_text()))
    new = sit(stick=stick)
    assert new.press(LOAD).screen.startswith("NOT LOADED") and words in new.screen
    assert titles(new) == ["Campaign 1*"] and not any(path.is_dir() for path in new.data.iterdir())


def test_a_record_that_passes_and_then_cannot_be_opened_leaves_the_box_usable(sit, stick, saved, caplog):
    record = saved / "record-gm.jsonl"
    record.write_text(forged(lambda entry: entry["private"]["settings"].update(game=[]))(record.read_text()))
    new = sit(stick=stick).press(LOAD).restart()
    assert "A fault stops this campaign" in new.screen
    caplog.clear()
    assert new.press(f"# 0 0 2 1 {CHECK}").facts("throw")


def test_a_record_over_the_limit_is_refused_unread(sit, stick, saved):
    with (saved / "record-gm.jsonl").open("ab") as file:
        file.truncate(incoming.MAX_RECORD_BYTES + 1)
    assert "over the limit of 1,000 MB" in sit(stick=stick).press(LOAD).screen


@pytest.mark.parametrize("keys", ["*", "ROLL", "#"])
def test_a_load_that_is_left_is_dropped(sit, stick, saved, keys):
    new = sit(stick=stick).press("# 0 0 5 1")
    with held_at(0.3) as reached:
        hurry(new, "PUSH")
        assert reached.wait(60)
        assert new.screen.startswith("LOADING")
        hurry(new, keys)
    new.rig.finish_stick()
    assert titles(new) == ["Campaign 1*"] and not (new.data / "incoming").exists()


def test_a_stick_pulled_after_its_list_was_read(sit, stick, saved):
    new = sit(stick=stick).press("# 0 0 5 1")
    shutil.rmtree(stick)
    assert new.press("PUSH").screen.startswith("NO STICK\nNot loaded.")


def test_an_empty_stick(box):
    assert box.press("# 0 0 5").screen.startswith("NOTHING TO LOAD")


def test_a_box_that_cannot_open_its_campaign_can_still_load_one(box, sit, stick, saved):
    new = sit(stick=stick)
    new.close()
    with (new.data / FILE_NAME).open("r+b") as file:
        file.seek(63)
        file.write(b"\x63")
    assert new.restart().screen.startswith("CANNOT ROLL")
    assert seated(new.press(LOAD)) == seated(box)


# Table files


@pytest.mark.parametrize("where", ["the same box", "a new card"])
def test_an_edited_table_file_is_taken_in_and_the_ledger_stays(box, sit, stick, saved, where):
    kitt, before = seated(box)
    after = kitt, before | {("Kitt", "attributes", "Tough"): 7}
    edit(saved / "table.toml", "Tough = 4", "Tough = 7")
    target = box if where == "the same box" else sit(stick=stick)
    assert "was edited" in target.press("# 0 0 5 1").screen
    assert target.press("PUSH").screen.startswith("LOADED")
    assert seated(target) == seated(target.restart()) == after
    assert "edited" not in target.press(SAVE).screen


def test_a_table_file_that_was_only_saved_again_does_not_undo_later_changes(box, saved, tmp_path):
    edit(saved / "table.toml", "", "")
    (tmp_path / "table0.toml").write_text(TABLE.replace("4", "8"))
    assert scores(box.restart().press(LOAD), 1) == {"Tough": 8}


def test_a_new_name_in_a_seat_is_asked_about(box, saved):
    before = values(box)
    edit(saved / "table.toml", "Kitt", "Kat")
    assert "Kat" in box.press(LOAD).screen and "Kitt" in box.screen
    assert values(box.press("PUSH")) == {("Kat", *key[1:]): value for key, value in before.items()}
    assert sheet(box, 1) == ("Kat", 0)


@pytest.mark.parametrize("name", ["table.toml", "TABLE.TOML", "rollbox/table.toml", "ash.toml.txt"])
def test_a_table_file_by_itself(box, stick, name):
    (stick / "rollbox").mkdir()
    (stick / "hardware.toml").write_text("[printer]")
    (stick / name).write_text(TABLE.replace("4", "8"))
    assert scores(box.press(f"{LOAD} PUSH"), 1) == {"Tough": 8}


def test_a_table_file_for_another_campaign_starts_it(box, stick):
    (stick / "table.toml").write_text(TABLE.replace("Ash", "Bone"))
    assert titles(box.press(LOAD)) == ["Ash", "Bone*"]


@pytest.mark.parametrize("head, answer", [('campaign = "Bone"', ""), ("", "PUSH")], ids=["named", "asked"])
def test_a_campaign_that_a_file_starts_opens_in_the_files_game(sit, stick, head, answer):
    pair = '[[character]]\nname = "{}"\nseat = 1\n[[character]]\nname = "{}"\nseat = 2\n'
    (stick / "table.toml").write_text(pair.format("Kitt", "Mo"))
    box = sit(stick=stick).press(LOAD)
    (stick / "table.toml").write_text(f'{head}\ngame = "dice"\n{pair.format("Hild", "Wren")}')
    opening = box.press(f"{LOAD} {answer}").paper.rpartition("ROLLBOX")[2]
    assert "A new record." in opening and "Hild joins" in opening
    assert "Dice" in opening and "The Rustbelt" not in opening
    assert box.restart().campaign.game_name == "dice"


@pytest.mark.parametrize("text", ["", "[[character]", "#" * 200_000], ids=["empty", "broken", "huge"])
def test_a_bad_table_file_costs_only_itself(box, sit, stick, saved, text):
    before = seated(box)
    (saved / "table.toml").write_text(text)
    (stick / "table.toml").write_text(text)
    new = sit(stick=stick)
    for target, keys in ((new, LOAD), (box, LOAD), (box, "# 0 0 5 2 PUSH")):
        assert target.press(keys).screen.startswith("BAD TABLE FILE")
        assert seated(target) == before


def test_an_edit_on_the_stick_is_measured_from_the_save_and_not_from_the_boxs_own_file(box, stick):
    file = stick / "rollbox/Ash/table.toml"
    box.press(f"# 0 0 1 3 1 2 1 9 ROLL 0 # 0 0 1 2 2 ROLL 0 {SAVE} # 0 0 1 2 3 ROLL 0")
    edit(file, "Tough = 9", "Tough = 4")
    file.write_text(file.read_text("utf-8-sig").partition("[[npc]]")[0])
    assert scores(box.press(LOAD), 1) == {"Tough": 4}
    everyone = {each.with_secrets.name: (each.seat, each.away) for each in box.campaign.table.characters()}
    assert everyone == {"Kitt": (1, False), "D": (None, False), "A": (None, True)}


def test_an_edit_on_the_stick_stands_until_that_value_changes_in_the_boxs_own_file(box, stick, tmp_path):
    box.press(SAVE)
    edit(stick / "rollbox/Ash/table.toml", "Tough = 4", "Tough = 7")
    edit(stick / "rollbox/Ash/table.toml", "Kitt", "Kat")
    box.press(f"{LOAD} PUSH")
    (tmp_path / "table0.toml").write_text(TABLE.replace("tough = 4", "tough = 4, savvy = 2"))
    assert (sheet(box.restart(), 1), scores(box, 1)) == (("Kat", 0), {"Tough": 7, "Savvy": 2})


def test_a_player_made_at_the_panel_can_be_renamed_on_the_stick(sit, stick):
    box = sit(stick=stick).press(f"# 0 0 1 1 2 ROLL 1 0 # 8 1 1 1 9 ROLL {SAVE}")
    edit(stick / "rollbox/Campaign 1/table.toml", '"A"', '"Mags"')
    assert sheet(box.press(f"{LOAD} PUSH"), 1) == ("Mags", 9)


@pytest.mark.parametrize(("written", "played"), [("rustbelt", "vampire"), ("infowar", "infowar")])
def test_a_saved_files_game_counts_only_if_it_was_edited(box, saved, written, played):
    edit(saved / "table.toml", 'game = "rustbelt"', f'game = "{written}"  # Edited.')
    assert box.press(f"# 0 5 3 {LOAD} PUSH").campaign.game_name == played
