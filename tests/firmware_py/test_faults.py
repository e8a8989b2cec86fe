"""Power cuts, upgrades, bugs and bad cards."""

import resource
import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from firmware_py.record.reader import FILE_NAME
from firmware_py.record.snapshot import Snapshot
from firmware_py.record.store import InUse
from firmware_py.verify import verify_file
from rules import catalogue
from rules.game import Action
from rules.rustbelt import checks
from rules.rustbelt.wording import dialogue
from tests.campaign.table import goals, latest, price
from tests.seat import Seat

CHECK = "1 1 0 9 9 ROLL"
KITT = '[[character]]\nname = "Kitt"\nseat = 1\nattributes = { tough = 4 }'


def is_won(box):
    """Whether `CHECK` has just been won, at the Price that its die sets."""
    [face] = [entry["faces"] for entry in box.entries if "faces" in entry][-1]
    return goals(box) == [(True, 98 - face)]


def side(seat, performance, goal, price):
    return {"seats": [seat], "performance": performance, "goal": goal, "price": price}


@pytest.mark.parametrize(
    ("game", "dice", "before", "after", "kind", "facts"),
    [
        ("rustbelt", (3, 6, 2), "1 7 2 1 5 ROLL", "PUSH", "outcome", {"outcomes": [side(1, 13, True, 2)]}),
        (
            "rustbelt",
            (9, 6),
            "# 1 1 5 0 2 5 0 ROLL PUSH",
            "GIVE",
            "outcome",
            {"outcomes": [side(1, 14, False, 0), side(2, 11, True, 3)]},
        ),
        ("rustbelt", (9, 2), "# 5 1 1 7 0 2 5 0 ROLL GIVE", "3 ROLL", "outcome", {"influence": 19}),
        ("storypath", (8, 8, 8, 1), "1 4 0 1 GIVE 2 ROLL", "1 ROLL", "bought", {"levels": [2]}),
        ("vampire", (6, 2, 2, 2), "1 4 0 2 ROLL", "GIVE", "outcome", {"result": "win at a cost"}),
        ("astro inferno", (2,), "1 1 5 0 ROLL", "PUSH 2", "spent", {"use": "An aspect", "left": 1}),
        ("infowar", (3, 3, 3, 3), "1 ROLL ROLL *", "# 9 1 1 2 ROLL", "outcome", {"degree": 2}),
    ],
)
def test_the_box_comes_back_to_the_same_question(sit, game, dice, before, after, kind, facts):
    box = sit(*dice, table=f'game = "{game}"').press(before)
    frame = box.frame
    assert box.restart().restart().frame == frame
    assert latest(box, "opening")["cause"] == "restart" and "RESTART" in box.paper
    assert facts.items() <= box.press(after).facts(kind)[-1].items()
    assert (len(box.facts("throw")), box.facts("void")) == (1, [])


def test_a_half_sealed_round_is_voided_and_asked_again(sit):
    box = sit(7, 7).press("# 1 1 5 0 2 5 0 ROLL PUSH 3 ROLL 3 ROLL PUSH 7 3 1 ROLL").restart()
    assert box.entries[-1]["kind"] == "void bids" and "BIDS VOID" in box.slip
    assert box.screen.startswith("Deadlock, round 2 1 of 2")
    bids = box.press("1 ROLL 2 ROLL").facts("reveal")[-1]["bids"]
    assert bids == [{"seat": 1, "bid": 1, "total": 3 + 1}, {"seat": 2, "bid": 2, "total": 3 + 2}]


@pytest.mark.parametrize("edited", [KITT.replace("4", "10"), "", "not TOML"])
def test_editing_the_table_file_in_the_dark_changes_nothing_about_the_open_roll(sit, tmp_path, edited):
    box = sit(5, table=KITT).press("1 1 0 1 5 ROLL")
    question = box.page.choice
    (tmp_path / "table0.toml").write_text(edited)
    box.restart().press("*")
    assert box.page.choice == question
    assert box.press("PUSH").facts("outcome") == [{"outcomes": [side(1, 5 + 4, True, 6)]}]


@pytest.mark.parametrize("change", ["question", "crash"])
def test_a_play_that_an_upgrade_cannot_resume_is_voided_in_public(sit, monkeypatch, caplog, change):
    box = sit(1, 2).press(f"{CHECK} PUSH 1 ROLL")
    before = box.entries
    real = checks.check
    replacement = {
        "question": lambda attempt: real(replace(attempt, challenge=1)),
        "crash": None,
    }
    monkeypatch.setattr(checks, "check", replacement[change])
    box.restart()
    assert (box.entries[-1]["kind"], box.entries[-1]["play"]) == ("void", before[-1]["play"])
    assert box.facts("void")[0]["seats"] == [] and "VOID" in box.slip
    assert box.entries[: len(before)] == before
    assert box.navigator.at_home
    assert price(box) == 97
    assert any(record.exc_info for record in caplog.records) == (change == "crash"), "only a bug is logged"
    caplog.clear()


@pytest.mark.parametrize(
    ("module", "name", "keys"), [(dialogue, "short", CHECK), (checks, "fallout", f"{CHECK} PUSH")]
)
def test_a_bug_voids_the_play_with_its_dice_and_returns_home(sit, monkeypatch, caplog, module, name, keys):
    box = sit()
    with monkeypatch.context() as patch:
        patch.setattr(module, name, None)
        box.press(keys)
    assert "TypeError" in caplog.text
    caplog.clear()
    assert "The roll is void" in box.screen
    assert len(box.facts("void")) == 1 and box.slip.endswith(f"\n{box.entries[1]['faces'][0]}")
    assert is_won(box.press(f"{CHECK} PUSH"))
    assert [entry["position"] for entry in box.entries if "faces" in entry] == [1, 2]


