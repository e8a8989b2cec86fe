"""Where a form's digits go, what its buttons do there, and what it shows and doubts."""

import pytest

from firmware_py.forms.real_dice import enter_faces
from firmware_py.forms.state import FormState
from firmware_py.pages.form import form_page
from firmware_py.screen.view import Cells
from rules.steps import Branch, Button, Digit, Hand, Listed, Mode, Number, Onward, Ready, Recruit, Toggle, Who
from rules.words import Text
from tests.firmware_py.test_pages import TABLE, form, press
from tests.seat import tabs, words

READY = Ready("T")
LAST = Number("z", "Z", 0)
SIGNED = Number("n", "N", 0, range(-20, 6))
WIDE = Number("n", "N", None, range(5, 31))
SECRET = Number("n", "N", None, range(31), secret=True)
SEAT = Who("who", "Seat", None, range(10))


def typed(keys, *steps, **options):
    return press(form(*steps, table=TABLE, **options)[0], keys)


@pytest.mark.parametrize(
    ("field", "keys", "values"),
    [
        (WIDE, "3 0", (30, 0)),
        (Number("n", "N", 0, range(30)), "3 1", (3, 1)),
        (SECRET, "9 1 ROLL", None),
        (SECRET, "0 9 1", (9, 1)),
        (SIGNED, "GIVE 2 0 1", (-20, 1)),
        (SIGNED, "GIVE 3 1", (-3, 1)),
        (SIGNED, "GIVE PUSH 3 1", (3, 1)),
        (SIGNED, "GIVE ROLL", None),
        (Number("n", "N", 0, range(-30, 31), minus_last=True), "GIVE 2 GIVE 1", (-2, 1)),
        (Number("n", "N", 0, buttons=((Button.PUSH, "All", 9),)), "PUSH 1", (9, 1)),
        (WIDE, "2 ROLL", None),
        (WIDE, "2 * 7 1", (7, 1)),
        (WIDE, "7 1 * * 8", (8, 0)),
        (Listed("n", "N", None, {1: "a", 2: "b"}, (12,)), "1 2", (1, 2)),
        (Listed("n", "N", None, {9: "a", 90: "b"}), "0 9 2", (9, 2)),
    ],
)
def test_a_field_ends_when_no_further_digit_could_belong_to_it(field, keys, values):
    page, taken = form(field, LAST, READY)
    press(page, f"{keys} ROLL")
    assert [tuple(each.values()) for each in taken] == ([values] if values else [])


@pytest.mark.parametrize(
    ("field", "keys", "refusal"),
    [
        (WIDE, "3 1", "Type 5 to 30"),
        (Digit("n", "N", 1, range(1, 6)), "0", "Type 1 to 5"),
        (Number("n", "N", 1, (1, 3)), "2", "2 is not on offer"),
        (Number("n", "N", 1, (1, 3), secret=True), "2", "Not that number"),
        (Who("n", "N", 1, range(1, 3)), "4", "4 is not on offer"),
        (LAST, "1 1", "Too many digits"),
    ],
)
def test_a_refused_digit_says_why(field, keys, refusal):
    assert words(typed(keys, field, READY)).splitlines()[0] == refusal


ROWS = (LAST, Who("who", "Seat", None, range(10), optional=True, new_row=True), Number("b", "B", 0))
UNUSUAL = Number("n", "N", 50, range(100), usual=range(5, 20))


@pytest.mark.parametrize(
    ("steps", "keys", "doubt"),
    [
        ((UNUSUAL,), "", ""),
        ((UNUSUAL,), "1 9", ""),
        ((UNUSUAL,), "2 0", "N 20 is unusual."),
        ((UNUSUAL,), "0", "N 0 is unusual."),
        ((UNUSUAL,), "0 0", ""),
        ((UNUSUAL,), "2 0 *", ""),
        ((LAST,), "1 1", "A digit did not fit."),
        ((LAST,), "1 1 * 1", ""),
        ((Digit("d", "D", 1), WIDE), "1 4 7", "A digit did not fit."),
        ((LAST, WIDE), "1 4 7", ""),
        ((WIDE, Digit("d", "D", 1)), "4 7", ""),
        (ROWS, "1 2", "The last digit added a seat."),
        (ROWS, "1 2 3", ""),
        (ROWS[1:], "2", ""),
        ((*ROWS[:2], WIDE), "1 2 1", ""),
        ((LAST, Who("who", "Seat", None, range(10), new_row=True), WIDE), "1 2", ""),
        ((LAST, Who("who", "Seat", None, range(10), optional=True), WIDE), "1 2", ""),
        ((*ROWS[:2], Number("b", "B", None, optional=True)), "1 2", ""),
    ],
)
def test_a_form_is_doubted_only_for_a_sign_of_a_slip(steps, keys, doubt):
    assert typed(keys, *steps, READY).state.doubt == doubt


