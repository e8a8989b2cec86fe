"""What each game has to say of a character, for the screen, the slip and the exported page."""

import pytest

from firmware_py.paper.slip import lay_out
from rules import catalogue
from rules.edits import Held
from rules.table import Table


@pytest.mark.parametrize(
    ("game", "stored", "words"),
    [
        ("storypath", {"storypath": {"Target": 7}}, "Target 7"),
        (
            "astro_inferno",
            {"plus": {"[+]": 2}, "memory": {"astro_inferno/defense goal": 12}},
            "[+] to spend 2 Last defense goal 12",
        ),
        ("vampire", {"marks": {"Hunger": 3}}, "Hunger 3 Health 6 of 6 left Willpower 5 of 5 left"),
        (
            "vampire",
            {
                "trackers": {"Willpower": 4},
                "marks": {"Willpower superficial": 3, "Willpower aggravated": 1},
            },
            "Hunger 0 Health 6 of 6 left Willpower IMPAIRED, 0 of 4 3 Superficial, 1 Aggravated",
        ),
    ],
)
def test_a_sheet_has_what_was_kept_and_is_otherwise_empty(game, stored, words):
    groups = {key: {name: Held(value) for name, value in values.items()} for key, values in stored.items()}
    table, sheet = Table({"seat 1": groups}, game), catalogue.load(game).sheet
    assert " ".join(line.text for line in lay_out(sheet(table, table.sheet(1)))).split() == words.split()
    assert sheet(table, table.sheet(2)) == ()