@contextmanager
def full_card():
    """No file may grow, or be written at all."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only_card(box):
    database = box.box.campaigns._record._store._db
    database.execute("PRAGMA query_only = ON")
    yield
    database.execute("PRAGMA query_only = OFF")


@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_a_bad_card_refuses_the_roll_and_says_why(sit, fault):
    box = sit()
    paper = box.paper
    with full_card() if fault == "full" else read_only_card(box):
        screen = box.press(CHECK).screen
    assert f"The card is {fault}" in screen
    assert box.paper == paper
    assert latest(box.press("* ROLL"), "check")["challenge"] == 99 and box.page.choice.seat == 1
    assert [entry["position"] for entry in box.entries if "faces" in entry] == [1]


def test_a_failed_write_loses_no_answer_and_reveals_no_bid(sit):
    box = sit(7, 7).press("# 1 1 5 0 2 5 0 ROLL PUSH 3 ROLL 9")
    with read_only_card(box):
        box.press("ROLL")
    assert "bid 3" not in box.paper and not box.facts("reveal")
    [reveal] = box.press("* ROLL").facts("reveal")
    assert [(each["seat"], each["bid"]) for each in reveal["bids"]] == [(1, 3), (2, 9)]
    assert "bid 3" in box.slip


def test_a_card_that_is_full_at_the_start_says_so_until_it_is_not(sit):
    box = sit(1).press(CHECK)
    box.rig.finish_printing()
    box.close()
    with full_card():
        screen = box.restart().press("PUSH").screen
    assert screen.startswith("CANNOT ROLL\nThe card is full")
    assert goals(box.press("ROLL PUSH")) == [(True, 97)]


def test_a_record_on_a_full_card_can_still_be_verified(sit):
    box = sit().press(f"{CHECK} PUSH")
    box.close()
    with full_card():
        verdict = verify_file(box.data / FILE_NAME)
    assert verdict.sound


def test_a_newer_record_is_refused_untouched(sit):
    box = sit().press(f"{CHECK} PUSH")
    box.rig.finish_printing()
    box.close()
    with closing(sqlite3.connect(box.data / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 16")
    before = (box.data / FILE_NAME).read_bytes()
    box.restart().press(f"{CHECK} PUSH")
    assert "newer rollbox" in str(box.box.campaigns.refusal)
    assert "newer rollbox" in box.screen
    box.close()
    assert (box.data / FILE_NAME).read_bytes() == before


def test_a_second_box_on_the_same_record_is_refused(sit):
    box = sit()
    with pytest.raises(InUse, match="already using the record"):
        Seat(box.data)
    assert is_won(box.press(f"{CHECK} PUSH"))


@pytest.mark.parametrize("statement", ["UPDATE entry SET body = '{}'", "DELETE FROM entry"])
def test_the_record_is_append_only(sit, statement):
    with closing(sqlite3.connect(sit().data / FILE_NAME)) as database:
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            database.execute(statement)
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


@pytest.mark.parametrize(
    "edit", ["DELETE FROM note", "UPDATE note SET body = replace(body, 'price', 'prize')"]
)
def test_a_lost_or_spoilt_snapshot_is_rebuilt(sit, edit):
    box = sit(*[1] * 30).press(f"{CHECK} PUSH" + " 1 ROLL PUSH" * 29)
    assert Snapshot.load(box.campaign.journal.reader.note("snapshot")).n > 64
    with closing(sqlite3.connect(box.data / FILE_NAME)) as database, database:
        database.execute(edit)
    assert price(box.restart()) == 97 * 30


def test_play_goes_on_without_paper_and_the_slips_follow_in_order(sit):
    box = sit(9, 9)
    box.rig.finish_printing()
    box.rig.printer.unplugged = True
    clean = box.frame
    box.press("1 7 0 1 5 ROLL 2 7 0 1 5 ROLL * * *")
    assert (box.rig.spool.trouble, box.rig.spool.waiting) == ("No printer", 2)
    assert box.frame != clean
    box.rig.printer.unplugged = False
    box.rig.advance(30)
    assert [line.split()[0] for line in box.paper.splitlines() if line.startswith("#")] == [
        "#0001",
        "#0002",
        "#0005",
    ]


def test_the_log_is_written_over_instead_of_growing(sit):
    box = sit().press(f"{CHECK} PUSH" + " 1 ROLL PUSH" * 20, pace=0.6)
    size = (box.data / f"{FILE_NAME}-wal").stat().st_size
    box.press(" 1 ROLL PUSH" * 40, pace=0.6)
    assert (box.data / f"{FILE_NAME}-wal").stat().st_size < 1.5 * size


def test_a_game_whose_home_screen_breaks_gives_way_to_another(sit, monkeypatch, caplog):
    box = sit(table='game = "infowar"')
    broken = replace(catalogue.load("infowar"), home=Action("broken", "Broken", None))
    monkeypatch.setattr("rules.infowar.game.GAME", broken)
    assert "A fault stops InfoWar. The game is now The Rustbelt." in box.restart().screen
    assert "A fault stops InfoWar." in box.slip
    assert is_won(box.press(f"{CHECK} PUSH"))
    assert "A fault stops InfoWar" in box.press("# 0 5 5").screen
    assert "TypeError" in caplog.text
    caplog.clear()


def test_rewording_an_action_does_not_void_its_open_play(sit, monkeypatch):
    box = sit(1).press(CHECK)
    game = catalogue.load("rustbelt")
    monkeypatch.setattr("rules.rustbelt.game.GAME", replace(game, home=replace(game.home, title="Try")))
    assert goals(box.restart().press("PUSH")) == [(True, 97)]
