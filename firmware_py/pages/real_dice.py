"""The form that takes the faces of real dice."""

from collections.abc import Mapping
from dataclasses import replace

from firmware_py.runner.piles import Faces
from firmware_py.runner.replay import Values
from rules.steps import Button, Field, Hand, Procedure, Ready
from rules.words import Dice

_PER_ROW = 4
_LONGEST_RUN = 99  # of dice that add dice
# A Fudge die is a d6, and its sides stand for these faces.
_MINUS, _BLANK, _PLUS = 1, 3, 5


def _fudge(field: Field) -> Field:
    """The faces of a d6 can be typed too, by those who have no Fudge dice."""
    shown = Dice((_BLANK, *range(1, 7)), fudge=True).shown
    return replace(
        field,
        allowed=range(7),
        ask="0 is blank. 1-6 for a d6",
        words={face: (field.label, sign.strip() or "0") for face, sign in enumerate(shown)},
        buttons=((Button.GIVE, "Minus", _MINUS), (Button.PUSH, "Plus", _PLUS)),
    )


def enter_faces(sides: int, hands: Mapping[int, Hand]) -> Procedure[None]:
    review: list[Dice] = []
    for place, hand in hands.items():
        faces: list[int] = []
        roller = hand.label.partition("  ")[0]
        while hand.needs(faces):
            count = len(faces)
            again = hand.again if count < hand.count + _LONGEST_RUN else None
            special = hand.count - hand.apart <= count < hand.count
            field = Field(
                f"{place} {count}",
                hand.kind if special else f"Die {count + 1}",
                None,
                tuple(face for face in range(1, sides + 1) if face != hand.again or again),
                zero_is_ten=sides == 10,
                new_row=count % _PER_ROW == 0,
                caption=roller,
                ask=f"Type each d{sides}",
            )
            faces.append((yield _fudge(field) if hand.fudge else field) or _BLANK)
        review.append(Dice(tuple(faces), label=roller if len(hands) > 1 else "", fudge=hand.fudge))
    yield Ready("Real dice", review=tuple(review), confirm="Use these")


def typed_faces(values: Values) -> dict[int, Faces]:
    faces: dict[int, Faces] = {}
    for name, face in values.items():
        place = int(name.split()[0])
        faces[place] = (*faces.get(place, ()), face or _BLANK)
    return faces
