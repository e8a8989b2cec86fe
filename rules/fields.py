"""A number that is nearly always ten or less."""

from dataclasses import replace

from rules.steps import Button, Field, Procedure, Switch


def mostly_one_digit(field: Field) -> Procedure[int]:
    """One digit, with 0 for 10, so that the next digit is never swallowed. GIVE first allows two."""
    wide = yield Switch(f"{field.name} wide", Button.GIVE, ("Over 10", "Up to 10"))
    value: int = yield field if wide else replace(field, allowed=range(1, 11), zero_is_ten=True)
    return value
