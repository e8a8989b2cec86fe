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
_SCALED = re.compile(
    r"(?:(?P<before>[0-9]+)[*x])?"
    r"(?:\((?P<bracketed>[^()*x/]*)\)|(?P<bare>[^()*x/]*))"
    r"(?:(?P<operator>[*x/])(?P<after>[0-9]+))?"
)
_GAP = re.compile(r"(?<=[0-9]) (?=[0-9])")
_GERMAN = re.compile(r"(?<![a-z])w(?=[0-9%])")  # W is for Wuerfel.
# A book gives a monster's damage as "13 (2d8 + 4) slashing".
_WITH_AVERAGE = re.compile(r"\s*[0-9]+\s*\(([^()]*[dDwW][0-9][^()]*)\)[^()]*")
_WITH_WORDS = re.compile(r"([^()]*[0-9%])[\s,(]+[^\W\d]{4}[^0-9]*")
_DICE = re.compile(r"([0-9]*)d([0-9]+|%|f)")
# The pattern for a rule also matches other rollers' spellings, so that a refusal can say what to write.
_RULE = re.compile(r"(!!?|[kd][hl]?|ro?(?:<=?|=)?|[<>]=?|=)([0-9]*)")
_RIVALS = re.compile(r"\{([^{}]*,[^{}]*)\}k([hl])([0-9]*)")
_BONUS_IN_BRACES = re.compile(r"\{[^{}]*[+-]")
_BEST_OF = "write {1d8!!,1d6!!}kh+2, with kh for the highest or kl for the lowest"
_A_TARGET = 'for a target, write { dice = "d20+5", over = 15 }, or under, or type it at the box'


class Refusal(ValueError):
    """A roll will not do.

    The `cause` quotes nothing, since a roll may be a secret. The whole message also says what to write.
    """

    def __init__(self, cause: str, instead: str) -> None:
        super().__init__(f"{cause}: {instead}")
        self.cause = cause


def parse(text: str) -> Roll:
    """The roll that a text means. Raises `Refusal` if it will not do."""
    written = _GERMAN.sub("d", "".join(text.split()).translate(TYPESET).lower())
    if len(written) > LONGEST:
        raise Refusal(f"a roll may be up to {LONGEST} characters long", "write a shorter one")
    _refuse_pasted(text)
    parts = _SCALED.fullmatch(written)
    if not parts or (parts["before"] and parts["operator"]):
        raise Refusal("only the whole roll is multiplied or divided, once", "write 3d6*5, (2d6+6)*5 or 8d6/2")
    bare, operator = parts["bare"], parts["operator"]
    roll = _sum(parts["bracketed"] or bare or "")
    digits = parts["before"] or parts["after"]
    if not digits:
        return roll
    if bare and re.search("[^+-][+-]", bare):
        whole = f"({bare}){operator or '*'}{digits}"
        raise Refusal("it is not clear what is multiplied or divided", f"write {whole} for the whole roll")
    factor = int(digits)
    if not 1 <= factor <= LARGEST_NUMBER:
        raise Refusal("it cannot be multiplied or divided by that", f"write 1 to {LARGEST_NUMBER}")
    return replace(roll, divisor=factor) if operator == "/" else replace(roll, times=factor)


def _refuse_pasted(text: str) -> None:
    """Refuse what tends to come with a roll from a book: an average, words, or a space in a number."""
    if pasted := _WITH_AVERAGE.fullmatch(text):
        raise Refusal(
            "keep only the dice in the brackets, and not their average", f"write {pasted[1].strip()}"
        )
    pasted = _WITH_WORDS.fullmatch(text)
    if pasted and _DICE.search(pasted[1].lower()):
        raise Refusal("keep only the dice, and not the words after them", f"write {pasted[1].strip()}")
    spaced = " ".join(text.split())
    if _GAP.search(spaced):
        added, joined = _GAP.sub("+", spaced), _GAP.sub("", spaced)
        raise Refusal("a space parts two digits", f"write {added} to add, or {joined}")


def _sum(written: str) -> Roll:
    """Read dice and numbers that are added or taken away."""
    if _BONUS_IN_BRACES.search(written):
        raise Refusal("what is added or taken away goes after the braces", _BEST_OF)
    if not written.startswith(("+", "-")):
        written = f"+{written or 0}"
    # Two signs may come together, as a character sheet's template puts a signed number after a plus.
    _, *pieces = re.split("([+-]{1,2})", written)
    terms: list[Term] = []
    modifier = 0
    best = None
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
    _check_size(terms, modifier)
    return Roll(tuple(terms), modifier, best=best)


