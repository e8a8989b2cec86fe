"""Who a table file's characters are taken for, who may join, and who ends up in which seat."""

import pytest

from firmware_py.config.table_file import parse_table
from firmware_py.config.toml_file import Mistake
from firmware_py.roster import roster
from firmware_py.roster.matching import Matching
from firmware_py.roster.merge import Conflict, Merge
from firmware_py.roster.picture import Base, picture_of
from rules import catalogue
from rules.sheet import MAX_CHARACTERS
from tests.campaign.table import table as text_of
from tests.sheets import group_of


def file_of(*npcs, **seats):
    return parse_table(text_of(*npcs, **seats))


def merged(table, file, base=None, take=True):
    """The table after a load, the file as its next base, and the questions."""
    asked = []

    def takes(conflict):
        asked.append(conflict)
        return take

    merge = Merge(table, file, base, {}, True, {}, takes)
    merge.run(Matching(table, file.sheets, base.file.sheets if base else {}, {}).holders, ())
    return table.after(merge.edits), Base(file._replace(sheets=merge.picture)), asked


def begun(*npcs, **seats):
    return merged(catalogue.table(catalogue.DEFAULT, {}), file_of(*npcs, **seats))[:2]


def seats_at(table):
    return {each.with_secrets.name: each.seat for each in table.characters() if not each.away}


def without(table, name):
    return table.after(roster.named(table, name).leave())


@pytest.mark.parametrize(
    ("file", "another"),
    [
        (file_of(Cy=1), True),
        (file_of(Cy=1, Bo=2), False),
        (file_of("Rat"), False),
    ],
)
def test_another_group_takes_two_players_gone_and_a_new_one_come(file, another):
    table, base = begun("Foreman", Al=1, Bo=2)
    assert Matching(table, file.sheets, base.file.sheets, {}).may_be_another_group == another


def test_a_player_who_was_never_in_the_file_has_gone_only_if_a_newcomer_has_their_seat():
    table, _ = begun(Al=1, Bo=2)
    assert [each.name for each in Matching(table, file_of(Cy=2).sheets, {}, {}).gone] == ["Bo"]


@pytest.mark.parametrize(
    ("file", "doubts"),
    [
        (file_of(Al=1, Cy=2), [("Cy", 2, "Marianne")]),
        (file_of(Al=1, Mariane=5), [("Mariane", 2, "Marianne")]),
        (file_of(Al=1, Cy=5), []),
        (file_of(Al=1, Cy=2, Mariane=5), [("Cy", 2, "Marianne")]),
        (file_of(Al=1, Mariane=5, Cy=2), [("Mariane", 2, "Marianne")]),
        (file_of(Mariane=1), [("Mariane", 1, "Al")]),
    ],
)
def test_a_new_name_is_doubted_for_its_seat_or_else_its_spelling_and_nobody_twice(file, doubts):
    table, base = begun(Al=1, Marianne=2)
    found = Matching(table, file.sheets, base.file.sheets, {}).doubts()
    assert [(each.name, each.number, each.sheet.name) for each in found] == doubts


@pytest.mark.parametrize("seat", [1, 4])
def test_a_moved_player_may_be_meant_by_a_new_name_in_either_seat(seat):
    table, base = begun(Al=1)
    table = table.after(table.sheet(1).move_to(4))
    [doubt] = Matching(table, file_of(Cy=seat).sheets, base.file.sheets, {}).doubts()
    assert doubt.sheet.name == "Al"


@pytest.mark.parametrize(("name", "doubts"), [("Marianne", 1), ("Marianna", 0)])
def test_a_misspelling_may_mean_a_player_who_is_away_but_not_an_npc(name, doubts):
    table, _ = begun("Marianna", Marianne=1)
    assert len(Matching(without(table, name), file_of(**{name + "h": 5}).sheets, {}, {}).doubts()) == doubts


def test_a_former_name_does_not_claim_someone_who_is_in_the_file_already():
    table, _ = begun(Al=1)
    former = {"seat 1": ["old"]}
    assert Matching(table, file_of(Old=2).sheets, {}, former).holders["old"] == "seat 1"
    assert "old" not in Matching(table, file_of(Old=2, Al=1).sheets, {}, former).holders


def test_two_players_swap_seats_unasked():
    table, base = begun(Al=1, Bo=2)
    table, _, asked = merged(table, file_of(Al=2, Bo=1), base)
    assert (seats_at(table), asked) == ({"Al": 2, "Bo": 1}, [])


