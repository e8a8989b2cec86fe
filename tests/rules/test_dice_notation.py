"""Reading dice notation, and refusing it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.book import MOST_DICE, SIDES
from rules.dice.notation import LONGEST, Refusal, parse
from rules.dice.spelling import spell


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
        ("1d20+-5", "1d20-5"),
        ("1d20 - -2", "1d20+2"),
        ("d20++2-+d4", "1d20-1d4+2"),
        ("3d6 X 5", "3d6*5"),
        ("4 x 1d6", "1d6*4"),
        ("(2d6+6)\u00d75", "(2d6+6)*5"),
        ("5*(d4+d6)", "(1d4+1d6)*5"),
        ("8d6\u00f72", "8d6/2"),
        ("(2d6+1)*1", "2d6+1"),
        ("2d20\u226412", "2d20<=12"),
        ("4d6ro<=2<=3", "4d6<=3ro<=2"),
        ("D66", "1d66"),
    ],
)
def test_spellings_of_one_roll(written, meant):
    assert spell(parse(written)) == meant
    assert parse(written) == parse(meant)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("d1!", "2 to 100 sides: write one of those, not 1"),
        ("d1000", "not 1000"),
        ("d0", "not 0"),
        ("0d6", "at least 1"),
        ("2d6+", "nothing after it"),
        ("2d6+--1", "nothing after it"),
        ("2d6 3", "write 2d6+3 to add, or 2d63"),
        ("d20  15", "write d20+15 to add, or d2015"),
        ("1\u00a00d6", "a space parts two digits"),
        ("2d6kh3", "cannot keep or drop"),
        ("2d6kl0", "cannot keep or drop"),
        ("d6dl", "cannot keep or drop"),
        ("999999999d6", "up to 40 dice"),
        ("40d6+d4", "up to 40 dice"),
        ("21d66", "up to 40 dice"),
        ("d66!", "leave out the !"),
        ("d6+10000", "up to 9999"),
        ("d6-10000", "up to 9999"),
        ("2d6+6*5", "write (2d6+6)*5"),
        ("2*d6+1", "write (d6+1)*2"),
        ("3d6*5+1", "only the whole roll"),
        ("2*d6*3", "only the whole roll"),
        ("d6*d6", "only the whole roll"),
        ("12/d6", "only the whole roll"),
        ("(d6", "only the whole roll"),
        ("d6/0", "write 1 to 9999"),
        ("d6*10000", "write 1 to 9999"),
        ("2d20<12", "write 2d20<=12 if 12 counts, or 2d20<=11 if it does not"),
        ("3d6<=10", "or under"),
        ("5d10>8", "write 5d10>=8 if 8 counts, or 5d10>=9 if it does not"),
        ("5d10>8!", "write 5d10>=8! if 8 counts, or 5d10>=9! if it does not"),
        ("5d10!>=8", "write 5d10>=8! "),
        ("5d10!!>8", "write 5d10>=8!! "),
        ("5d10=3", "write 5d10>=3"),
        ("5d10>=", "and a number"),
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
        ("2d6>=7", "none can reach that"),
        ("d20+5>=15", "type it at the box"),
        ("2d6^10", "not '^10'"),
        ("d20+str", "for 'str', write"),
        ("\u0662d6", "is neither"),
        ("7", "no dice"),
        (" ", "no dice"),
        pytest.param("9" * 100_000 + "d6", f"up to {LONGEST} characters", id="very long"),
    ],
)
def test_a_refusal_names_the_cause(written, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        parse(written)


MARKS = ["d", "d6", "2d10", "dF", "%", "+", "-", "!", "k", "kh", "dl", "r", "ro<=", ">", ">=", "<", "=", " "]
MARKS += ["*", "x", "/", "(", ")", "<=", "d66"]
NEARLY_ROLLS = st.lists(st.sampled_from(MARKS) | st.integers(0, 12).map(str), max_size=8).map("".join)


@settings(max_examples=600)
@given(
    st.text()
    | NEARLY_ROLLS
    | NEARLY_ROLLS.map("4d6{}".format)
    | NEARLY_ROLLS.map("(3d8{})/2".format)
    | NEARLY_ROLLS.map(lambda text: text * 500)
)
def test_any_text_is_a_roll_within_the_limits_or_is_refused(text):
    try:
        roll = parse(text)
    except Refusal as error:
        assert 0 < len(str(error)) < 4 * LONGEST
        assert re.search("write|leave", str(error).removeprefix(error.cause))
        return
    assert 1 <= sum(term.count for term in roll.terms) <= MOST_DICE
    assert all(term.sides in SIDES for term in roll.terms)
    assert parse(spell(roll)) == roll