def _check_size(terms: list[Term], modifier: int) -> None:
    if not terms:
        raise Refusal("it has no dice", "write a roll such as 2d6+1")
    if sum(term.thrown[0] for term in terms) > MOST_DICE:
        raise Refusal(f"a roll may have up to {MOST_DICE} dice", "write it as two rolls")
    if abs(modifier) > LARGEST_NUMBER:
        raise Refusal(f"a roll may add or take away up to {LARGEST_NUMBER}", "write a smaller number")


def _rivals(written: str) -> tuple[list[Term], Selection]:
    """Read unlike dice in braces. Returns their terms, and which of them count."""
    braces = _RIVALS.fullmatch(written)
    if not braces:
        raise Refusal("braces hold two or more kinds of dice, and say which to keep", _BEST_OF)
    terms = [replace(_term(each), rival=True) for each in braces[1].split(",")]
    number = int(braces[3] or 1)
    if not 1 <= number <= len(terms):
        raise Refusal("it cannot keep that many", f"keep 1 to {len(terms)} of those in the braces")
    return terms, Selection(drops=False, highest=braces[2] == "h", number=number)


def _term(written: str) -> Term:
    """Read dice of one kind, such as 4d6, with any rules that follow them, such as kh3."""
    dice = _DICE.match(written)
    if not dice:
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
    rest = written[dice.end() :]
    last_mark = ""
    while rest:
        rule = _RULE.match(rest)
        if not rule:
            known = f"write +, -, *, /, kh, kl, dh, dl, !, !!, ro<=, >= or <=, not {rest!r}"
            raise Refusal("the box does not know what follows the dice", known)
        mark = rule[1]
        number = int(rule[2]) if rule[2] else None
        if last_mark.startswith("!") and mark[0] in "<>=":
            raise _ambiguous(f"{_counting(term, mark, number)} to count the dice")
        rest = rest[rule.end() :]
        term = _with_rule(term, rest, mark, number)
        last_mark = mark
    _check_rules(term)
    return term


def _with_rule(term: Term, following: str, mark: str, number: int | None) -> Term:
    """The term with one more rule: a `mark` such as kh, and any number. `following` is the text after it."""
    if mark[0] == "!":
        _only_once(term.adding, "! or !!")
        adding = replace(term, adding=Adding(mark))
        if number is not None:
            raise _ambiguous(f"{spell_term(adding)}, where a top face adds a die")
        return adding
    if mark[0] in "kd":
        _only_once(term.selection, "of kh, kl, dh and dl")
        highest = mark in ("k", "kh", "dh")
        selection = Selection(drops=mark[0] == "d", highest=highest, number=1 if number is None else number)
        selected = replace(term, selection=selection)
        if len(mark) == 1:
            raise Refusal("k and d need h for highest or l for lowest", f"write {spell_term(selected)}")
        return selected
    if mark[0] == "r":
        return _with_replacing(term, mark, number)
    _only_once(term.counting, ">= or <=")
    if mark == "=" or number is None:
        raise Refusal("dice are counted with >= or <= and a number", f"write {_counting(term, mark, number)}")
    if mark in "<>":
        beyond = number + (1 if mark == ">" else -1)
        with_it, without_it = (_counting(term, mark, each) + following for each in (number, beyond))
        raise _ambiguous(f"{with_it} if {number} counts, or {without_it} if it does not")
    return replace(term, counting=Target(number, under=mark == "<="))


def _with_replacing(term: Term, mark: str, number: int | None) -> Term:
    """The term with `ro<=`. Any other spelling is refused, with a guess at what was meant."""
    _only_once(term.replace_up_to is not None, "ro<=")
    if mark == "ro<=" and number is not None:
        return replace(term, replace_up_to=number)
    highest = number or 1
    if mark.endswith("<") and highest > 1:
        highest -= 1
    usual = spell_term(replace(term, replace_up_to=highest))
    raise _ambiguous(f"{usual} to roll a die of {highest} or less again, once")


def _counting(term: Term, mark: str, number: int | None) -> str:
    """How to write the term so that it counts dice, for the advice in a refusal."""
    return spell_term(replace(term, counting=Target(1 if number is None else number, mark[0] == "<")))


def _ambiguous(instead: str) -> Refusal:
    return Refusal("dice rollers read it in different ways", f"write {instead}")


def _only_once(already: object, rule: str) -> None:
    if already:
        raise Refusal(f"the same dice may have only one {rule}", "leave the other out")


def _check_rules(term: Term) -> None:
    """Refuse a term whose rules do not go together, or do not suit its dice."""
    bottom, top = term.value(term.faces[0]), term.value(term.sides)
    again = term.replace_up_to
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
