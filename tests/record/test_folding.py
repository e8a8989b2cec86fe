"""What the box makes of its entries: the evening's counts, the plays in hand, and what a repair strikes."""

import pytest

from firmware_py.record.entry import Settings, hash_of, is_players_copy, is_sound, public, sealed
from firmware_py.record.gaps import Bridge, which_are_missing
from firmware_py.record.history import MOST_PLAYS, History, StoredHand, StoredPlay
from firmware_py.record.outcomes import Outcomes
from firmware_py.record.snapshot import Snapshot, counted_as
from tests.record.cards import EMPTY

OPENING = {"kind": "opening", "data": {"cause": "start"}}
CUT = {"kind": "cut", "data": {"cut": "12"}}
CLOSING = {"kind": "closing"}


def numbered(*entries):
    usual = {"kind": "fact", "evening": 1, "lines": [], "data": {}}
    return [usual | {"n": n, "slip": n, "hash": f"hash {n}"} | each for n, each in enumerate(entries, 1)]


def folded(*entries, into=Snapshot):
    result = into()
    for entry in numbered(*entries):
        result.fold(entry)
    return result


def move(kept=0, answers=(), **fields):
    named = {"game": "dice", "action": "roll", "title": "Roll", "gist": ["", ""], "done": True}
    empty = {"edits kept": 0, "edits": [], "tallies": [], "rollers": []}
    return named | empty | {"kept": kept, "answers": list(answers)} | fields


def throw(faces, **fields):
    keyed = {"kind": "throw", "key": "00", "position": 1, "cut": "", "data": {"hands": []}}
    return keyed | {"sides": 4, "faces": faces} | fields


@pytest.mark.parametrize(
    ("entry", "counts"),
    [
        ({"kind": "throw"}, ("Rolls", "Typed-in rolls")),
        (throw([1]), ("Rolls", "Uncut rolls")),
        (throw([1], cut="12"), ("Rolls",)),
        ({"kind": "void bids"}, ("Voids",)),
        ({"kind": "correction"}, ("Corrections",)),
        ({"kind": "take back"}, ("Take-backs",)),
        ({"kind": "opening", "data": {"cause": "restart"}}, ("Restarts",)),
        (OPENING, ()),
    ],
)
def test_each_kind_of_entry_is_counted_under_its_own_names(entry, counts):
    assert counted_as(entry) == counts


@pytest.mark.parametrize(
    ("entries", "cut", "lost_at"),
    [
        ([OPENING, OPENING], "", 0),
        ([CUT, OPENING], "", 2),
        ([CUT, OPENING, OPENING], "", 3),
        ([CUT, OPENING, CUT], "12", 0),
        ([CUT, CLOSING, OPENING], "", 0),
        ([CUT, OPENING, CLOSING, OPENING], "", 0),
    ],
)
def test_a_cut_is_missed_from_a_restart_until_it_is_made_again_or_the_evening_ends(entries, cut, lost_at):
    snapshot = folded(*entries)
    assert (snapshot.cut, snapshot.cut_lost_at) == (cut, lost_at)


def test_the_evening_tallies_the_boxs_own_faces_and_each_seats_voids_and_the_next_starts_afresh():
    typed = {"kind": "throw", "sides": 4, "faces": [2]}
    voids = [{"kind": "void", "data": {"seats": seats}} for seats in ([1, 2], [2])]
    evening = [throw([1, 4, 4]), typed, *voids]
    first = folded(*evening)
    assert (first.faces, first.voids) == ({"4": [1, 0, 0, 2]}, {"1": 1, "2": 2})
    second = folded(*evening, CLOSING, OPENING | {"evening": 2})
    assert (second.faces, second.voids, second.counts, second.position) == ({}, {}, {}, 0)


def test_the_evenings_games_are_listed_once_in_the_order_played():
    plays = [{"play": n, "move": move(game=game)} for n, game in enumerate("bab", 2)]
    assert folded({"start": EMPTY}, *plays).games == ["b", "a"]


def test_a_reprint_is_never_the_last_slip_and_a_torn_slip_is_not_added_to():
    assert folded({}, {"kind": "reprint"}).last_slip == 1
    assert [folded({"play": 1, "tear": tear}).slip_owner for tear in (False, True)] == [1, None]


def test_only_none_removes_a_setting():
    settings = Settings(a=1, b=2, c=3)
    settings.change({"a": None, "b": [], "d": None})
    assert settings == {"b": [], "c": 3}


