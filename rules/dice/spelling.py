"""A roll in notation, spelt the same way however it was written."""

from itertools import groupby

from rules.dice.book import Attempt, Roll, Target, Term

_LINE = 20  # A line of the screen holds this many characters of any notation.


def spell_term(term: Term) -> str:
    """A term without its sign, such as 4d6kh3. A count comes before `!`, because `!>=` is refused."""
    dice = f"{term.count}d{'F' if term.fudge else term.sides}"
    if counting := term.counting:
        dice += f"{'<=' if counting.under else '>='}{counting.number}"
    dice += term.adding
    if term.replace_up_to is not None:
        dice += f"ro<={term.replace_up_to}"
    if selection := term.selection:
        dice += f"{'d' if selection.drops else 'k'}{'h' if selection.highest else 'l'}{selection.number}"
    return dice


def _sign(term: Term) -> str:
    return "-" if term.sign < 0 else "+"


def spell(roll: Roll) -> str:
    parts = []
    for are_rivals, neighbours in groupby(roll.terms, lambda term: term.rival):
        terms = list(neighbours)
        if are_rivals and roll.best:
            keep = f"k{'h' if roll.best.highest else 'l'}{roll.best.number}"
            parts.append(f"{_sign(terms[0])}{{{','.join(map(spell_term, terms))}}}{keep}")
        else:
            parts += [_sign(term) + spell_term(term) for term in terms]
    if roll.modifier or not parts:
        parts.append(f"{roll.modifier:+d}")
    whole = "".join(parts).removeprefix("+")
    scale = spell_scale(roll)
    if not scale:
        return whole
    return f"({whole}){scale}" if roll.modifier or len(roll.terms) > 1 else whole + scale


def spell_scale(roll: Roll) -> str:
    """What a roll is multiplied or divided by, such as *5 or /2. It is empty for neither."""
    if roll.times > 1:
        return f"*{roll.times}"
    return f"/{roll.divisor}" if roll.divisor > 1 else ""


def spell_target(target: Target) -> str:
    return f"{target.number} or {'less' if target.under else 'more'}"


def spell_attempt(attempt: Attempt) -> str:
    """The roll as it was asked for, with any advantage in words, since few people read that in notation."""
    return f"{spell_to_wrap(attempt.as_asked or attempt.roll)}  {attempt.edge}".strip()


def spell_to_wrap(roll: Roll) -> str:
    """A roll in notation. If it is too long for a line, it gets spaces, so that it wraps between terms."""
    notation = spell(roll)
    if len(notation) <= _LINE:
        return notation
    return notation.replace("+", " +").replace("-", " -").replace(",", ", ").strip()
