"""The guides are played from their own text. After a change that is meant, run `make pictures` and look."""

import re

import pytest
from PIL import Image

from firmware_py.reporting.errors import UserError
from tests import pictures
from tests.guides import GUIDES, OWN_DICE, ROOT, Flaw, play

FIRST_EVENING = (ROOT / "docs/guides/first-evening.md").read_text(encoding="utf-8")
SMALL_GUIDE = """# A check

    .venv/bin/rollbox sim --data build/check --dice 3,6,2

Press `1 7 2 1 5` and `ROLL`, to fall "short by 2".

![The check](../pictures/check.png)

## A Push

Press `PUSH`, and read "GOAL WON PRICE 2" on the paper.

![The slip](../pictures/push.png)
"""


def stale_pictures(markdown):
    def is_stored(name, drawn):
        with Image.open(pictures.PICTURES / f"{name}.png") as stored:
            return (stored.size, stored.tobytes()) == (drawn.size, drawn.tobytes())

    return [name for name, drawn in pictures.illustrations(markdown).items() if not is_stored(name, drawn)]


@pytest.mark.parametrize("guide", GUIDES, ids=lambda path: path.stem)
def test_the_box_does_what_the_guide_says_and_shows(guide, caplog):
    stale = stale_pictures(guide.read_text(encoding="utf-8"))
    assert not stale, f"run `python -m tests.pictures {guide.stem}`, and look at what changed"
    assert not [record.exc_text for record in caplog.records if record.exc_info]


def test_each_picture_is_in_one_place_in_the_guides():
    text = "".join(guide.read_text(encoding="utf-8") for guide in GUIDES)
    stored = [path.name for path in pictures.PICTURES.iterdir() if not path.name.startswith("gallery-")]
    assert sorted(re.findall(r"pictures/([^)]+)", text)) == sorted(stored)


def test_a_reader_who_plays_along_sees_the_screens_of_the_boxs_own_dice(tmp_path):
    def screens(markdown, folder):
        return [screen for picture in play(markdown, tmp_path / folder) for screen in picture.screens]

    assert OWN_DICE in FIRST_EVENING
    assert screens(FIRST_EVENING.replace(OWN_DICE, ""), "given") == screens(FIRST_EVENING, "own")


def test_a_picture_has_a_screen_for_each_run_of_keys_and_paper_if_it_says_so(tmp_path):
    check, push = play(SMALL_GUIDE, tmp_path)
    assert [screen.caption for screen in check.screens] == ["1 7 2 1 5", "ROLL"]
    assert not check.paper
    assert [line.text for line in push.paper] == ["PUSH", "GOAL WON  PRICE 2"]


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("`PUSH`", "`ROLL PUSH`", "refused ROLL"),
        ("`PUSH`", "`PSUH`", "no key"),
        ("`1 7 2 1 5`", "`1 7 2 15`", "no key"),
        ("`1 7 2 1 5`", "1 7 2 1 5", "not played"),
        ("Press `PUSH`,", "Press `PUSH`, or \\# 9 3,", "not played"),
        ("push.png)", "push.png) `GIVE`", "No picture follows GIVE"),
        ("short by 2", "short by 3", "did not show"),
        ("GOAL WON PRICE 2", "GOAL WON PRICE 3", "did not show"),
        ("GOAL WON PRICE 2", "66% pass", "did not show"),  # That was under the heading before.
        ("push.png)", "push.png) ![The slip](../pictures/again.png)", "Nothing has printed"),
        ("## A Push", "<!-- shake the box -->", "Nothing is known"),
    ],
)
def test_a_guide_that_is_wrong_fails(tmp_path, right, wrong, complaint):
    with pytest.raises((Flaw, UserError), match=complaint):
        play(SMALL_GUIDE.replace(right, wrong), tmp_path)


def test_a_picture_is_stale_once_its_keys_change():
    assert "first-evening-price" in stale_pictures(FIRST_EVENING.replace("`2` for Sweat", "`3` for Tears"))
