"""The values on a sheet: reading them, their limits, their edits, and the words for a change."""

import pytest

from rules import catalogue, reading, wounds
from rules.counters import COUNTERS, MAX_COUNT, Count
from rules.differences import differences, in_sentences
from rules.edits import Add, Address, Held, Reveal, Set, find, summed
from rules.groups import Labelled, Phrases
from rules.reading import Unreadable
from rules.table import Table
from rules.words import grid
from tests.rules.test_dice_fights import GOBLINS, TABLE
from tests.sheets import group_of

AT = Address("seat 1", "harm", "Blood")


def with_ann(seat=None, **counters):
    """A table with one character, who is an NPC unless she has a seat."""
    table = catalogue.table("dice", {})
    ann = table.sheet_of("ann")
    table = table.after([*ann.create("Ann", 1), *ann.move_to(seat), *ann.meet()])
    for name, count in counters.items():
        table = table.after(table.sheet_of("ann").set(COUNTERS, name, count))
    return table


@pytest.mark.parametrize(
    ("given", "count"),
    [
        (0, Count(0)),
        ("0/1", Count(0, 1)),
        ("5/5", Count(5, 5)),
        (MAX_COUNT, Count(9_999_999)),
        (3.0, Count(3)),
    ],
)
def test_counts_at_their_limits_are_read(given, count):
    assert COUNTERS.parse("hp", given) == count


@pytest.mark.parametrize("given", [-1, "0/0", "6/5", MAX_COUNT + 1, "1/2/3", True, 2.5])
def test_counts_past_their_limits_are_refused(given):
    with pytest.raises(Unreadable, match="is not a count"):
        COUNTERS.parse("hp", given)


@pytest.mark.parametrize(
    ("made", "most", "now", "fresh"), [(6, 9, 2, 9), (5, 9, 2, 5), (6, None, 2, 6), (5, 1, 1, 1)]
)
def test_a_count_that_was_made_full_is_made_full_at_a_new_maximum(made, most, now, fresh):
    count = Count(made, 6).set_to(3).set_to(2).limited_to(most)
    assert (count.now, count.as_made) == (now, Count(fresh, most))


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        (8, Add(AT, 5, 0, 9), 9),
        (2, Add(AT, -5, 1, 9), 1),
        (2, Add(AT, -2, 0, 9, 0), None),
        (None, Add(AT, 2, 0, 9, 3, ""), 5),
        (None, Add(AT, -2, 0, 9, 0, ""), None),
        (None, Add(AT, 2, 0, 9, 0), None),
        (None, Add(AT, 2, 0, 9, None, ""), None),
        (None, Set(AT, 2, None), None),
    ],
)
def test_an_edit_stops_at_its_limits_and_makes_a_value_only_with_a_label(before, edit, after):
    sheets = {} if before is None else summed({}, [Set(AT, before)])
    assert edit.apply(sheets) == (before is not None or after is not None)
    held = find(sheets, AT)
    assert (held and held.value) == after and bool(sheets) == (after is not None)


@pytest.mark.parametrize(("was", "printed", "now"), [(False, 4, True), (False, 5, False), (True, 5, True)])
def test_only_the_value_that_was_printed_is_revealed(was, printed, now):
    assert Reveal(AT, printed).changed(Held(4, shown=was)).shown is now


@pytest.mark.parametrize(
    ("counters", "is_down", "seen"),
    [
        ({"HP": Count(0)}, True, "down"),
        ({"HP": Count(1)}, False, "?"),
        ({"luck": Count(0)}, False, "?"),
        ({"luck": Count(0, took=2)}, True, "down"),
        ({"luck": Count(1, took=2)}, False, "took 2"),
        ({"luck": Count(0, took=2), "hp": Count(1)}, False, "took 2"),
        ({"luck": Count(0), "hp": Count(0)}, True, "?"),
        ({"luck": Count(0, took=2), "gold": Count(5)}, True, "down"),
    ],
)
def test_an_npc_is_down_by_hit_points_or_else_by_a_counter_that_damage_emptied(counters, is_down, seen):
    ann = with_ann(**counters).sheet_of("ann")
    assert (wounds.is_down(ann), wounds.as_seen(ann, next(iter(counters)))) == (is_down, seen)


@pytest.mark.parametrize(
    ("amount", "words"), [(0, "took 0"), (1, "took 1, 4 in all"), (4, "took 4"), (-1, "healed 1")]
)
def test_a_wound_gives_the_damage_in_all_only_if_there_was_more(amount, words):
    assert wounds.in_words(with_ann(hp=Count(5, took=4)).sheet_of("ann"), "hp", amount) == words


