"""Fields that several games ask for."""

from dataclasses import replace

from rules.steps import Button, Field, Procedure, Switch

MAX_POOL = 30


def pool_field(name: str, default: int, caption: str, ask: str) -> Field:
    return Field(name, "Pool", default, range(1, MAX_POOL + 1), counts_dice=True, caption=caption, ask=ask)


def mostly_one_digit(field: Field) -> Procedure[int]:
    """One digit, with 0 for 10, so that the next digit is never swallowed. GIVE first allows two."""
    wide = yield Switch(f"{field.name} wide", Button.GIVE, ("Over 10", "Up to 10"), correctable=True)
    value: int = yield field if wide else replace(field, allowed=range(1, 11), zero_is_ten=True)
    return value
