"""A roll before it is thrown, and its dice as they fall."""

from dataclasses import replace

from rules.dice import book, odds
from rules.dice.book import Attempt, Reading, Roll, Term
from rules.dice.wording.spelling import spell, spell_target, spell_term, spell_to_wrap
from rules.odds import percent
from rules.steps import Hand, Ready
from rules.words import Dice, Text

_LONGEST_ON_A_TAB = 7
_LONGEST_IN_A_FORM = 30
RESULTS_IN_VIEW = 6


def ready(attempt: Attempt, odds_from: int | None, *, again: bool) -> Ready:
    """Results are known by their totals here, since their words are a secret."""
    roll, target, chance = attempt.roll, attempt.target, ""
    notes = [Text(_in_brief(roll) + (f",  needs {spell_target(target)}" if target else ""))]
    if (target or attempt.results) and not odds.known(roll):
        notes.append(Text(f"No odds: {'it adds dice' if roll.adds_dice else 'it is too large'}.", small=True))
    elif target:
        chance = f"{percent(odds.chance(roll, target))} to hit"
    elif attempt.results:
        first = sum(odds_from is not None and each.high < odds_from for each in attempt.results[:-1])
        listed = attempt.results[first : first + RESULTS_IN_VIEW]
        each = (f"{key}: {percent(odds.between(roll, low, high))}" for low, high, key, _ in listed)
        notes.append(Text(",  ".join(each)))
    return Ready("Dice", chance, notes=tuple(notes), filled=again, again=_again(attempt) if again else "")


def _in_brief(roll: Roll) -> str:
    """A form may have no button free to turn its screen, so it must fit on one."""
    if len(spell(roll)) <= _LONGEST_IN_A_FORM:
        return spell_to_wrap(roll)
    return f"{sum(term.count for term in roll.terms)} mixed dice"


def _again(attempt: Attempt) -> str:
    notation = spell(attempt.roll)
    return f"{notation} again" if len(notation) <= _LONGEST_ON_A_TAB else "Roll again"


def signed(term: Term) -> str:
    return "-" * (term.sign < 0) + spell_term(term)


def hand(attempt: Attempt, term: Term) -> Hand:
    dice = spell(attempt.roll) if len(attempt.roll.terms) == 1 else signed(term)
    label = "  ".join(filter(None, (attempt.name, attempt.title, dice)))
    bare = book.hand_of(term, attempt.seat, label)
    return replace(bare, drawn=lambda faces: marked(book.read(term, faces)))


def marked(reading: Reading) -> Dice:
    """Every face in the order thrown. The die that replaces another is marked as an added one is."""
    term, faces, runs, kept, dropped = reading
    return Dice(
        faces,
        frozenset(at for die in kept if not term.counting or term.score(die.value) for at in die.places),
        dropped=frozenset(at for die in dropped for at in die.places),
        added=frozenset(range(term.thrown[0], len(faces))),
        replaced=frozenset(run[0] for run in runs if len(run) > 1 and not term.adding),
    )
