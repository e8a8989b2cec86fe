"""Fields that several games ask for."""

from dataclasses import replace

from rules.steps import Button, Digit, Fix, Mode, Number, Procedure

MAX_POOL = 30
_USUAL_POOLS = range(1, 21)


def pool_field(name: str, default: int, caption: str, ask: str) -> Number:
    sizes = range(1, MAX_POOL + 1)
    return Number(name, "Pool", default, sizes, usual=_USUAL_POOLS, fix=Fix.DICE, caption=caption, ask=ask)


def one_digit(field: Number) -> Digit:
    """The same field, typed with one key: 1 to 9, or 0 for 10."""
    alike = {name: value for name, value in vars(field).items() if name in Digit.__dataclass_fields__}
    return replace(Digit(**alike), allowed=range(1, 11))


def enter_small_number(field: Number) -> Procedure[int]:
    """Ask for a number as one digit, with 0 for 10, or as two digits if GIVE is pressed first."""
    wide = yield Mode(f"{field.name} wide", Button.GIVE, ("Over 10", "One digit"))
    value: int = yield (replace(field, ask="Type both digits") if wide else one_digit(field))
    return value


def bonus_field(name: str, label: str, ask: str, usual: range = range(6)) -> Number:
    """A field for a bonus of one digit, which is empty again for each different roll."""
    return Number(name, label, 0, usual=usual, fix=Fix.NUMBER, ask=ask, bonus=True)
