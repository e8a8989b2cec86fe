"""The limits of a roll, the words for it, and the working that its result shows."""

import pytest

from rules.dice import book, working
from rules.dice.notation import LONGEST, Refusal, parse
from rules.dice.saved import ROLLS
from rules.dice.spelling import spell, spell_to_wrap
from rules.reading import Unreadable
from rules.words import Text
from tests.rules.facts import last
from tests.rules.test_dice_fights import TABLE
from tests.rules.test_dice_game import BARE, saved
from tests.sheets import group_of


def sentences(describe, written, *faces):
    roll = parse(written)
    readings = book.settled(roll, [book.read(*each) for each in zip(roll.terms, faces, strict=True)])
    return [line.text for line in describe(roll, readings) if isinstance(line, Text)]


@pytest.mark.parametrize(
    ("written", "faces", "lines"),
    [
        ("d6", [(4,)], []),
        ("2d6/2", [(3, 4)], ["3 + 4 = 7", "7 / 2 = 3,  rounded down"]),
        ("2d6/2", [(4, 4)], ["4 + 4 = 8", "8 / 2 = 4"]),
        ("(d6+1)*5", [(2,)], ["2 + 1 = 3", "3 x 5 = 15"]),
        ("2d6>=5", [(5, 4)], ["1 die is 5 or more"]),
        ("2d6<=2", [(5, 4)], ["0 dice are 2 or less"]),
        ("-2d6", [(5, 4)], ["-5 - 4 = -9"]),
        ("d4+d6>=5", [(2,), (4,)], ["1d4+1d6>=5", "1d6>=5:  0 dice are 5 or more", "2 + 0 = 2"]),
        ("d20!!", [(20, 3)], ["Added into a die: 20 + 3 = 23", "Natural 20!"]),
        ("2d6kh1", [(6, 5)], ["Dropped: 5"]),
    ],
)
def test_the_paper_shows_how_the_dice_come_to_the_total(written, faces, lines):
    assert sentences(working.on_paper, written, *faces) == lines


@pytest.mark.parametrize(("count", "words"), [(8, "1 + " * 7 + "1 = 8,  8 x 2 = 16"), (9, "9 x 2 = 18")])
def test_the_screen_adds_up_no_more_than_eight_dice(count, words):
    assert sentences(working.on_screen, f"{count}d6*2", (1,) * count) == [words]


@pytest.mark.parametrize(
    ("written", "faces", "shown"),
    [
        ("2d6-1", [3, 4], "TOTAL 6\n[3] [4] -1=6"),
        ("d8-d4", [7, 2], "TOTAL 5\nd8 [7] 7\nd4 [2] -2\n7 - 2 = 5"),
        ("2d6>=5", [5, 4], "TOTAL 1\n[5] 4\n1 die is 5 or more"),
    ],
)
def test_the_screen_has_the_total_first_and_labels_only_unlike_dice(sit, written, faces, shown):
    assert sit(*faces, table=saved(written)).press("1 1 ROLL").screen == f"Kitt, hero\n{shown}"


@pytest.mark.parametrize(
    ("written", "twice"), [("2d6+3", "4d6+3"), ("4d6kh3-d4", "8d6kh6-2d4"), ("3d6dl1*2", "6d6dl2*2")]
)
def test_a_critical_doubles_the_dice_and_those_kept(written, twice):
    assert spell(book.doubled(parse(written))) == twice


@pytest.mark.parametrize("written", ["-d20", "d20>=5", "d20!", "d20+d20", "3d20kh2", "{d20,d6}kh"])
def test_only_a_plain_lone_d20_decides_an_attack(written):
    assert book.deciding_d20(parse(written)) is None


@pytest.mark.parametrize(
    "written",
    ["1d6*9999", "1d6/9999", "20d66", "2d6kh2", "1d6>=6", "1d6ro<=5", "1dFro<=0", "{1d4,1d6}kl2", "1d6/2"],
)
def test_a_roll_that_is_just_at_a_limit_is_accepted(written):
    assert spell(parse(written)) == written


def test_a_roll_may_be_exactly_as_long_as_the_limit():
    assert spell(parse("1d6".rjust(LONGEST, "0"))) == "1d6"
    with pytest.raises(Refusal, match="characters long"):
        parse("1d6".rjust(LONGEST + 1, "0"))


@pytest.mark.parametrize(
    ("written", "advice"),
    [
        ("2d6dl0", "leave at least 1 of the 2 thrown"),
        ("d66ro<=11", "leave out the ! or ro<="),
        ("dFro<=1", "after ro<=, write 0 to 0"),
        ("d6ro<=6", "after ro<=, write 1 to 5"),
        ("d6ro<1", "write 1d6ro<=1 to roll a die of 1 or less again, once"),
        ("d6ro<2", "write 1d6ro<=1 to roll a die of 1 or less again, once"),
        ("d6ro<=1ro<=2", "leave the other out"),
        ("d6>=2<=5", "leave the other out"),
        ("d6<", "write 1d6<=1"),
        ("2d6-", "write a number or more dice after -"),
        ("d6+1/2", "write (d6+1)/2 for the whole roll"),
        ("{d4,d6}kh3", "keep 1 to 2 of those in the braces"),
        ("{d4,d6}kh0", "keep 1 to 2 of those in the braces"),
    ],
)
def test_a_refusal_ends_with_what_to_write(written, advice):
    with pytest.raises(Refusal) as refusal:
        parse(written)
    assert str(refusal.value) == f"{refusal.value.cause}: {advice}"


