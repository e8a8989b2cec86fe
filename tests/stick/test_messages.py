"""What the screen says of a save, and of a table file that is loaded."""

import pytest

from tests.campaign.table import table
from tests.stick.story import LOAD, SAVE, TABLE


def test_a_save_that_nobody_has_played_past_says_so_on_the_screen_and_the_paper(box):
    assert box.press(SAVE).screen.startswith("SAVED\nYou can pull the stick.")
    assert "SAVED TO THE STICK" in box.paper


@pytest.mark.parametrize(
    ("text", "keys", "said"),
    [
        (TABLE, "", "That table file changes nothing."),
        (TABLE + table(Al=2), "", "The table file is taken in. Al joins in seat 2."),
        (
            TABLE + table(**{f"Player {n}": n for n in range(2, 9)}),
            "",
            "The table file is taken in. The slip lists its changes.",
        ),
        (TABLE + table(Al=2), "1 1 0 9 9 ROLL", "The table file waits for the open roll."),
    ],
)
def test_a_load_says_what_became_of_the_table_file(box, stick, text, keys, said):
    (stick / "table.toml").write_text(text)
    assert box.press(f"{keys} {LOAD}").screen == f"LOADED\n{said} You can pull the stick."
