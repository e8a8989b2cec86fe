"""Records that released versions stored. Never make these files again: add one for each new format."""

import hashlib
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from firmware_py.cli import main
from firmware_py.record.reader import FILE_NAME
from rules.rustbelt import ledger
from rules.rustbelt.ledger import ATTRIBUTES, HARM
from tests.seat import Seat
from tests.sheets import group_of
from tests.stick.story import LOAD

TABLE = '[[character]]\nname = "Kitt"\nseat = 1'


def test_format_1_opens_whole(tmp_path, capsysbinary):
    shutil.copy(Path(__file__).parent / "records/format-1.sqlite", tmp_path / FILE_NAME)
    assert main(["export", "--gm", "--data", str(tmp_path)]) == 0
    exported = hashlib.sha256(capsysbinary.readouterr().out).hexdigest()
    assert exported == "fe09078000a51383c2ccea610ea93ff2b05ab5c3b92e588bcf86c47fb8f9bc4f"

    (tmp_path / "table.toml").write_text(TABLE)
    box = Seat(tmp_path, table=tmp_path / "table.toml")
    assert box.screen == "Kitt short by 4\n[4]\n4 + 7 = 11 against 15\nUnder Injury 12"
    sheet = box.press("PUSH # 8 3 1 ROLL").slip
    box.close()
    assert sheet.endswith(
        "Price in all 174, tonight 4\nOf that, still owed 4\nInjury 12 Challenge 15\nEffect 1 99"
    )
    assert main(["verify", "--data", str(tmp_path)]) == 0


def test_format_3_opens_whole(tmp_path, capsysbinary):
    """It was left with a corrected roll waiting for its answer, and a later booking waiting on that."""
    shutil.copy(Path(__file__).parent / "records/format-3.sqlite", tmp_path / FILE_NAME)
    assert main(["export", "--gm", "--data", str(tmp_path)]) == 0
    exported = hashlib.sha256(capsysbinary.readouterr().out).hexdigest()
    assert exported == "cd21fe22331931cfb247d13576617946b33b1daf3af7c4ad72dbae623ea807c8"

    with closing(Seat(tmp_path)) as box:
        assert box.campaign.name == "Ash"
        assert box.press("*").page.choice.seat == 2
        table = box.press("PUSH").campaign.table
    sheets = [table.sheet(seat) for seat in (1, 2, 4, 9)]
    assert [
        (each.name, group_of(each, "price").get("Paid", 0), group_of(each, "harm")) for each in sheets
    ] == [
        ("Kitt", 9, {"Blood": 9, "Sweat": 9}),
        ("Zoe", 16, {"Blood": 8, "Owed": 16}),
        ("Foreman 2", 0, {"Blood": 3}),
        ("Al", 16, {"Owed": 16}),
    ]
    assert main(["verify", "--data", str(tmp_path)]) == 0


def test_format_4_opens_whole(tmp_path, capsysbinary):
    """It was left with a hint standing, a corrected roll waiting for its answer, and an edit after that."""
    shutil.copy(Path(__file__).parent / "records/format-4.sqlite", tmp_path / FILE_NAME)
    assert main(["export", "--gm", "--data", str(tmp_path)]) == 0
    exported = hashlib.sha256(capsysbinary.readouterr().out).hexdigest()
    assert exported == "b06deafe982126fd7be4773e4614e041bcd1045fa754969b7e4260f47e503d2b"

    with closing(Seat(tmp_path)) as box:
        kitt, zoe, foreman = map(box.press("PUSH").campaign.table.sheet, (1, 2, 3))
        assert group_of(kitt, "concept") == {"": "Shady doctor"} and group_of(kitt, "injuries") == {
            "left arm": 20
        }
        assert (group_of(kitt, "counters"), group_of(zoe, "harm")) == ({"hp": "13/24"}, {"Owed": 17})
        assert foreman.values(HARM) == {"Blood": 7} and foreman.is_secret(ATTRIBUTES, "Tough")
        assert "The hull gives way" in box.press("# 0 5 4 # 3 PUSH 3").slip
    assert main(["verify", "--data", str(tmp_path)]) == 0


def test_format_8_opens_whole(tmp_path, capsysbinary):
    """It was left in a fight's second round with Kitt behind, after a saved attack and a voided pairing."""
    shutil.copy(Path(__file__).parent / "records/format-8.sqlite", tmp_path / FILE_NAME)
    assert main(["export", "--gm", "--data", str(tmp_path)]) == 0
    exported = hashlib.sha256(capsysbinary.readouterr().out).hexdigest()
    assert exported == "5c88331d652266b3e2fb8f83b73e96d24b1e46638e02795ca2c891860bc031f0"

    with closing(Seat(tmp_path)) as box:
        assert box.screen.startswith("Kitt behind by 2")
        kitt, zoe, thug = map(box.press("GIVE PUSH ROLL").campaign.table.sheet, (1, 2, 8))
        assert [each.values(HARM) for each in (kitt, thug)] == [{"Blood": 27}, {"Sweat": 5, "Blood": 12}]
        assert not any(zoe.values(HARM).values())
        assert group_of(thug, "counters") == {"hp": 22, "ac": 8} and thug.is_secret(ATTRIBUTES, "Tough")
        assert box.press("# 3").screen == "Again: which? round 3\n1 Kitt v Thug"
    assert main(["verify", "--data", str(tmp_path)]) == 0


def test_a_stick_of_format_8_loads_with_an_edit_of_its_table_file(sit, tmp_path):
    """It was saved from that same record, before the second round."""
    saved = shutil.copytree(Path(__file__).parent / "records/format-8-stick", tmp_path / "rollbox/Foundry")
    (saved / "table.toml").write_bytes(
        (saved / "table.toml").read_bytes().replace(b"Savvy = 7", b"Savvy = 8")
    )
    box = sit(stick=tmp_path).press(LOAD)
    kitt = box.campaign.table.sheet(1)
    assert (group_of(kitt, "attributes")["Savvy"], kitt.values(HARM)["Blood"]) == (8, 17)
    assert box.press("# 3").screen == "Again: which? round 2\n1 Kitt v Thug"


@pytest.mark.parametrize(
    ("name", "keys", "harm", "effects"),
    [
        ("owed", "GIVE 1", {"Blood": 7}, []),
        ("paid", "GIVE", {}, []),
        ("paid", "PUSH", {"Blood": 6}, []),
        ("added", "GIVE", {"Blood": 3}, []),
        ("effect", "GIVE # 6 5 3 9 ROLL", {}, [1, 2]),
    ],
)
def test_what_followed_an_open_roll_of_format_4_goes_on_standing(tmp_path, name, keys, harm, effects):
    """Each has a check that fell 7 short. All but "owed" have a later play, and the check corrected to 6."""
    shutil.copy(Path(__file__).parent / f"records/format-4-{name}.sqlite", tmp_path / FILE_NAME)
    with closing(Seat(tmp_path)) as box:
        table = box.press(keys).campaign.table
    assert (group_of(table.sheet(1), "harm"), list(ledger.effects(table))) == (harm, effects)