@pytest.mark.parametrize(("take", "seats"), [(True, {"Al": 2, "Bo": 5}), (False, {"Al": 5, "Bo": 2})])
def test_whoever_loses_a_seat_has_the_movers_old_one(take, seats):
    table, base = begun(Al=5)
    table = table.after(roster.joining(table, "Bo", 2))
    table, _, asked = merged(table, file_of(Al=2), base, take)
    assert (seats_at(table), asked) == (seats, [Conflict("Seat 2", "player", None, "Bo", "Al")])


@pytest.mark.parametrize(("take", "loser"), [(True, "P1"), (False, "New")])
def test_nobody_is_moved_to_the_gms_seat_for_want_of_another(take, loser):
    table, _ = begun(**{f"P{seat}": seat for seat in range(1, 10)})
    seats = seats_at(merged(table, file_of(New=1), take=take)[0])
    assert [name for name, seat in seats.items() if seat is None] == [loser]


@pytest.mark.parametrize(("take", "seats"), [(True, {"Al": 3}), (False, {})])
def test_a_file_with_no_base_asks_before_it_brings_someone_back(take, seats):
    table, _, asked = merged(without(begun(Al=1)[0], "Al"), file_of(Al=3), take=take)
    assert (seats_at(table), asked) == (seats, [Conflict("Al", "place", None, "away", "here")])


@pytest.mark.parametrize(("has_base", "name"), [(True, "AL"), (False, "Al")])
def test_new_capitals_are_an_edit_only_against_a_base(has_base, name):
    table, base = begun(Al=1)
    table, _, asked = merged(table, file_of(AL=1), base if has_base else None)
    assert (seats_at(table), asked) == ({name: 1}, [])


def test_the_last_place_can_be_taken_and_those_away_take_none():
    table, _ = begun(*(f"N{n}" for n in range(1, MAX_CHARACTERS)))
    assert roster.no_room(table) is None
    full = merged(table, file_of("Last"))[0]
    assert roster.refusal(full, "Extra") == "Too many: retire one"
    assert roster.refusal(full, "Renamed", roster.named(full, "Last")) is None
    with pytest.raises(Mistake, match="more than 200"):
        merged(full, file_of("Extra"))
    assert roster.no_room(without(full, "Last")) is None
    assert "Extra" in seats_at(merged(without(full, "Last"), file_of("Extra"))[0])


def test_a_name_is_refused_to_all_but_its_owner_even_if_they_are_unmet_or_away():
    table = without(begun("Foreman", Al=1, Bo=2)[0], "Bo")
    refusals = [roster.refusal(table, name, table.sheet(1)) for name in ("AL", "foreman", "bo")]
    assert refusals == [None, "That name is taken", "Someone away has that name"]


def test_a_seats_own_sheet_is_free_until_a_named_player_has_it_or_sits_there():
    table, _ = begun(Al=1)
    table = table.after(table.sheet(1).move_to(2))
    assert [roster.unclaimed(table, seat) for seat in (0, 1, 2, None)] == ["seat 0", None, None, None]


def test_a_saved_file_has_blank_scores_for_players_alone_and_leaves_out_those_away():
    table = without(begun("Foreman", Al=1, Bo=2)[0], "Bo")
    _, player, npc = picture_of(table).values()
    assert (player["who"]["seat"], player["harm"]["Blood"]) == (1, 0)
    assert (list(npc), npc["who"]["name"], "seat" in npc["who"]) == (["who"], "Foreman", False)


def with_hp(hp):
    return parse_table(text_of(Al=1) + f"counters = {{ hp = {hp} }}")


@pytest.mark.parametrize(
    ("box", "file", "saved", "outcome", "asks"),
    [
        (2, 1, None, 2, False),
        (2, 2, None, 2, False),
        (1, 2, None, 2, False),
        (2, 3, None, 2, True),
        (1, 2, 2, 1, True),
        (1, 3, 2, 3, False),
    ],
)
def test_a_value_is_asked_about_only_if_it_could_undo_play_or_another_copy(box, file, saved, outcome, asks):
    """The file's base has 1. `saved` is what the save had, where the base is an edited copy of that."""
    table, base, _ = merged(catalogue.table(catalogue.DEFAULT, {}), with_hp(1))
    as_saved = merged(table, with_hp(saved), base)[1].file if saved else None
    table = merged(table, with_hp(box), base)[0]
    table, _, asked = merged(table, with_hp(file), Base(base.file, as_saved), take=False)
    assert (group_of(table.sheet(1), "counters"), bool(asked)) == ({"hp": outcome}, asks)
