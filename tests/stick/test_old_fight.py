"""A stick that 0.3.0 saved in the middle of a Vampire turn. Never make it again.

Its table has Rust level 3 and Kitt's Effect, which that release's table file left out. Kitt has attacked Bo.
"""

import shutil
from pathlib import Path

import pytest

from rules.rustbelt import ledger
from tests.sheets import group_of
from tests.stick.story import LOAD

SAVED = Path(__file__).parents[1] / "records/format-4-fight-stick"


@pytest.fixture
def table_file(stick):
    return shutil.copytree(SAVED, stick / "rollbox/Yard") / "table.toml"


def test_an_edit_of_its_table_file_removes_nothing_that_the_file_never_had(sit, stick, table_file):
    table_file.write_text(table_file.read_text().replace("Tough = 4", "Tough = 6"))
    table = sit(stick=stick).press(LOAD).campaign.runner.table("rustbelt")
    assert group_of(table.sheet(1), "attributes") == {"Tough": 6}
    assert ledger.rust_level(table) == 3 and group_of(table.own, "effects") == {"1": 21}


def test_its_turn_goes_on_as_a_fight_with_the_defence_counted(sit, stick, table_file):
    box = sit(stick=stick).press(f"{LOAD} * *")
    assert box.screen == "Who acts? round 1\n1 Kitt done\n2 Bo\n3 Cy"
    assert "Pool 3 - 1 for defending again" in box.press("# 1 3 3 0 0 1 2 3 0").screen
