"""Asking for a roller's attribute, which is picked by name or typed as a score. GIVE goes between the two."""

from dataclasses import replace

from rules.fields import enter_small_number, one_digit
from rules.rustbelt.book.sides import Roller
from rules.rustbelt.ledger import ATTRIBUTES, LAST_ROLL
from rules.rustbelt.wording.sums import UNNAMED
from rules.steps import Button, Fix, Label, Listed, Mode, Number, Procedure
from rules.table import Sheet
from rules.words import Lines

DIGITS = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
_AS_BEFORE = -1  # No digit picks this default, which stands for an attribute that is not in the list.
_ONE_DIGIT, _TWO_DIGITS, _BY_NAME = range(3)  # Each mode after these is one more list of names.


def _lists_of_names(sheet: Sheet) -> list[dict[int, str]]:
    """The attributes that this character may pick, by digit, in lists of up to ten.

    The book's eight keep their digits whatever order the table file has them in. An NPC may roll any of them.
    """
    scores = sheet.with_secrets.values(ATTRIBUTES)
    names = list(dict.fromkeys((*ATTRIBUTES.names, *scores)))
    offered = names if sheet.is_npc else scores
    lists = []
    for start in range(0, len(names), len(DIGITS)):
        numbered = zip(DIGITS, names[start:], strict=False)
        lists.append({digit: name for digit, name in numbered if name in offered})
    return [each for each in lists if each]


def enter_attribute(sheet: Sheet, last: Roller, prefix: str, shows: Lines) -> Procedure[tuple[str, str, int]]:
    """Ask for an attribute. Returns the name of the field that asked, and the attribute's name and score.

    The default is the attribute of `last`.
    """
    scores = sheet.with_secrets.values(ATTRIBUTES)
    lists = _lists_of_names(sheet)
    last_name = last.attribute_name if last.attribute_name in scores else UNNAMED
    last_score = scores.get(last.attribute_name, last.attribute)
    modes = ["Type score" if lists else "One digit", "Over 10"]
    modes += ["More names" if index else "By name" for index in range(len(lists))]
    starts_by_name = scores or (lists and not sheet.has(LAST_ROLL))
    next_modes = (*modes[1:], modes[0])
    mode = yield Mode(f"{prefix} typed", Button.GIVE, next_modes, _BY_NAME if starts_by_name else _ONE_DIGIT)
    typed = Number(
        f"{prefix} attribute",
        UNNAMED,
        last_score,
        range(100),
        usual=range(21),
        fix=Fix.NUMBER,
        caption=last.name,
        shows=shows,
    )
    if mode < _BY_NAME:
        score = yield typed if mode == _TWO_DIGITS else one_digit(typed)
        return typed.name, UNNAMED, score

    names = lists[mode - _BY_NAME]
    known = sheet.values(ATTRIBUTES)  # The list gives no score that is still a secret.
    default = _AS_BEFORE if scores else None
    words = {}
    options: dict[int, Label] = {}
    for digit, name in names.items():
        words[digit] = (name, str(scores[name])) if name in scores else (UNNAMED, name)
        options[digit] = words[digit] if name in known else name
        if name == last_name:
            default = digit
    words[_AS_BEFORE] = (last_name, str(last_score))
    field = Listed(f"{prefix} pick {mode - _BY_NAME}", UNNAMED, default, options, fix=Fix.NUMBER, words=words)
    digit = yield replace(field, caption=last.name, ask="which attribute?", shows=shows)
    if digit == _AS_BEFORE:
        return field.name, last_name, last_score
    name = names[digit]
    if name in scores:
        return field.name, name, scores[name]
    ask = "Its score, which is kept"
    score = yield from enter_small_number(
        replace(typed, name=f"{prefix} score", label="Score", default=None, ask=ask)
    )
    return field.name, name, score
