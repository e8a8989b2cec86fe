"""Fields that several games ask for."""

from dataclasses import replace

from rules.steps import Button, Digit, Fix, Number, Procedure, Switch

MAX_POOL = 30
_USUAL_POOLS = range(1, 21)


def pool_field(name: str, default: int, caption: str, ask: str) -> Number:
    sizes = range(1, MAX_POOL + 1)
    return Number(name, "Pool", default, sizes, usual=_USUAL_POOLS, fix=Fix.DICE, caption=caption, ask=ask)


def one_digit(field: Number) -> Digit:
    alike = {name: value for name, value in vars(field).items() if name in Digit.__dataclass_fields__}
    return replace(Digit(**alike), allowed=range(1, 11))


def mostly_one_digit(field: Number) -> Procedure[int]:
    """One digit, with 0 for 10. GIVE first allows two."""
    wide = yield Switch(f"{field.name} wide", Button.GIVE, ("Over 10", "One digit"), correctable=True)
    value: int = yield replace(field, ask="Type both digits") if wide else one_digit(field)
    return value


def often_right(field: Number) -> Number:
    """A field of one digit whose default usually stands. No key skips it, so it says how to pass it."""
    return replace(field, legend=f"Type it, even if it is {field.default}")
