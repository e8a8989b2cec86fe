"""The weapons on a sheet."""

import re
from typing import Any, NamedTuple

from rules.groups import ANY_NAME, Gear
from rules.inputs import Input, Inputs, Shape
from rules.reading import Unreadable
from rules.rustbelt.ledger import HARMS
from rules.steps import Button, Number, Procedure, Ready, Toggle
from rules.words import Text

MOST_DAMAGE = 99
_WRITTEN = re.compile(
    r"(?!tough.*tough)(tough ?\+ ?)?([0-9]{1,2})( ?\+ ?tough)?,? ?(blood|sweat|tears|injury)?"
)
_ADVICE = f'Write its damage, up to {MOST_DAMAGE}, as 12, "10 + tough" or "6 sweat"'


class Weapon(NamedTuple):
    damage: int
    adds_tough: bool = False
    kind: str = HARMS[0]

    def __str__(self) -> str:
        return f"{self.damage} + Tough {self.kind}" if self.adds_tough else f"{self.damage} {self.kind}"


class Weapons(Gear[Weapon]):
    def load(self, stored: Any) -> Weapon:
        return Weapon(*stored)

    def parse(self, name: str, given: object) -> Weapon:
        written = " ".join(str(given).lower().removesuffix(".0").split())
        parts = _WRITTEN.fullmatch(written) if type(given) in (str, int, float) else None
        if not parts:
            raise Unreadable("{} is not a weapon. " + _ADVICE, given)
        tough_before, damage, tough_after, kind = parts.groups()
        return Weapon(int(damage), bool(tough_before or tough_after), (kind or HARMS[0]).capitalize())

    def inputs(self) -> Inputs:
        damage = Input("Damage", "10 + tough", shapes=(Shape(_WRITTEN.pattern, f"{_ADVICE}."),))
        hint = f"Damage is {HARMS[0]} unless it says otherwise: 12, 10 + tough, or 6 sweat."
        return Inputs({}, ANY_NAME, (damage,), hint=hint)

    def spelt(self, value: Weapon) -> int | str:
        if value == Weapon(value.damage):
            return value.damage
        return str(value).removesuffix(f" {HARMS[0]}").lower()

    def enter(self, name: str, was: Weapon | None) -> Procedure[Weapon]:
        old = was or Weapon(0)
        damage = yield Number(
            "damage", "Damage", was.damage if was else None, range(MOST_DAMAGE + 1), new_row=True
        )
        kind = yield Toggle("kind", Button.GIVE, (*HARMS[1:], HARMS[0]), HARMS.index(old.kind))
        adds_tough = yield Toggle("tough", Button.PUSH, ("+ Tough", "No Tough"), int(old.adds_tough))
        weapon = Weapon(damage, bool(adds_tough), HARMS[kind])
        yield Ready(name or "New weapon", notes=(Text(str(weapon)),), confirm="Save" if name else "Name it")
        return weapon


WEAPONS = Weapons("weapons")
