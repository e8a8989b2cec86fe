"""Reading dice notation, and refusing it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.book import MOST_DICE, SIDES
from rules.dice.forms.notation import LONGEST, NotationError, parse
from rules.dice.wording.spelling import spell


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("d20", "1d20"),
        ("D%", "1d100"),
        ("4df", "4dF"),
        (" 4 D6\tKH 3 + 2 ", "4d6kh3+2"),
        ("2d20kl", "2d20kl1"),
        ("3+d8-1-d4", "1d8-1d4+2"),
        ("-d4+1-1", "-1d4"),
        ("+02d06", "2d6"),
        ("1d20\u00a0\u2212\u00a01", "1d20-1"),
        ("5d10\u22658", "5d10>=8"),
        ("4d6dl1ro<=2", "4d6ro<=2dl1"),
        ("5d10!kh3>=8", "5d10>=8!kh3"),
        ("2d6>=9!!", "2d6>=9!!"),
        ("20d100+20d2-9999", "20d100+20d2-9999"),
    ],
)
def test_spellings_of_one_roll(written, meant):
    assert spell(parse(written)) == meant
    assert parse(written) == parse(meant)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("d1!", "2 to 100 sides, not 1"),
        ("d1000", "2 to 100 sides, not 1000"),
        ("d0", "2 to 100 sides, not 0"),
        ("0d6", "at least 1"),
        ("2d6+", "must follow +"),
        ("2d6+-1", "must follow +"),
        ("2d6kh3", "cannot keep 3 of 2 dice"),
        ("2d6kl0", "cannot keep 0 of 2 dice"),
        ("d6dl", "cannot drop 1 of 1 die"),
        ("999999999d6", "up to 40 dice"),
        ("40d6+d4", "up to 40 dice"),
        ("d6+10000", "up to 9999"),
        ("5d10>8", "write 5d10>=8 if 8 counts, or 5d10>=9 if it does not"),
        ("5d10>8!", "write 5d10>=8! if 8 counts, or 5d10>=9! if it does not"),
        ("5d10!>=8", "write 5d10>=8! "),
        ("5d10!!>8", "write 5d10>=8!! "),
        ("5d10<=3", "only with >="),
        ("5d10>=", "only with >="),
        ("d6!5", "write 1d6!,"),
        ("4d6k3", "write 4d6kh3"),
        ("4d6d1", "write 4d6dl1"),
        ("4d6r1", "write 4d6ro<=1 "),
        ("4d6ro<3", "write 4d6ro<=2 "),
        ("4d6ro<=6", "every die again"),
        ("4d6ro<=0", "no die again"),
        ("4d6ro<=1!", "not both"),
        ("4d6kh3dl1", "only one of kh"),
        ("4d6!!!", "only one !"),
        ("4dF!", "Fudge dice cannot add"),
        ("2d6>=7", "none can reach 7"),
        ("d20+5>=15", "typed at the box"),
        ("2d6*10", "'*10' cannot follow 2d6"),
        ("d20+str", "'str' is neither"),
        ("\u0662d6", "is neither"),
        ("7", "no dice"),
        (" ", "empty"),
        pytest.param("9" * 100_000 + "d6", f"up to {LONGEST} characters", id="very long"),
    ],
)
def test_a_refusal_names_the_cause(written, cause):
    with pytest.raises(NotationError, match=re.escape(cause)):
        parse(written)


MARKS = ["d", "d6", "2d10", "dF", "%", "+", "-", "!", "k", "kh", "dl", "r", "ro<=", ">", ">=", "<", "=", " "]
NEARLY_ROLLS = st.lists(st.sampled_from(MARKS) | st.integers(0, 12).map(str), max_size=8).map("".join)


@settings(max_examples=600)
@given(
    st.text() | NEARLY_ROLLS | NEARLY_ROLLS.map("4d6{}".format) | NEARLY_ROLLS.map(lambda text: text * 500)
)
def test_any_text_is_a_roll_within_the_limits_or_is_refused(text):
    try:
        roll = parse(text)
    except NotationError as error:
        assert 0 < len(str(error)) < 4 * LONGEST
        return
    assert 1 <= sum(term.count for term in roll.terms) <= MOST_DICE
    assert all(term.sides in SIDES for term in roll.terms)
    assert parse(spell(roll)) == roll