@pytest.mark.parametrize(
    ("written", "wrapped"),
    [("1d4+1d6+1d8-1d10+100",) * 2, ("1d4+1d6+1d8-1d10+1000", "1d4 +1d6 +1d8 -1d10 +1000")],
)
def test_only_a_roll_that_is_longer_than_a_line_gets_spaces(written, wrapped):
    assert spell_to_wrap(parse(written)) == wrapped


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"dice": "d6", "over": 0}, "1d6,  0 or more"),
        ({"dice": "d6", "under": 0}, "1d6,  0 or less"),
        ({"dice": "d6", "over": -9999}, "1d6,  -9999 or more"),
        ({"dice": "d6", "results": {"1": "x" * 200, "2+": 7}}, "1d6,  2 results"),
        ({"dice": "d%", "results": {str(total): "x" for total in range(1, 101)}}, "1d100,  100 results"),
        (
            {"dice": "d6", "against": "ac", "damage": 9999, "off": "luck"},
            "1d6,  against ac,  for 9999,  off luck",
        ),
    ],
)
def test_a_saved_roll_in_brief(written, words):
    assert ROLLS.words(ROLLS.parse("roll", written)) == words


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"results": {"1+": "x"}, "damage": 1}, "deals no damage"),
        ({"results": {"1+": "x" * 201}}, "needs words"),
        ({"results": {"1+": True}}, "needs words"),
        ({"results": {}}, "1 to 100"),
        ({"off": "hp"}, "no damage to take off"),
        ({"against": "-15"}, "each name a counter"),
        ({"damage": True}, "not dice in quotes"),
        ({"damage": 10000}, "no dice"),
    ],
)
def test_parts_of_a_saved_roll_that_will_not_do(parts, cause):
    with pytest.raises(Unreadable, match=cause):
        ROLLS.parse("roll", {"dice": "d6", **parts})


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("d6", "d8", "hit d6 -> d8"),
        (None, "d8", "hit none -> d8"),
        ("d6", None, "hit d6 -> none"),
        ("d6", "d6", ""),
        ("d6", {"dice": "d6", "over": 3}, "hit roll saved"),
        ({"dice": "d6", "over": 3}, None, "hit roll removed"),
    ],
)
def test_a_change_of_a_saved_roll_is_spelt_out_only_for_bare_dice(old, new, words):
    assert ROLLS.old_and_new("hit", *(each and ROLLS.parse("hit", each) for each in (old, new))) == words


@pytest.mark.parametrize(
    ("aim", "answer", "kept"),
    [
        ('against = "ac"', "GIVE", "1d20+1"),
        ("under = 9", "GIVE", {"dice": "1d20+1", "under": 9}),
        ("over = 9", "PUSH 1 6 ROLL", {"dice": "1d20+1", "over": 9, "damage": "1d6"}),
        ('against = "dodge"', "PUSH 1 6 ROLL", {"dice": "1d20+1", "against": "dodge", "damage": "1d6"}),
    ],
)
def test_a_roll_that_is_changed_at_the_panel_keeps_what_it_must_beat(sit, aim, answer, kept):
    box = sit(table=TABLE.replace('against = "ac"', aim, 1)).press(f"# GIVE 1 0 2 2 1 2 0 1 ROLL {answer}")
    assert group_of(box.campaign.table.sheet(1), "rolls")["sword"] == kept


@pytest.mark.parametrize(("more", "tab"), [("1", "+1 die"), ("2", "+2 dice"), ("3", "Minus")])
def test_more_dice_are_offered_only_up_to_forty_in_all(sit, more, tab):
    assert sit(table=BARE).press(f"1 GIVE 3 8 6 {more}").hints.get("GIVE") == tab


@pytest.mark.parametrize(("presses", "roll"), [("PUSH", "5dFkh4"), ("PUSH PUSH", "5dFkl4")])
def test_where_give_is_the_minus_push_also_gives_disadvantage(sit, presses, roll):
    assert last(sit(table=saved("4dF")).press(f"1 1 {presses} ROLL"))["roll"] == roll


@pytest.mark.parametrize("written", ["4dF", "d6-d8"])
def test_a_roll_that_can_fall_below_zero_can_have_such_a_target(sit, written):
    assert last(sit(table=saved(written)).press("1 1 GIVE 2 ROLL"))["target"] == -2


def test_a_roll_under_says_by_how_much_it_missed(sit):
    box = sit(12, table=saved("d20")).press("1 1 9 GIVE ROLL")
    assert box.slip.endswith("Needed 9 or less, missed by 3") and last(box)["under"] is True


@pytest.mark.parametrize(("face", "drawn"), [(2, "Low"), (3, "Mid"), (4, "Mid"), (5, "High")])
def test_a_result_includes_both_ends_of_its_run(sit, face, drawn):
    results = '{ "2-" = "Low", "3-4" = "Mid", "5+" = "High" }'
    box = sit(face, table=f'{BARE}\nrolls = {{ it = {{ dice = "d6", results = {results} }} }}')
    assert last(box.press("1 1 ROLL"))["result"] == drawn