def test_a_refusal_that_roll_passes_over_is_asked_about_and_star_keeps_the_numbers():
    page = typed("1 7 ROLL", LAST, Number("n", "N", 0, range(6)), Ready("T", confirm="Book It"))
    assert words(page) == "Is this what you meant?\nZ 1,  N 0\nA digit did not fit."
    assert tabs(page)["PUSH"] == "Yes, book It"
    assert words(press(page, "*")) == "T\nZ 1, N 0"
    assert words(press(page, "ROLL GIVE")) == "T\nZ 0, N 0"


def test_retyping_a_correction_starts_from_what_is_on_record():
    page = typed("9 9 ROLL GIVE", LAST, UNUSUAL, READY, values={"z": 4, "n": 7})
    assert page.state.form.values == {"z": 4, "n": 7} and page.state.correcting


MODE = Mode("m", Button.PUSH, ("On", "Off"))
BRANCH = Branch("m", Button.PUSH, ("Open", ""))
TOGGLE = Toggle("m", Button.PUSH, ("One", "Two", "Three"))
RECRUIT = Recruit("m", Button.PUSH, ("Ally", ""))


@pytest.mark.parametrize(
    ("steps", "fresh", "correcting"),
    [
        ((MODE, LAST), "On", "On"),
        ((BRANCH, LAST), "Open", None),
        ((LAST, TOGGLE), "One", None),
        ((LAST, Toggle("m", Button.PUSH, ("One", "Two"), fix=SEAT.fix)), "One", "One"),
        ((LAST, Onward("On to N"), SIGNED), "On to N", None),
        ((WIDE, Onward("On to Z"), LAST), None, None),
        ((LAST, WIDE, RECRUIT), "Ally", None),
        ((SEAT, LAST, RECRUIT), None, None),
        ((SEAT, TOGGLE, LAST), None, None),
        ((LAST, Number("b", "B", 0, new_row=True), RECRUIT), None, None),
        ((Branch("far", Button.PUSH, ("Far", "")), MODE, LAST), "On", "On"),
        ((MODE, LAST, Toggle("t", Button.PUSH, ("One", "Two"))), "On", "On"),
        ((SIGNED, TOGGLE), "One", "Plus"),
    ],
)
def test_push_goes_to_the_nearest_tab_that_may_be_used(steps, fresh, correcting):
    assert tabs(typed("", *steps, READY)).get("PUSH") == fresh
    assert tabs(typed("", *steps, READY, values={"z": 1})).get("PUSH") == correcting


@pytest.mark.parametrize(
    ("steps", "keys", "values", "cursor"),
    [
        ((LAST, TOGGLE), "PUSH PUSH", {"z": 0, "m": 2}, 0),
        ((LAST, TOGGLE), "4 PUSH PUSH PUSH", {"z": 4, "m": 0}, 1),
        ((WIDE, TOGGLE), "2 PUSH", {"n": None, "m": 0}, 0),
        ((MODE, SIGNED), "1 PUSH", {"m": 1, "n": 0}, 0),
        ((MODE, Mode("o", Button.GIVE, ("On", "Off")), LAST), "PUSH GIVE", {"m": 0, "o": 1, "z": 0}, 0),
        ((LAST, BRANCH, WIDE), "4 PUSH *", {"z": 4, "m": 0, "n": None}, 1),
        ((BRANCH, Branch("o", Button.GIVE, ("Too", "")), LAST), "PUSH GIVE *", {"m": 1, "o": 0, "z": 0}, 0),
        ((LAST, RECRUIT, WIDE), "PUSH", {"z": 0, "m": 1, "n": None}, 1),
        ((WIDE, RECRUIT, LAST), "PUSH", {"n": None, "m": 1, "z": 0}, 0),
        ((LAST, WIDE, RECRUIT), "PUSH", {"z": 0, "n": None, "m": 1}, 0),
    ],
)
def test_a_tab_changes_its_own_setting_and_moves_on_only_from_a_good_number(steps, keys, values, cursor):
    state = typed(keys, *steps, READY).state
    assert (state.form.values, state.cursor) == (values, cursor)


