"""The rule cards."""

from rules.game import card

CARDS = (
    card(
        "Tests",
        "Each 6 or more is a success, and each pair of 10s adds two.",
        "Reach the Difficulty to win.",
        "A win with a pair of 10s is critical, and messy if a Hunger die shows 10.",
        "Fail with a 1 on a Hunger die and it is bestial.",
        "One Willpower re-rolls up to three dice, but never Hunger dice.",
        "Rouse: each check under 6 raises Hunger.",
    ),
    card(
        "Conflict",
        "Everyone acts once a turn. Each defence after the first loses one more die.",
        "The winner deals the margin plus weapon. Superficial damage is halved, rounding up.",
        "A two-sided tie: each deals 1 plus weapon.",
        "A one-sided tie: the attacker deals the weapon alone.",
        "/ is Superficial and X is Aggravated.",
        "A full tracker is Impaired, and more damage turns / into X.",
    ),
)
