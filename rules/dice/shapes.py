"""The outline of the notation, for a page that cannot run `notation.parse`.

Every roll fits these shapes. So do a few that are refused for their arithmetic, such as 4d6kh5.
"""

from rules.dice.book import LARGEST_NUMBER, MOST_DICE, SIDES
from rules.dice.notation import LONGEST, TYPESET
from rules.inputs import Shape

_AS_READ = {chr(code): plain for code, plain in TYPESET.items()} | {" ": ""}

_RULE = "!(?![<>])|[kd][hl][0-9]*|ro<=[0-9]+|[<>]=[0-9]+"
_TERM = f"[0-9]*(?:[dw](?:[0-9]+|%)|df)(?:{_RULE})*"
_PIECE = rf"(?:[0-9]+|{_TERM}|\{{{_TERM}(?:,{_TERM})+\}}k[hl][0-9]*)"
_SIGNED = f"[+-]{{0,2}}{_PIECE}"
_SUM = f"{_SIGNED}(?:[+-]{{1,2}}{_PIECE})*"
_DIGITS = len(str(LARGEST_NUMBER))
_FACTOR = f"0*[1-9][0-9]{{0,{_DIGITS - 1}}}"
_SCALABLE = rf"(?:\({_SUM}\)|{_SIGNED})"
_ROLL = f"{_SUM}|{_FACTOR}[*x]{_SCALABLE}|{_SCALABLE}(?:[*x/]{_FACTOR})?"


def _one_of(numbers: range) -> str:
    """A pattern for any one of these numbers, with or without zeros before it."""
    return f"0*(?:{'|'.join(map(str, numbers))})(?![0-9])"


def shapes(*, may_be_a_number: bool) -> tuple[Shape, ...]:
    """The patterns that a roll's text must match, each with its advice. Only damage `may_be_a_number`."""
    has_dice = ".*[dw].*"
    if may_be_a_number:
        has_dice += f"|[0-9]{{1,{_DIGITS}}}"
    odd_sides = f"[dw](?!{_one_of(SIDES)})[0-9]"
    odd_count = f"(?!{_one_of(range(1, MOST_DICE + 1))})[0-9]+[dw][0-9%f]"
    return (
        Shape("(?!.*[0-9] [0-9]).*", "Put a + between the two numbers, or take out the space."),
        Shape(f".{{1,{LONGEST}}}", f"A roll may be up to {LONGEST} characters long.", _AS_READ),
        Shape(_ROLL, "Write only the dice, such as 2d6, 1d20+5, 4d6kh3 or 5d10>=8.", _AS_READ),
        Shape(has_dice, "This has no dice. Write a roll such as 2d6+1.", _AS_READ),
        Shape(f"(?!.*{odd_sides}).*", f"A die has {SIDES[0]} to {SIDES[-1]} sides.", _AS_READ),
        Shape(f"(?!(?:.*[^0-9])?{odd_count}).*", f"A roll has 1 to {MOST_DICE} dice.", _AS_READ),
    )
