"""The form that takes the faces of real dice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from firmware_py.runner.piles import Faces
from rules.fields import one_digit
from rules.steps import Button, Hand, Number, Procedure, Ready
from rules.words import Dice

_PER_ROW = 4
_PERCENTILE = 100
# A Fudge die is a d6, and its sides stand for these faces.
_MINUS, _BLANK, _PLUS = 1, 3, 5


def _fudge(field: Number) -> Number:
    """The field for a Fudge die. Whoever has none can type the face of a d6 instead."""
    shown = Dice((_BLANK, *range(1, 7)), fudge=True).shown
    return replace(
        field,
        allowed=range(7),
        ask="0 is blank. 1-6 for a d6",
        words={face: (field.label, sign.strip() or "blank") for face, sign in enumerate(shown)},
        buttons=((Button.GIVE, "Minus", _MINUS), (Button.PUSH, "Plus", _PLUS)),
    )


def _percentile(field: Number, which: str) -> Procedure[int]:
    """Ask for a d100 as a tens die and a units die, which take one digit each."""
    words = {digit: ("Tens", f"{digit}0") for digit in range(10)}
    die = replace(field, allowed=range(10))
    tens = yield replace(die, label="Tens", words=words, new_row=True, ask=f"{which}.  Tens die: 7 is 70")
    units = yield replace(
        die, name=f"{field.name} units", label="Units", new_row=False, ask="Units die: 00 and 0 is 100"
    )
    return int(tens * 10 + units) or _PERCENTILE


def _label_and_ask(sides: int, hand: Hand, faces: Sequence[int]) -> tuple[str, str]:
    """The label and the question of the next die's field, after these `faces` have been typed."""
    count = len(faces)
    if count < hand.count:
        is_special = count >= hand.count - hand.apart
        label = hand.kind if is_special else f"Die {count + 1}"
        ask = f"Type each d{sides}"
        if sides > 10 and hand.count > 1:  # A first digit that could start a larger face waits for a second.
            ask += " (1 is 01)"
        return label, ask
    cause = hand.causes(faces)[-1] + 1
    if hand.replaced:
        return "Again", f"Roll die {cause} again"
    return "Added", f"Die {cause} adds a d{sides}"


def enter_faces(
    sides: int, hands: Mapping[int, Hand], then: Callable[[dict[int, Faces]], object]
) -> Procedure[None]:
    """Ask for every die of these hands. `then` gets the faces, under the same indexes as `hands`."""
    review: list[Dice] = []
    for hand_index, hand in hands.items():
        faces: list[int] = []
        roller = hand.label.partition("  ")[0]
        while hand.needs(faces):
            label, ask = _label_and_ask(sides, hand, faces)
            name, new_row = f"{hand_index} {len(faces)}", len(faces) % _PER_ROW == 0
            field = Number(name, label, None, range(1, sides + 1), caption=roller, ask=ask, new_row=new_row)
            if sides == _PERCENTILE:
                which = label if len(faces) < hand.count else ask
                faces.append((yield from _percentile(field, which)))
            elif hand.fudge:
                faces.append((yield _fudge(field)) or _BLANK)
            else:
                faces.append((yield one_digit(field) if sides == 10 else field))
        review.append(Dice(tuple(faces), label=roller if len(hands) > 1 else "", fudge=hand.fudge))
    yield Ready("Real dice", review=tuple(review), confirm="Use these")
    then({index: dice.faces for index, dice in zip(hands, review, strict=True)})
