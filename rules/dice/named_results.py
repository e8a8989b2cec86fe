"""Reading a saved roll's named results, such as "7-9" = "Weak hit". Each total must have exactly one."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from rules.dice.book import D66, Adding, Result, Roll, Term, outdone
from rules.dice.notation import TYPESET, Refusal
from rules.hand import MOST_ADDED

MOST_RESULTS = 100
LONGEST_RESULT = 200
_ENDLESS = 10**12  # No total comes near this number, so it stands for the open end of "6-" or "10+".
_TOTALS = re.compile(r"(-?[0-9]{1,9}) ?(?:- ?(-?[0-9]{1,9})|([+-]))?")
_EXAMPLE = 'write results = { "6-" = "Miss", "7-9" = "Weak hit", "10+" = "Strong hit" }'


def read_results(roll: Roll, given: object) -> tuple[Result, ...]:
    """A roll's results, from the lowest totals up. Raises `Refusal` if they overlap or leave a total out."""
    if not isinstance(given, Mapping) or not 1 <= len(given) <= MOST_RESULTS:
        raise Refusal(f"its results must name 1 to {MOST_RESULTS} runs of totals", _EXAMPLE)
    results = sorted(_result(totals, words) for totals, words in given.items())
    past_the_end = Result(_ENDLESS + 1, 0, "", "")  # The gap before this is the one after the last result.
    covered = -_ENDLESS - 1
    for low, high, totals, _ in (*results, past_the_end):
        if low <= covered:
            raise Refusal("two of its results overlap", f'change "{totals}" or the one before it')
        if low > covered + 1:
            total = _next_total(roll, covered + 1)
            if total < low:
                raise Refusal("its results leave a total out", f'write one for "{total}", or for "{total}+"')
        covered = high
    return tuple(results)


def _result(written: str, given: object) -> Result:
    """One result, for totals that are written as "7", "7-9", "6-" or "10+"."""
    parts = _TOTALS.fullmatch(" ".join(written.translate(TYPESET).split()))
    if not parts:
        raise Refusal("a result is not for a total or a run of them", f'for "{written[:40]}", {_EXAMPLE}')
    first, last, onwards = parts.groups("")
    top = last or first
    high = 100 if top == "00" else int(top)  # Percentile tables write 100 as 00.
    low = int(first) if last else high
    if high < low:
        raise Refusal("a result's totals run backwards", f'write "{high}-{low}"')
    totals = f"{low}{onwards}" if low == high else f"{low}-{high}"
    if onwards == "-":
        low = -_ENDLESS
    elif onwards == "+":
        high = _ENDLESS
    return Result(low, high, totals, _words(totals, given))


def _words(totals: str, given: object) -> str:
    text = " ".join(unicodedata.normalize("NFC", str(given)).split()) if type(given) in (str, int) else ""
    text = "".join(filter(str.isprintable, text)).strip()
    if not text or len(text) > LONGEST_RESULT:
        raise Refusal(
            f"a result needs words, of up to {LONGEST_RESULT} characters", f'write "{totals}" = "Miss"'
        )
    return text


def _next_total(roll: Roll, start: int) -> int:
    """The lowest total from `start` up that the roll could make. With none, it is past every result."""
    lows, highs = zip(*map(_extremes, roll.terms), strict=True)
    least, most = _counted(roll, lows), _counted(roll, highs)
    amount = max(least, roll.least_sum(start) - roll.modifier)
    first, *others = roll.terms
    is_one_d66 = first.sides == D66 and first.kept(first.count) == 1 and not (others or first.counting)
    # A d66 has no 17, 18, 19 or 20, so those need no result.
    while is_one_d66 and amount <= most and abs(amount) not in first.faces:
        amount += 1
    return roll.scaled(amount + roll.modifier) if amount <= most else _ENDLESS + 1


def _counted(roll: Roll, amounts: Sequence[int]) -> int:
    """The sum of the terms that count, if they came to these amounts, signs included."""
    losers = outdone(roll, [term.sign * amount for term, amount in zip(roll.terms, amounts, strict=True)])
    return sum(amount for index, amount in enumerate(amounts) if index not in losers)


def _extremes(term: Term) -> list[int]:
    """The least and the most that a term could give, with its sign."""
    bottom = term.value(term.faces[0])
    top = term.sides * (1 + MOST_ADDED) if term.adding is Adding.INTO else term.value(term.sides)
    least, most = sorted((term.score(bottom), term.score(top)))
    most_dice = term.count + MOST_ADDED if term.adding is Adding.APART else term.count
    return sorted((term.sign * least * term.kept(term.count), term.sign * most * term.kept(most_dice)))
