"""Fields that several games ask for."""

from dataclasses import replace

from rules.steps import Button, Field, Procedure, Switch

MAX_POOL = 30


def pool_field(name: str, default: int, caption: str, ask: str) -> Field:
    return Field(name, "Pool", default, range(1, MAX_POOL + 1), counts_dice=True, caption=caption, ask=ask)


def mostly_one_digit(field: Field) -> Procedure[int]:
    """One digit, with 0 for 10, so that the next digit is never swallowed. GIVE first allows two."""
    wide = yield Switch(f"{field.name} wide", Button.GIVE, ("Over 10", "One digit"), correctable=True)
    narrow = replace(field, allowed=range(1, 11), zero_is_ten=True)
    value: int = yield replace(field, ask="Type both digits") if wide else narrow
    return value


def often_right(field: Field) -> Field:
    """A field of one digit whose default usually stands. No key skips it, so it says how to pass it."""
    return replace(field, onward=f"Type it, even if it is {field.default}")
