"""A roll in notation, spelt the same way however it was written."""

from rules.dice.book import Roll, Target, Term

_LINE = 20  # A line of the screen holds this many characters of any notation.


def spell_term(term: Term) -> str:
    """This leaves out the sign. A count comes before `!`, because `!>=` is refused."""
    parts = [f"{term.count}d{'F' if term.fudge else term.sides}"]
    if term.counting:
        parts.append(f"{'<=' if term.counting.under else '>='}{term.counting.number}")
    parts.append(term.adding)
    if term.replace_up_to is not None:
        parts.append(f"ro<={term.replace_up_to}")
    if term.selection:
        parts.append(f"{term.selection.keeping}{term.selection.number}")
    return "".join(parts)


def spell(roll: Roll) -> str:
    dice = "".join(("-" if term.sign < 0 else "+") + spell_term(term) for term in roll.terms)
    whole = dice.removeprefix("+") + (f"{roll.modifier:+d}" if roll.modifier else "")
    if not (scale := spell_scale(roll)):
        return whole
    return f"({whole}){scale}" if roll.modifier or len(roll.terms) > 1 else whole + scale


def spell_scale(roll: Roll) -> str:
    return f"*{roll.times}" if roll.times > 1 else f"/{roll.divisor}" if roll.divisor > 1 else ""


def spell_target(target: Target) -> str:
    return f"{target.number} or {'less' if target.under else 'more'}"


def spell_to_wrap(roll: Roll) -> str:
    """Spaces let a roll that is too long for a line wrap between its terms."""
    notation = spell(roll)
    return notation if len(notation) <= _LINE else notation.replace("+", " +").replace("-", " -").strip()
