"""Reading a roll as people write it, and refusing one that cannot be rolled or could mean two things."""

import re
from dataclasses import replace

from rules.dice import book
from rules.dice.book import LARGEST_NUMBER, MOST_DICE, SIDES, Adding, Roll, Selection, Target, Term
from rules.dice.spelling import spell_term

LONGEST = 400  # This many characters hold forty terms, and they keep every number short enough to read.

# Word processors and phones put these in place of the plain signs.
TYPESET = str.maketrans(
    {"\u2212": "-", "\u2013": "-", "\u2014": "-", "\u2265": ">=", "\u2264": "<=", "\xd7": "x", "\xf7": "/"}
)
_SCALED = re.compile(r"(?:([0-9]+)[*x])?(?:\(([^()*x/]*)\)|([^()*x/]*))(?:([*x/])([0-9]+))?")
_GAP = re.compile(r"(?<=[0-9]) (?=[0-9])")
_GERMAN = re.compile(r"(?<![a-z])w(?=[0-9%])")  # W is for Wuerfel.
# A book gives a monster's damage as "13 (2d8 + 4) slashing".
_WITH_AVERAGE = re.compile(r"\s*[0-9]+\s*\(([^()]*[dDwW][0-9][^()]*)\)[^()]*")
_WITH_WORDS = re.compile(r"([^()]*[0-9%])[\s,(]+[^\W\d]{4}[^0-9]*")
_DICE = re.compile(r"([0-9]*)d([0-9]+|%|f)")
# This also matches the spellings of other rollers, so that a refusal can say what to write instead.
_RULE = re.compile(r"(!!?|[kd][hl]?|ro?(?:<=?|=)?|[<>]=?|=)([0-9]*)")
_RIVALS = re.compile(r"\{([^{}]*,[^{}]*)\}k([hl])([0-9]*)")
_BONUS_IN_BRACES = re.compile(r"\{[^{}]*[+-]")
_BEST_OF = "write {1d8!!,1d6!!}kh+2, with kh for the highest or kl for the lowest"
_A_TARGET = 'for a target, write { dice = "d20+5", over = 15 }, or under, or type it at the box'


class Refusal(ValueError):
    """The `cause` quotes nothing, since a roll may be a secret. The whole message says what to write."""

    def __init__(self, cause: str, instead: str) -> None:
        super().__init__(f"{cause}: {instead}")
        self.cause = cause


def parse(text: str) -> Roll:
    written = _GERMAN.sub("d", "".join(text.split()).translate(TYPESET).lower())
    if len(written) > LONGEST:
        raise Refusal(f"a roll may be up to {LONGEST} characters long", "write a shorter one")
    if pasted := _WITH_AVERAGE.fullmatch(text):
        raise Refusal(
            "keep only the dice in the brackets, and not their average", f"write {pasted[1].strip()}"
        )
    if (pasted := _WITH_WORDS.fullmatch(text)) and _DICE.search(pasted[1].lower()):
        raise Refusal("keep only the dice, and not the words after them", f"write {pasted[1].strip()}")
    if _GAP.search(spaced := " ".join(text.split())):
        added, joined = _GAP.sub("+", spaced), _GAP.sub("", spaced)
        raise Refusal("a space parts two digits", f"write {added} to add, or {joined}")
    parts = _SCALED.fullmatch(written)
    if not parts or (parts[1] and parts[4]):
        raise Refusal("only the whole roll is multiplied or divided, once", "write 3d6*5, (2d6+6)*5 or 8d6/2")
    roll = _sum(parts[2] or parts[3] or "")
    if not (number := parts[1] or parts[5]):
        return roll
    if parts[3] and re.search("[^+-][+-]", parts[3]):
        whole = f"({parts[3]}){parts[4] or '*'}{number}"
        raise Refusal("it is not clear what is multiplied or divided", f"write {whole} for the whole roll")
    if not 1 <= int(number) <= LARGEST_NUMBER:
        raise Refusal("it cannot be multiplied or divided by that", f"write 1 to {LARGEST_NUMBER}")
    return replace(roll, divisor=int(number)) if parts[4] == "/" else replace(roll, times=int(number))


def _sum(written: str) -> Roll:
    if _BONUS_IN_BRACES.search(written):
        raise Refusal("what is added or taken away goes after the braces", _BEST_OF)
    # A sheet's template puts a signed number after the plus or minus.
    _, *pieces = re.split("([+-]{1,2})", written if written.startswith(("+", "-")) else f"+{written or 0}")
    terms, modifier, best = list[Term](), 0, None
    for marks, piece in zip(pieces[::2], pieces[1::2], strict=True):
        sign = -1 if marks.count("-") == 1 else 1
        if not piece:
            raise Refusal("a + or - has nothing after it", f"write a number or more dice after {marks}")
        if re.fullmatch("[0-9]+", piece):
            modifier += sign * int(piece)
        elif piece.startswith("{") and not best:
            rivals, best = _rivals(piece)
            terms += [replace(each, sign=sign) for each in rivals]
        else:
            terms.append(replace(_term(piece), sign=sign))
    if not terms:
        raise Refusal("it has no dice", "write a roll such as 2d6+1")
    if sum(term.thrown[0] for term in terms) > MOST_DICE:
        raise Refusal(f"a roll may have up to {MOST_DICE} dice", "write it as two rolls")
    if abs(modifier) > LARGEST_NUMBER:
        raise Refusal(f"a roll may add or take away up to {LARGEST_NUMBER}", "write a smaller number")
    return Roll(tuple(terms), modifier, best=best)


