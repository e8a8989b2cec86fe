"""What is found on a stick, what counts as an edit or as play, and what the screen says of an errand."""

import errno
from itertools import islice

import pytest

from firmware_py.config.toml_file import Mistake
from firmware_py.stick.drive import Drive, StickError
from firmware_py.stick.layout import folders_for, look_over
from firmware_py.stick.overlap import is_play, overlap
from firmware_py.stick.stamp import is_edited, stamp_of, stamped, unstamped
from firmware_py.stick.stick import Errand, Stick

TEXT = 'campaign = "Ash"\n'


def put(stick, *names):
    for name in names:
        (stick / name).parent.mkdir(parents=True, exist_ok=True)
        (stick / name).touch()


def entry(hash, kind="setting", **private):
    return {"hash": hash, "kind": kind, "data": {}} | ({"private": private} if private else {})


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Zo\u00eb's  run-2", "Zoes run-2"),
        ("x" * 41, "x" * 40),
        ("x" * 39 + " y", "x" * 39),
        ("Lpt1", "Campaign Lpt1"),
        ("Conan", "Conan"),
        ("?", "Campaign"),
    ],
)
def test_a_folder_has_a_name_that_any_computer_takes_and_the_next_is_numbered_2(stick, title, name):
    assert [each.name for each in islice(folders_for(stick, title), 2)] == [name, f"{name} (2)"]


def test_saves_are_listed_first_and_then_loose_files_from_the_top_down(stick):
    put(stick, "rollbox/Bay/record-gm.jsonl", "rollbox/ash/record-gm.jsonl", "rollbox/ash/table.toml")
    put(stick, "rollbox/ash/old.toml", "rollbox/new/table.toml", "rollbox/a.toml", "players/record.jsonl")
    put(stick, "Z.JSONL", "b.toml.txt", "._b.toml", "Hardware.toml", "notes.txt", "folder.toml/c.toml")
    assert [(each.label, bool(each.record), bool(each.table)) for each in look_over(stick)] == [
        ("ash", True, True),
        ("Bay", True, False),
        ("players", True, False),
        ("b.toml.txt", False, True),
        ("Z.JSONL", True, False),
        ("a.toml", False, True),
        ("old.toml, ash", False, True),
        ("table.toml, new", False, True),
    ]


def test_only_the_first_100_finds_are_listed(stick):
    put(stick, *(f"{n:03}.toml" for n in range(1, 102)))
    assert look_over(stick)[-1].label == "100.toml"


def test_a_stamp_comes_off_whole_and_differs_from_save_to_save():
    first, second = (stamped(TEXT, 12, "abcdef0123") for _ in range(2))
    assert unstamped(first) == TEXT and stamp_of(first).save != stamp_of(second).save
    assert stamp_of(first)[:2] == (12, "abcdef01")


@pytest.mark.parametrize("start", ['"x', '"1234567890', '"1 2'])
def test_a_stamp_that_was_changed_is_refused(start):
    with pytest.raises(Mistake, match="has been changed"):
        stamp_of(stamped(TEXT, 12, "abcdef01").replace('"12', start))


@pytest.mark.parametrize(
    ("now", "loaded", "loaded_from", "edited"),
    [
        ('"Ash" # A comment', None, "", False),
        ('"Bay"', None, "", True),
        ('"Ash', None, "", True),
        ('"Bay"', "Bay", "stick", False),
        ('"Cove"', "Bay", "elsewhere", True),
        ('"Ash"', "Bay", "stick", True),
        ('"Ash"', "Bay", "elsewhere", False),
    ],
)
def test_a_file_is_edited_if_it_says_what_the_box_has_not_heard(stick, now, loaded, loaded_from, edited):
    text, loads = stamped(TEXT, 12, "abcdef01"), {}
    (stick / "table.toml").write_text(text.replace('"Ash"', now))
    if loaded:
        last = stamp_of(text.replace("Ash", loaded))
        loads[last.save] = {"name": f"{loaded_from}/table.toml", "digest": last.digest_now}
    assert is_edited(stick / "table.toml", loads) == edited


@pytest.mark.parametrize(
    ("ours", "play"),
    [
        *((entry("a", kind), True) for kind in ("throw", "void", "correction", "take back", "void bids")),
        (entry("a", "opening", settings={"game": "dice"}), False),
        (entry("a", "closing"), False),
        (entry("a") | {"sealed": "digest"}, True),
        (entry("a") | {"data": {"waits": True}}, True),
        (entry("a", edits=[]), True),
        (entry("a", settings={"card file": 1, "waiting files": 1, "last loaded 7": 1}), False),
        (entry("a", settings={"card file": 1, "campaign": "Ash"}), True),
        (entry("a", move={"game": "unheard of", "action": "roll"}), True),
    ],
)
def test_an_entry_is_play_unless_it_only_keeps_the_books(ours, play):
    assert is_play(ours, {}) == play


@pytest.mark.parametrize(("own_from", "news"), [(None, True), (2, False), (3, True)])
def test_what_came_from_this_boxs_own_card_is_no_news(own_from, news):
    taken = entry("b", edits=[], settings={"card file": 1})
    assert overlap([entry("a"), taken], [entry("a")], own_from) == (1, news, False, False)


def test_a_lost_entry_is_news_even_if_idle_and_nothing_after_it_counts_as_shared():
    whole, gapped = [entry("a"), entry("b"), entry("c")], [entry("a"), entry("x", "missing"), entry("c")]
    assert overlap(whole, gapped) == (1, True, False, False)
    assert overlap(gapped, whole) == (1, False, True, True)


@pytest.mark.parametrize(
    ("title", "codes"),
    [
        ("Stick full", [errno.ENOSPC, errno.EDQUOT, errno.EFBIG]),
        ("Stick in a muddle", [errno.EEXIST, errno.ENOTDIR, errno.EISDIR]),
        ("Stick read-only", [errno.EROFS, errno.EACCES, errno.EPERM]),
        ("Stick damaged", [errno.EIO]),
    ],
)
def test_each_error_has_its_title(stick, title, codes):
    for code in codes:
        with pytest.raises(StickError) as caught, Drive(stick, mounted=False).explained():
            raise OSError(code, "failed", "name")
        assert caught.value.title == title


def test_a_failed_rename_blames_what_is_in_its_way(stick):
    with pytest.raises(StickError, match="called target"), Drive(stick, mounted=False).explained():
        raise OSError(errno.EISDIR, "failed", "a/source", None, "a/target")


@pytest.mark.parametrize(("saving", "words"), [(True, "Saving to"), (False, "Reading the")])
def test_an_errand_shows_its_progress_and_then_its_news_for_a_minute(stick, saving, words):
    port = Stick(Drive(stick, mounted=False))
    port.start(errand := Errand(lambda drive: "Done", lambda outcome: outcome.result(), saving=saving))
    errand.outcome.result(30)
    assert port.words == f"{words} stick: 0%"
    assert port.step(100) and (port.words, port.due(100)) == ("Done", 160)
    assert not port.step(159.9) and port.words == "Done"
    assert port.step(160) and (port.words, port.due(160)) == ("", None)