@pytest.mark.parametrize(
    ("seat", "change", "sentences"),
    [
        (1, lambda ann: ann.call("Bea"), ["Ann is now called Bea."]),
        (1, lambda ann: ann.move_to(2), ["Ann is now in seat 2."]),
        (1, lambda ann: ann.move_to(None), ["Ann leaves seat 1."]),
        (1, lambda ann: ann.leave(), ["Ann leaves. The sheet is kept."]),
        (1, lambda ann: ann.vanish(), ["Ann and their sheet are gone."]),
        (1, lambda ann: ann.rename(COUNTERS, "hp", "life"), ["Ann:  hp is now life"]),
        (1, lambda ann: ann.remove(COUNTERS, "hp"), ["Ann:  hp 5 -> none"]),
        (1, lambda ann: wounds.wound(ann, "hp", 2), ["Ann:  hp 5 -> 3"]),
        (None, lambda ann: wounds.wound(ann, "hp", 2), ["Ann:  took 0 -> 2"]),
        (None, lambda ann: ann.add(COUNTERS, "hp", 2), []),
        (None, lambda ann: ann.remove(COUNTERS, "hp"), []),
    ],
)
def test_a_change_is_told_as_far_as_the_players_may_know(seat, change, sentences):
    was = with_ann(seat, hp=Count(5))
    now = was.after(change(was.sheet_of("ann")))
    found = differences(was, now, {COUNTERS.key: COUNTERS}.get)
    assert [line.text for line in in_sentences(was, now, found)] == sentences


def test_two_values_with_one_label_are_told_apart_by_a_number():
    held = {"a": Held([1], "HP", rank=2), "b": Held([2], "hp", rank=1)}
    assert Table({"seat 1": {"counters": held}}).sheet(1).items(COUNTERS) == {"hp": "b", "HP 2": "a"}


def test_a_value_with_no_label_takes_the_lowest_free_number():
    group = Labelled("injuries", (), unlabelled="Injury")
    assert [group.free_name(taken) for taken in ([], ["Injury", "Injury 3"])] == ["Injury", "Injury 2"]


def test_a_list_has_up_to_99_phrases_and_a_bad_one_is_counted_from_one():
    omens = Phrases("omens")
    assert len(omens.parse("", ["x" * 200] * 99)) == 99
    for given, cause in ((["x"] * 100, "up to 99"), (["x", "x" * 201], "in phrase 2,")):
        with pytest.raises(Unreadable, match=cause):
            omens.parse("", given)


@pytest.mark.parametrize(
    ("value", "quote"), [("x" * 40, "x" * 40), ("x" * 41, "x" * 40 + "..."), ("a\nb", "a?b")]
)
def test_a_quote_is_cut_after_forty_characters_and_has_no_control_code(value, quote):
    assert reading.quoted(value) == f'"{quote}"'


@pytest.mark.parametrize(("name", "cut"), [("x" * 40, "x" * 37), ("x" * 36 + " yyy", "x" * 36)])
def test_a_numbered_name_is_cut_to_the_limit(name, cut):
    assert reading.numbered(name, 12) == f"{cut} 12"


def test_words_lose_soft_hyphens_and_have_spaces_for_control_codes():
    assert reading.words("Zo\u00ade\u0308\x07 B\tC", 7) == "Zo\u00eb B C"


def test_a_grid_that_does_not_fit_has_shorter_headings_or_becomes_words():
    heading, row = grid("Sheets", ["Ann"], {"Will": ["1"], "Blood": ["2"], "Concentration": ["3"]})
    assert heading.ever_shorter_headings == [
        ["Will", "Blood", "Concentratio"],
        ["Will", "Blood", "Concen"],
        ["Will", "Bl", "Co"],
    ]
    assert (heading.as_text.text, row.as_text.text) == ("Sheets", "Ann:  Will 1,  Blood 2,  Concentration 3")


@pytest.mark.parametrize(("keys", "hp"), [("9 PUSH 5", "9/9"), ("9 PUSH 0", 9), ("9 PUSH 3 0", "9/30")])
def test_a_counters_maximum_is_never_below_it_and_zero_means_none(sit, keys, hp):
    box = sit(table=TABLE).press(f"# GIVE 1 0 1 1 {keys} ROLL")
    assert group_of(box.campaign.table.sheet(1), "counters")["hp"] == hp


@pytest.mark.parametrize(
    ("was", "typed", "asks"),
    [(16, "9 9", False), (16, "1 0 0", True), (40, "1 2 0", False), (40, "1 2 1", True)],
)
def test_a_number_is_unusual_above_both_99_and_three_times_the_old_one(sit, was, typed, asks):
    box = sit(table=TABLE.replace("ac = 16", f"ac = {was}")).press(f"# GIVE 1 2 {typed} ROLL", sure=False)
    assert box.asks_of_the_unusual == asks


def test_an_edit_is_foretold_and_one_that_changes_nothing_says_so(sit):
    box = sit(table=TABLE).press("# GIVE 1 1 ROLL")
    assert box.screen.startswith("Ash: Nothing is changed.") and not box.facts("edit")
    assert box.press("1 PUSH ROLL").slip.endswith("Ash: it stays at its limit")
    assert box.press("1 GIVE 3").screen == "hp: Ash\nSubtract 3\n24/24 -> 21/24"


def test_adding_to_an_unhurt_npcs_hit_points_is_a_secret_even_at_their_limit(sit):
    box = sit(table=TABLE.replace("hp = 7", 'hp = "6/7"')).press(f"{GOBLINS} # GIVE 9")
    for _ in range(2):
        assert box.press("1 PUSH ROLL").slip.endswith("Goblin: a secret is changed")