def _rivals(written: str) -> tuple[list[Term], Selection]:
    """Unlike dice in braces, and how many of them count."""
    if not (braces := _RIVALS.fullmatch(written)):
        raise Refusal("braces hold two or more kinds of dice, and say which to keep", _BEST_OF)
    terms = [replace(_term(each), rival=True) for each in braces[1].split(",")]
    if not 1 <= (number := int(braces[3] or 1)) <= len(terms):
        raise Refusal("it cannot keep that many", f"keep 1 to {len(terms)} of those in the braces")
    return terms, Selection(drops=False, highest=braces[2] == "h", number=number)


def _term(written: str) -> Term:
    if not (dice := _DICE.match(written)):
        if written.startswith("{"):
            raise Refusal("a roll may have one pair of braces", "write it as two rolls")
        if re.match("[0-9]+[<>=]", written):
            raise Refusal("a target is no part of the dice", _A_TARGET)
        raise Refusal("a part is neither a number nor dice", f"for {written!r}, write 3, 2d6, d% or the like")
    sides = {"%": 100, "f": book.FUDGE_SIDES}.get(dice[2]) or int(dice[2])
    term = Term(int(dice[1] or 1), sides, fudge=dice[2] == "f")
    if term.count == 0:
        raise Refusal("no dice cannot be rolled", "write at least 1 before the d")
    if sides not in SIDES:
        raise Refusal(f"a die has {SIDES[0]} to {SIDES[-1]} sides", f"write one of those, not {sides}")
    at, last_mark = dice.end(), ""
    while at < len(written):
        if not (rule := _RULE.match(written, at)):
            known = f"write +, -, *, /, kh, kl, dh, dl, !, !!, ro<=, >= or <=, not {written[at:]!r}"
            raise Refusal("the box does not know what follows the dice", known)
        mark, number = rule[1], int(rule[2]) if rule[2] else None
        if last_mark.startswith("!") and mark[0] in "<>=":
            raise _ambiguous(f"{_counting(term, mark, number)} to count the dice")
        term, at, last_mark = _with_rule(term, written[rule.end() :], mark, number), rule.end(), mark
    _check(term)
    return term


def _with_rule(term: Term, following: str, mark: str, number: int | None) -> Term:
    if mark[0] == "!":
        _only_once(term.adding, "! or !!")
        adding = replace(term, adding=Adding(mark))
        if number is not None:
            raise _ambiguous(f"{spell_term(adding)}, where a top face adds a die")
        return adding
    if mark[0] in "kd":
        _only_once(term.selection, "of kh, kl, dh and dl")
        selection = Selection(mark[0] == "d", mark in ("k", "kh", "dh"), 1 if number is None else number)
        selected = replace(term, selection=selection)
        if len(mark) == 1:
            raise Refusal("k and d need h for highest or l for lowest", f"write {spell_term(selected)}")
        return selected
    if mark[0] == "r":
        _only_once(term.replace_up_to is not None, "ro<=")
        if mark != "ro<=" or number is None:
            highest = max(1, (number or 1) - mark.endswith("<"))
            usual = spell_term(replace(term, replace_up_to=highest))
            raise _ambiguous(f"{usual} to roll a die of {highest} or less again, once")
        return replace(term, replace_up_to=number)
    _only_once(term.counting, ">= or <=")
    if mark == "=" or number is None:
        raise Refusal("dice are counted with >= or <= and a number", f"write {_counting(term, mark, number)}")
    if mark in "<>":
        beyond = number + (1 if mark == ">" else -1)
        either, other = (_counting(term, mark, each) + following for each in (number, beyond))
        raise _ambiguous(f"{either} if {number} counts, or {other} if it does not")
    return replace(term, counting=Target(number, mark == "<="))


def _counting(term: Term, mark: str, number: int | None) -> str:
    return spell_term(replace(term, counting=Target(1 if number is None else number, mark[0] == "<")))


def _ambiguous(instead: str) -> Refusal:
    return Refusal("dice rollers read it in different ways", f"write {instead}")


def _only_once(already: object, rule: str) -> None:
    if already:
        raise Refusal(f"the same dice may have only one {rule}", "leave the other out")


def _check(term: Term) -> None:
    bottom, top, again = term.value(term.faces[0]), term.value(term.sides), term.replace_up_to
    if term.adding and term.fudge:
        raise Refusal("Fudge dice cannot add dice", "leave out the !")
    if term.sides == book.D66 and (term.adding or again is not None):
        raise Refusal("a die made of two cannot add dice or be rolled again", "leave out the ! or ro<=")
    if term.adding and again is not None:
        raise Refusal("dice rollers differ on rolling an added die again", "write ! or ro<=, but not both")
    if again is not None and not bottom <= again < top:
        cause = f"it would roll {'every' if again >= top else 'no'} die again"
        raise Refusal(cause, f"after ro<=, write {max(0, bottom)} to {top - 1}")
    if term.counting and term.counting.number > top and term.adding is not Adding.INTO:
        raise Refusal(">= and <= count single dice, and none can reach that number", _A_TARGET)
    if term.selection and not (term.selection.number and 1 <= term.kept(term.count) <= term.count):
        raise Refusal("it cannot keep or drop that many", f"leave at least 1 of the {term.count} thrown")
