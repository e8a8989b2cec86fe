"""A roll in notation, spelt the same way however it was written."""

from rules.dice.book import Roll, Term


def spell_term(term: Term) -> str:
    """This leaves out the sign. A count comes before `!`, because `!>=` is refused."""
    parts = [f"{term.count}d{'F' if term.fudge else term.sides}"]
    if term.count_from is not None:
        parts.append(f">={term.count_from}")
    parts.append(term.adding)
    if term.replace_up_to is not None:
        parts.append(f"ro<={term.replace_up_to}")
    if term.selection:
        parts.append(f"{term.selection.keeping}{term.selection.number}")
    return "".join(parts)


def spell(roll: Roll) -> str:
    dice = "".join(("-" if term.sign < 0 else "+") + spell_term(term) for term in roll.terms)
    return dice.removeprefix("+") + (f"{roll.modifier:+d}" if roll.modifier else "")
