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
    """The faces of a d6 can be typed too, by those who have no Fudge dice."""
    shown = Dice((_BLANK, *range(1, 7)), fudge=True).shown
    return replace(
        field,
        allowed=range(7),
        ask="0 is blank. 1-6 for a d6",
        words={face: (field.label, sign.strip() or "blank") for face, sign in enumerate(shown)},
        buttons=((Button.GIVE, "Minus", _MINUS), (Button.PUSH, "Plus", _PLUS)),
    )


def _percentile(field: Number, which: str) -> Procedure[int]:
    """Each die of the pair takes one digit."""
    words = {digit: ("Tens", f"{digit}0") for digit in range(10)}
    die = replace(field, allowed=range(10))
    tens = yield replace(die, label="Tens", words=words, new_row=True, ask=f"{which}.  Tens die: 7 is 70")
    units = yield replace(
        die, name=f"{field.name} units", label="Units", new_row=False, ask="Units die: 00 and 0 is 100"
    )
    return int(tens * 10 + units) or _PERCENTILE


def _label_and_ask(sides: int, hand: Hand, faces: Sequence[int]) -> tuple[str, str]:
    count = len(faces)
    if count < hand.count:
        label = hand.kind if count >= hand.count - hand.apart else f"Die {count + 1}"
        # A first digit that could start a larger face waits for a second.
        return label, f"Type each d{sides}" + (" (1 is 01)" if sides > 10 and hand.count > 1 else "")
    cause = hand.causes(faces)[-1] + 1
    if hand.replaced:
        return "Again", f"Roll die {cause} again"
    return "Added", f"Die {cause} adds a d{sides}"


def enter_faces(
    sides: int, hands: Mapping[int, Hand], then: Callable[[dict[int, Faces]], object]
) -> Procedure[None]:
    review: list[Dice] = []
    for place, hand in hands.items():
        faces: list[int] = []
        roller = hand.label.partition("  ")[0]
        while hand.needs(faces):
            label, ask = _label_and_ask(sides, hand, faces)
            field = Number(f"{place} {len(faces)}", label, None, range(1, sides + 1), caption=roller, ask=ask)
            field = replace(field, new_row=len(faces) % _PER_ROW == 0)
            if sides == _PERCENTILE:
                faces.append((yield from _percentile(field, label if len(faces) < hand.count else ask)))
            elif hand.fudge:
                faces.append((yield _fudge(field)) or _BLANK)
            else:
                faces.append((yield one_digit(field) if sides == 10 else field))
        review.append(Dice(tuple(faces), label=roller if len(hands) > 1 else "", fudge=hand.fudge))
    yield Ready("Real dice", review=tuple(review), confirm="Use these")
    then({place: dice.faces for place, dice in zip(hands, review, strict=True)})
