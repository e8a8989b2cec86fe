"""Rounds, verses and drawbacks belong to characters, and not to their seats."""

import pytest

from rules import fight


@pytest.fixture
def table(sit, tmp_path):
    """Starts a box with these players in seats 1 and up. `box.reseat` edits its file and starts it again."""

    def start(game, *names):
        def text(names):
            players = (f'[[character]]\nname = "{name}"\nseat = {n}\n' for n, name in enumerate(names, 1))
            return f'game = "{game}"\n' + "".join(players)

        def reseat(*names):
            (tmp_path / "table0.toml").write_text(text(names))
            return box.restart()

        box = sit(table=text(names))
        box.reseat = reseat
        return box

    return start


ROUND, VERSE = "# 5 1 ROLL", "# 2 ROLL ROLL"


@pytest.mark.parametrize(
    ("game", "begin", "shown"),
    [("vampire", ROUND, "round 1\n2 Ada done\n1 Bo\n3 Cy"), ("astro inferno", VERSE, "to act: Bo, Cy")],
)
def test_who_has_yet_to_act_follows_a_change_of_seats(table, game, begin, shown):
    box = table(game, "Ada", "Bo", "Cy").press(f"{begin} 1 ROLL")
    assert box.reseat("Bo", "Ada", "Cy").press("# 1").screen.endswith(shown)
    assert "Yet to act: Bo" in box.press("* * 3 ROLL").slip


@pytest.mark.parametrize(
    ("game", "begin", "shown"),
    [("vampire", ROUND, "round 1\n1 Ada done\n3 Cy"), ("astro inferno", VERSE, "to act: Cy")],
)
def test_a_newcomer_does_not_inherit_an_action(table, game, begin, shown):
    box = table(game, "Ada", "Bo", "Cy").press(f"{begin} 1 ROLL")
    assert box.reseat("Ada", "Di", "Cy").press("GIVE # 1").screen.endswith(shown)


@pytest.mark.parametrize(("game", "begin"), [("vampire", ROUND), ("astro inferno", VERSE)])
def test_a_new_name_keeps_its_action(table, game, begin):
    box = table(game, "Ada", "Bo", "Cy").press(f"{begin} 1 ROLL")
    assert "Yet to act: Bob" in box.reseat("Ada", "Bob", "Cy").press("PUSH 3 ROLL").slip


def test_a_round_ends_when_the_last_to_act_has_left(table):
    box = table("vampire", "Ada", "Bo").press("# 5 1 ROLL 1 ROLL")
    now = fight.current(box.reseat("Ada").campaign.table)
    assert (now.number, now.to_act) == (2, [1])


def test_a_drawback_follows_its_owner(table):
    box = table("storypath", "Ada", "Bo").press("1 4 1 PUSH 2 2 1 ROLL")
    assert "drawback" not in box.reseat("Bo", "Ada").press("1 ROLL").screen
    assert "Ada has a drawback" in box.press("2 ROLL").screen