def test_a_private_part_may_be_left_out_but_not_changed():
    entry = sealed({"n": 1, "settings": {"a": 1}}, "salt")
    entry["hash"] = hash_of(entry)
    assert is_sound(entry) and is_sound(public(entry))
    assert not is_sound(entry | {"private": {"settings": {"a": 2}, "salt": "salt"}})
    copies = (entry, public(entry), {"n": 1}, {"withheld": True})
    assert list(map(is_players_copy, copies)) == [False, True, False, True]


def test_exactly_the_latest_plays_can_be_put_right_however_many_edits_lie_between():
    history = History()
    for id in range(1, MOST_PLAYS + 2):
        history.add(StoredPlay(id))
        history.add(StoredPlay())
    assert [play.id for play in history.plays] == list(range(2, MOST_PLAYS + 2))


def test_a_play_that_is_void_or_began_by_a_lost_entry_cannot_be_put_right():
    history = History(items=[StoredPlay(4), StoredPlay(5), StoredPlay(6, voided=True)], last_missing=4)
    assert [play.id for play in history.plays] == [id for id in (4, 5, 6) if history.repairable(id)] == [5]


@pytest.mark.parametrize(("repaired", "pinned"), [(1, [True, False]), (2, [False, False])])
def test_only_a_play_that_is_repaired_after_a_later_one_is_pinned(repaired, pinned):
    history = folded({"play": 1}, {"play": 2}, {"play": repaired, "kind": "correction"}, into=History)
    assert [play.pinned for play in history.plays] == pinned


def test_more_dice_for_an_earlier_play_do_not_make_it_the_last_roll():
    assert folded(*(throw([], play=id) for id in (1, 2, 1)), into=History).last_thrower == 2


def test_a_serial_number_is_never_given_twice():
    plays = [{"play": id, "move": move(serials={"effects": given})} for id, given in ((1, [3, 4]), (2, [1]))]
    assert folded(*plays, into=History).serials == {"effects": 4}


def test_a_later_move_keeps_a_told_secret_and_relabels_only_the_hand_that_it_names():
    play = StoredPlay(1, hands=[StoredHand(index, 1, "old", 6, [3], None) for index in (0, 1)])
    play.take_move(move(answers="abc", secret="a hint"))
    play.take_move(move(kept=1, answers="d", hands=[(1, 5, "new")]))
    assert (play.secret, play.answers) == ("a hint", ["a", "d"])
    assert [(hand.seat, hand.label) for hand in play.hands] == [(1, "old"), (5, "new")]


def test_a_play_is_named_by_who_made_it_or_else_by_its_title():
    plays = [StoredPlay(7, title="Check", who="Kitt"), StoredPlay(7, title="Check"), StoredPlay()]
    assert [play.name for play in plays] == ["Kitt #0007", "Check #0007", "A later edit"]


def test_a_void_leaves_the_mark_of_an_earlier_repair():
    entries = [{"move": move()}, {"kind": "correction", "move": move()}, {"kind": "void"}]
    outcomes = folded(*(each | {"play": 1} for each in entries), into=Outcomes)
    assert (outcomes.struck, outcomes.outcomes) == ({1: ("Corrected", 2), 2: ("Voided", 3)}, {})


def test_a_take_back_strikes_from_the_last_fact_of_a_move_that_it_quotes():
    said = [{"lines": [["plain", text]]} for text in ("pushes", "gives", "pushes", "wins")]
    said[-1]["move"] = move(answers="abc")
    back = {"kind": "take back", "lines": [["plain", "Not: pushes"]], "move": move(kept=2)}
    assert list(folded(*(each | {"play": 1} for each in (*said, back)), into=Outcomes).struck) == [3, 4]


def test_a_play_that_is_brought_forward_is_the_last_to_be_settled():
    moves = [(1, move()), (2, move()), (1, move(forward=True))]
    assert list(folded(*({"play": id, "move": each} for id, each in moves), into=Outcomes).outcomes) == [2, 1]


@pytest.mark.parametrize(("gaps", "ending"), [(20, "19, 20"), (21, "19, 20 and 1 more runs")])
def test_up_to_20_gaps_are_all_named(gaps, ending):
    assert which_are_missing([(n, n) for n in range(1, gaps + 1)]).endswith(f"{ending} are missing")


@pytest.mark.parametrize(("before", "evening"), [({}, 1), (CLOSING, 2)])
def test_a_lost_entry_belongs_to_the_next_evening_only_after_a_closing(before, evening):
    first, _, third = numbered(before, {}, {"evening": 2})
    assert [each["evening"] for each in Bridge().over([first, third])] == [1, evening, 2, 2]
