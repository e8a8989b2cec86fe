"""What the screens and slips tell someone who has read nothing."""

import pytest

from tests.gallery import EXAMPLE_TABLE


@pytest.fixture
def play(sit):
    return lambda game, *dice: sit(*dice, table=f'game = "{game}"\n{EXAMPLE_TABLE}')


@pytest.mark.parametrize(
    ("game", "keys", "words"),
    [
        ("storypath", "1 4", "Type it, 0 for none"),
        ("storypath", "1 4 0", "Then any Complications"),
        ("storypath", "1 GIVE", "Type both digits"),
        ("vampire", "1 4", "Hunger now: 0 to 5"),
        ("infowar", "1 GIVE", "now press its number -_\n3 Terrible\n2 Poor\n1 Mediocre"),
        ("infowar", "1 2 GIVE", "Now type the number"),
        ("astro inferno", "", "# 1 defend"),
        ("astro inferno", "# 2", "The usual: Kitt, Zoë"),
        ("dice", "1 3", "3 of which die?"),
        ("dice", "1 3 6 2", "A bonus, or more dice?"),
        ("dice", "# 1 ROLL 4 ROLL 7 ROLL", "Zoë is highest"),
        ("dice", "# 1 ROLL 4 ROLL 4 ROLL", "A tie for highest"),
    ],
)
def test_the_screen_says_it(play, game, keys, words):
    assert words in play(game).press(keys).screen


@pytest.mark.parametrize("game", ["storypath", "vampire", "astro inferno"])
def test_again_is_offered_only_to_someone_who_has_rolled(play, game):
    box = play(game, *[3] * 5)
    assert box.hints["ROLL"] == "Next"
    assert box.press("ROLL").hints["ROLL"] == "Roll" and not box.facts("throw")
    assert "Kitt" in box.press("ROLL").screen and box.facts("throw")
    assert box.press("*").hints["ROLL"] == "Kitt again"


def test_a_correction_does_not_say_how_to_go_on(play):
    screen = play("storypath", 3, 3).press("1 2 0 1 ROLL # 9 1 1").screen
    assert "Enhancement" in screen
    assert "go on" not in screen


def test_a_slip_explains_the_numbers_of_real_fudge_dice(play):
    slip = play("infowar").press("# 0 3 1 ROLL 1 2 0 1 ROLL PUSH PUSH 0 GIVE ROLL").slip
    assert "minus 1, blank 3, plus 5\n5 5 3 1\n(real dice, typed in)" in slip


def test_the_boxs_own_fudge_dice_need_no_explanation(play):
    slip = play("infowar").press("1 2 0 1 ROLL").slip
    assert "Dice:" in slip and "written as d6" not in " ".join(slip.split())
