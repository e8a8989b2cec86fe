"""Reading a roll as people write it, and refusing one that cannot be rolled or could mean two things."""

import re
from dataclasses import replace

from rules.dice.book import (
    FUDGE_SIDES,
    LARGEST_MODIFIER,
    MOST_DICE,
    SIDES,
    Adding,
    Keeping,
    Roll,
    Selection,
    Term,
)
from rules.dice.wording.spelling import spell_term

LONGEST = 400  # This many characters hold forty terms, and they keep every number short enough to read.

# Word processors and phones put these in place of the plain signs.
_TYPESET = str.maketrans({"\u2212": "-", "\u2013": "-", "\u2014": "-", "\u2265": ">=", "\u2264": "<="})
_DICE = re.compile(r"([0-9]*)d([0-9]+|%|f)")
# This also matches the spellings of other rollers, so that a refusal can say what to write instead.
_RULE = re.compile(r"(!!?|[kd][hl]?|ro?(?:<=?|=)?|[<>]=?|=)([0-9]*)")


class NotationError(ValueError):
    """Its message gives the cause."""


def parse(text: str) -> Roll:
    written = "".join(text.split())
    if len(written) > LONGEST:
        raise NotationError(f"a roll may be up to {LONGEST} characters long")
    written = written.translate(_TYPESET).lower()
    if not written:
        raise NotationError("it is empty: write a roll such as 2d6+1")
    _, *pieces = re.split("([+-])", written if written[0] in "+-" else f"+{written}")
    terms, modifier = [], 0
    for mark, piece in zip(pieces[::2], pieces[1::2], strict=True):
        sign = -1 if mark == "-" else 1
        if not piece:
            raise NotationError(f"a number or more dice must follow {mark}")
        if re.fullmatch("[0-9]+", piece):
            modifier += sign * int(piece)
        else:
            terms.append(replace(_term(piece), sign=sign))
    if not terms:
        raise NotationError("it has no dice: write a roll such as 2d6+1")
    if sum(term.count for term in terms) > MOST_DICE:
        raise NotationError(f"a roll may have up to {MOST_DICE} dice")
    if abs(modifier) > LARGEST_MODIFIER:
        raise NotationError(f"a roll may add or take away up to {LARGEST_MODIFIER}")
    return Roll(tuple(terms), modifier)


def _term(written: str) -> Term:
    if not (dice := _DICE.match(written)):
        if re.match("[0-9]+[<>=]", written):
            raise NotationError("a target for the total is typed at the box, so leave it out of the roll")
        raise NotationError(f"{written!r} is neither a number nor dice such as 2d6, d% or 4dF")
    sides = {"%": 100, "f": FUDGE_SIDES}.get(dice[2]) or int(dice[2])
    term = Term(int(dice[1] or 1), sides, fudge=dice[2] == "f")
    if term.count == 0:
        raise NotationError("0 dice cannot be rolled: there must be at least 1")
    if sides not in SIDES:
        raise NotationError(f"a die has {SIDES[0]} to {SIDES[-1]} sides, not {sides}")
    at, last_mark = dice.end(), ""
    while at < len(written):
        if not (rule := _RULE.match(written, at)):
            raise NotationError(
                f"{written[at:]!r} cannot follow {written[:at]}: "
                "the box knows +, -, kh, kl, dh, dl, !, !!, ro<= and >="
            )
        mark, number = rule[1], int(rule[2]) if rule[2] else None
        if last_mark.startswith("!") and mark[0] in "<>=":
            raise _ambiguous(written, f"{_counting(term, number)} to count the dice that reach it")
        term, at, last_mark = _with_rule(term, written, mark, number), rule.end(), mark
    _check(term)
    return term


def _with_rule(term: Term, written: str, mark: str, number: int | None) -> Term:
    if mark[0] == "!":
        _only_once(bool(term.adding), "! or !!")
        if number is not None:
            raise _ambiguous(
                written, f"{spell_term(replace(term, adding=Adding(mark)))}, where a top face adds a die"
            )
        return replace(term, adding=Adding(mark))
    if mark[0] in "kd":
        _only_once(term.selection is not None, "of kh, kl, dh and dl")
        keeping = Keeping({"k": "kh", "d": "dl"}.get(mark, mark))
        selected = replace(term, selection=Selection(keeping, 1 if number is None else number))
        if mark != keeping:
            raise NotationError(f"{mark} needs h for highest or l for lowest: write {spell_term(selected)}")
        return selected
    if mark[0] == "r":
        _only_once(term.replace_up_to is not None, "ro<=")
        if mark != "ro<=" or number is None:
            highest = max(1, (number or 1) - mark.endswith("<"))
            usual = spell_term(replace(term, replace_up_to=highest))
            raise _ambiguous(written, f"{usual} to roll a die of {highest} or less again, once")
        return replace(term, replace_up_to=number)
    _only_once(term.count_from is not None, ">=")
    if mark == ">" and number is not None:
        either, other = _counting(term, number), _counting(term, number + 1)
        rest = written.partition(f">{number}")[2]
        raise _ambiguous(written, f"{either}{rest} if {number} counts, or {other}{rest} if it does not")
    if mark != ">=" or number is None:
        raise NotationError(f"dice are counted only with >= and a number, as in {_counting(term, number)}")
    return replace(term, count_from=number)


def _counting(term: Term, number: int | None) -> str:
    return spell_term(replace(term, count_from=term.value(term.sides) if number is None else number))


def _ambiguous(written: str, instead: str) -> NotationError:
    return NotationError(f"dice rollers read {written} in different ways: write {instead}")


def _only_once(already: bool, rule: str) -> None:
    if already:
        raise NotationError(f"the same dice may have only one {rule}")


def _check(term: Term) -> None:
    top = term.value(term.sides)
    if term.adding and term.fudge:
        raise NotationError("Fudge dice cannot add dice: leave out the !")
    if term.adding and term.replace_up_to is not None:
        raise NotationError(
            "dice rollers differ on whether an added die is rolled again: write ! or ro<=, but not both"
        )
    if term.replace_up_to is not None and not term.value(1) <= term.replace_up_to < top:
        which = "every die" if term.replace_up_to >= top else "no die"
        raise NotationError(f"ro<={term.replace_up_to} would roll {which} again")
    if term.count_from is not None and term.count_from > top and term.adding is not Adding.INTO:
        raise NotationError(
            f">= counts single dice, and none can reach {term.count_from}: "
            "a target for the total is typed at the box"
        )
    if term.selection:
        keeping, number = term.selection
        if number == 0 or not 1 <= term.kept(term.count) <= term.count:
            dice = "1 die" if term.count == 1 else f"{term.count} dice"
            raise NotationError(f"it cannot {'drop' if keeping.drops else 'keep'} {number} of {dice}")