@pytest.mark.parametrize(
    ("ready", "values", "cursor"),
    [
        (READY, {}, 0),
        (READY, {"z": 0}, 1),
        (Ready("T", filled=True), {}, 2),
        (Ready("T", filled=True), {"z": 3}, 1),
        (Ready("T", filled=True, again="Again"), {}, 0),
    ],
)
def test_a_form_opens_at_its_first_empty_field(ready, values, cursor):
    assert FormState.opened(form(LAST, SIGNED, ready)[0].state.build, values).cursor == cursor


FIGHT = (
    Who("one", "Seat", 1, range(10)),
    Number("a", "A", 3),
    Who("two", "Seat", 2, range(10), new_row=True),
    Number("b", "B", 4),
    Ready("Fight", review=(Text("Both"),), filled=True),
)


@pytest.mark.parametrize(
    ("keys", "cursor", "numbers"),
    [
        ("2", 3, (3, 4)),
        ("1 7", 4, (7, 4)),
        ("1 *", 4, (3, 4)),
        ("1 ROLL", 4, (3, 4)),
        ("GIVE", 1, (3, 4)),
        ("1 7 GIVE 8", 2, (8, 4)),
    ],
)
def test_from_a_full_forms_review_a_seat_visits_its_row_and_give_goes_through_all(keys, cursor, numbers):
    page, taken = form(*FIGHT, table=TABLE)
    page.state = FormState.opened(page.state.build, {})
    state = press(page, keys).state
    assert (state.cursor, (state.form.values["a"], state.form.values["b"]), taken) == (cursor, numbers, [])


def test_a_review_that_must_always_be_seen_comes_before_the_roll():
    page, taken = form(SIGNED, Ready("T", "50%", review=(Text("Total"),), always=True))
    assert words(press(page, "ROLL")) == "T 50%\nTotal" and not taken
    assert press(page, "ROLL") and taken == [{"n": 0}]


NOTED = Ready("T", "50%", prompt=(Text("Prompt"),), notes=(Text("Note"),))
ASKED = Number("a", "A", 1, ask="Ask", legend="Hint")


@pytest.mark.parametrize(
    ("steps", "keys", "screen"),
    [
        ((WIDE, NOTED), "", "T\nN _\nPrompt"),
        ((WIDE, NOTED), "7", "T 50%\nN 7\nPrompt\nNote"),
        ((ASKED, NOTED), "", "T 50%\nA 1\nAsk  Hint\nPrompt\nNote"),
        ((ASKED, LAST, NOTED), "", "T 50%\nA 1, Z 0\nAsk  Hint\nPrompt"),
        ((WIDE, LAST, READY), "2", "T\nN 2, Z _"),
        ((SECRET, READY), "2", "T\nN ?"),
        ((SIGNED, READY), "GIVE", "T\nN -\nNow type the number"),
        ((Number("b", "B", 0, bonus=True), READY), "", "T\nB _"),
        ((Number("b", "B", 0, bonus=True), READY), "0", "T\nB 0"),
        ((Number("b", "B", 2, bonus=True), READY), "", "T\nB 2"),
        ((Number("b", "B", 0, bonus=True, words={0: ("B", "none")}), READY), "", "T\nB none"),
        ((Digit("d", "D", 1), READY), "", "T\nD 1\nType one digit  (0 = 10)"),
        ((Digit("d", "D", 1, range(1, 10)), READY), "", "T\nD 1"),
        ((Number("b", "B", 0, caption="T"), READY), "", "T\nB 0"),
        ((SEAT, LAST, READY), "1", "T: Kitt\nZ 0"),
        ((SEAT, Number("b", "B", 0, caption="Foe"), READY), "1", "T: Foe\nB 0"),
        ((SEAT, LAST, Ready("A longer title", "50%")), "1", "Kitt 50%\nZ 0"),
        ((SEAT, READY), "", "T: Which seat?\n1 Kitt\n2 Zoë\n0 GM\nEmpty seats: 3-9"),
        (
            (Who("w", "W", None, (1, 3, 4, 6, 8, 9)), READY),
            "",
            "T: Which seat?\n1 Kitt\nEmpty seats: 3-4, 6, 8-9",
        ),
        ((Who("w", "W", None, (0, 3, 4)), READY), "", "T: Which seat?\nType a seat: 3-4\n0 is the GM"),
        ((Who("w", "W", None, (3, 4)), READY), "", "T: Which seat?\nType a seat: 3-4"),
        ((Who("w", "W", 4, (3, 4)), READY), "", "T: Which seat?\n4 Seat 4\nEmpty seats: 3"),
        (
            (Who("w", "W", None, (1, 3), notes={3: "hurt"}), READY),
            "",
            "T: Which seat?\n1 Kitt\n3 Seat 3 hurt",
        ),
        (
            (Who("w", "W", 2, range(10), listed=(2, 1), due="round 2"), READY),
            "",
            "Which seat? round 2\n2 Zoë\n1 Kitt",
        ),
        (
            (Listed("l", "L", 0, {-1: "Poor", 0: "Fair", 1: "Good"}), READY),
            "GIVE",
            "T: now press its number -_\n1 Poor",
        ),
    ],
)
def test_what_a_form_shows(steps, keys, screen):
    assert words(typed(keys, *steps)) == screen


