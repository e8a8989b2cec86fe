import random

import pytest

from rules import catalogue
from tests.soak import Follower, random_keys, soak, table_for

CHECK = "1 7 2 1 5 ROLL PUSH"


def test_a_few_kills_lose_nothing(tmp_path):
    seen = soak(tmp_path, kills=10, seed=1)
    assert sum(times for what, times in seen.items() if what.startswith("kill at")) == 10
    assert seen["throw"]


@pytest.mark.parametrize("game", catalogue.TITLES)
def test_the_soaks_keys_really_play(sit, game):
    seat = sit(table=table_for(game), entropy=random.Random(0).randbytes)
    seat.press(random_keys(random.Random(0), game, 150))
    follower = Follower(seat.data)
    follower.after_run(paper_of(seat), "")
    follower.at_end()
    assert follower.seen[f"throw in {game}"] >= 5
    assert not seat.rig.box.powering_off


def paper_of(seat):
    seat.rig.finish_printing()
    return "".join(f"{line.text}\n" for line in seat.rig.printer.paper)


def test_the_witness_notices_bad_paper(sit):
    seat = sit(3, 6, 2).press(CHECK)
    paper = paper_of(seat)
    with pytest.raises(AssertionError, match="not recorded"):
        Follower(seat.data).after_run(paper.replace("[6]", "[7]"), "")
    with pytest.raises(AssertionError, match="no COPY"):
        Follower(seat.data).after_run(paper * 2, "")
    with pytest.raises(AssertionError, match="logged"):
        Follower(seat.data).after_run(paper, "rollbox: A fault stopped the play")
    follower = Follower(seat.data)
    follower.after_run(paper[: paper.index("PUSH")], "")
    with pytest.raises(AssertionError, match=r"never printed in full: \[2\]"):
        follower.at_end()


def test_the_witness_notices_another_record(sit):
    follower = Follower(sit().press(CHECK).data)
    follower.after_run("", "")
    follower.data = sit().press(f"{CHECK} {CHECK}").data
    with pytest.raises(AssertionError, match="lost or changed"):
        follower.after_run("", "")
