"""Slips of the fingers, in the forms of every game."""

import pytest

KITT = '[[character]]\nname = "Kitt"\nseat = 1\nattributes = { tough = 7 }'


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("rustbelt", "1 1 0 0 1 5"),
        ("rustbelt", "1 1 0 0 PUSH 2 5 0 1 5"),
        ("rustbelt", "# 1 1 1 0 2 3 5 0"),
        ("rustbelt", "# 4 1 1 1 1 0 0 2 5 0 1 5"),
        ("rustbelt", "# 6 1 1 1 0 0 1 5"),
        ("rustbelt", "# 7 1 1 1 0 0 1 5"),
        ("storypath", "1 1 0 0 2"),
        ("storypath", "# 3 1 1 0 2 0 5 1 0"),
        ("vampire", "1 1 7 2 3"),
        ("vampire", "# 1 1 1 0 1 2 1 2 5 1"),
        ("astro-inferno", "1 1 2 0 1"),
        ("infowar", "1 1 0 1 1"),
        ("dice", "1 1 0 6"),
        ("rustbelt", "1 2 1 5"),  # The Advantage is left out.
        ("rustbelt", "1 2 1 0"),
        ("rustbelt", "1 5 7 1 5"),
        ("rustbelt", "# 7 1 1 5 0 0 9 3"),
        ("rustbelt", "# 0 9 1 1 2 0 5 1 5"),  # The modifier swallows half of the target.
        ("storypath", "1 5 0 8"),
        ("storypath", "1 5 7 2"),
        ("vampire", "1 5 1 9"),
        ("vampire", "1 GIVE 2 5 1 3"),
        ("astro-inferno", "1 3 2"),
        ("infowar", "1 0 4 0"),
        ("infowar", "1 0 GIVE 4 0"),
        ("infowar", "1 0 0 4"),
    ],
)
def test_the_box_asks_before_it_rolls(sit, game, keys):
    box = sit(table=f'game = "{game}"').press(f"{keys} ROLL ROLL", sure=False)
    assert box.hints["GIVE"] == "Retype" and not box.facts("throw")
    assert box.press("PUSH").facts("throw")


@pytest.mark.parametrize("keys", ["1 1 0 0 1 5", "1 GIVE 1 0 0 1 5", "# 7 1 1 GIVE 1 0 0 1 5"])
def test_it_asks_of_a_named_seat_too(sit, keys):
    assert sit(table=KITT).press(f"{keys} ROLL", sure=False).hints["GIVE"] == "Retype"


@pytest.mark.parametrize(
    "keys",
    ["1 1 0 1 5", "1 5 0 0 0", "1 1 0", "# 7 1 1 1 0 1 5 3", "# 1 1 1 0 2 1 0 3 1 0", "# 1 1 5 0 2 5 0 3 4"],
)
def test_a_form_that_is_typed_right_is_not_doubted(sit, keys):
    assert sit().press(f"{keys} ROLL", sure=False).facts("throw")


SIXTEEN = 'game = "dice"\n[rolls]\n' + "\n".join(f'r{n} = "1d{n + 1}"' for n in range(1, 17))


def sides(box):
    return [entry["sides"] for entry in box.entries if entry["kind"] == "throw"]


@pytest.mark.parametrize(
    ("keys", "roll"),
    [("1", 1), ("1 2", 12), ("0 1 1 5", 1), ("1 1 5", 11), ("1 1 1 5", 11), ("1 0 5", 10), ("2 1 5", 2)],
)
def test_a_long_lists_number_is_read_one_way(sit, keys, roll):
    assert sides(sit(table=SIXTEEN).press(f"1 {keys} ROLL", sure=False)) == [roll + 1]