def test_a_correction_leaves_out_the_advice_and_names_the_seat():
    assert words(typed("", ASKED, READY, values={"a": 2})) == "T\nA 2"
    assert words(typed("", SEAT, READY, values={"who": 4})).startswith("T: Which seat? seat 4\n1 Kitt")


def test_the_underline_does_not_count_the_seat_that_has_joined_the_heading():
    assert Cells((("Z", "4"), ("N", "")), 1) in typed("1 4", SEAT, LAST, WIDE, READY).parts()


@pytest.mark.parametrize(
    ("again", "tab"), [("", "Next"), ("Redo", "Redo"), ("Roll all of that once more", "Again")]
)
def test_rolls_tab_offers_a_roll_again_in_words_that_fit(again, tab):
    assert tabs(typed("", Who("w", "W", 1, range(10)), LAST, Ready("T", again=again)))["ROLL"] == tab


def real_dice(sides, keys, *hands):
    taken = []
    return press(
        form_page(lambda: enter_faces(sides, dict(enumerate(hands, 1)), taken.append), None), keys
    ), taken


@pytest.mark.parametrize(
    ("sides", "hand", "keys", "shown"),
    [
        (10, Hand(1, 2, "Al  Tough"), "", "Real dice: Al\nDie 1 _, Die 2 _\nType each d10  (0 = 10)"),
        (12, Hand(1, 2, "Al"), "", "\nType each d12 (1 is 01)"),
        (12, Hand(1, 1, "Al"), "", "\nType each d12"),
        (6, Hand(1, 5, "Al"), "1 2 3", "\nDie 1 1, Die 2 2, Die 3 3, Die 4 _\nType each d6"),
        (6, Hand(1, 5, "Al"), "1 2 3 4", "\nDie 5 _\nType each d6"),
        (6, Hand(1, 3, "Al", apart=1, kind="Wild"), "1 2", "\nDie 1 1, Die 2 2, Wild _\nType each d6"),
        (6, Hand(1, 2, "Al", again=6), "6 6 1", "Added 1, Added _\nDie 2 adds a d6"),
        (6, Hand(1, 2, "Al", replaced=(1,)), "4 1", "Again _\nRoll die 2 again"),
        (100, Hand(1, 1, "Al"), "", "\nDie 1.  Tens die: 7 is 70"),
        (100, Hand(1, 1, "Al"), "7", "\nTens 70, Units _\nUnits die: 00 and 0 is 100"),
        (100, Hand(1, 1, "Al", again=100), "0 0", "\nDie 1 adds a d100.  Tens die: 7 is 70"),
        (
            6,
            Hand(1, 4, "Al", fudge=True),
            "GIVE 0 PUSH",
            "\nDie 1 -, Die 2 blank, Die 3 +, Die 4 _\n0 is blank. 1-6 for a d6",
        ),
    ],
)
def test_each_real_die_is_asked_for_by_name(sides, hand, keys, shown):
    assert words(real_dice(sides, keys, hand)[0]).endswith(shown)


@pytest.mark.parametrize(
    ("sides", "fudge", "keys", "faces"),
    [
        (100, False, "0 0 0 1 7 0 9 9", (100, 1, 70, 99)),
        (6, True, "GIVE 0 PUSH 7 6", (1, 3, 5, 6)),
        (6, False, "0 7 1 6 2 3", (1, 6, 2, 3)),
    ],
)
def test_real_dice_give_the_faces_that_were_typed(sides, fudge, keys, faces):
    assert real_dice(sides, f"{keys} ROLL", Hand(1, 4, "Al", fudge=fudge))[1] == [{1: faces}]


def test_real_dice_are_reviewed_by_name_only_if_several_roll():
    al, bo = Hand(1, 1, "Al"), Hand(2, 1, "Bo")
    assert words(real_dice(6, "4", al)[0]) == "Real dice\n4"
    assert words(real_dice(6, "4 5", al, bo)[0]) == "Real dice\nAl 4\nBo 5"
