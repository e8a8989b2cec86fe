"""What a play adds to the totals of the campaign's page."""


def tallied(box):
    """The last play's amounts that are not 0, by label and then by name."""
    totals = {}
    for label, name, amount, _ in box.entries[-1]["private"]["move"]["tallies"]:
        if amount:
            totals.setdefault(label, {})[name] = amount
    return totals
