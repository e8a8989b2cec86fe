"""What a roll is up against: a Challenge, an Injury, an Effect or an Influence."""

from collections.abc import Mapping
from dataclasses import replace

from rules.rustbelt import harm, ledger
from rules.rustbelt.book.character import injury_challenge
from rules.rustbelt.table_sheet import Effect
from rules.steps import Button, Fix, Label, Listed, Mode, Number, Pick, Procedure, Show, T
from rules.table import Sheet, Table
from rules.words import Text

_TYPED, _INJURY, _EFFECT = "Type it", "Vs Injury", "Vs Effect"
# Below 10 a task just succeeds, so such a Challenge is more likely a slip of the fingers.
_CHALLENGE = Number("challenge", "Challenge", None, range(1, 100), usual=range(10, 51), fix=Fix.NUMBER)


def pick(
    name: str, title: str, options: Mapping[T, Label], if_none: str, keys: tuple[int, ...] = ()
) -> Procedure[T | None]:
    if not options:
        yield Show((Text(if_none),))
        return None
    picked: int = yield Pick(name, title, tuple(options.values()), keys)
    return list(options)[picked]


def effect_listed(table: Table, effect: Effect) -> tuple[str, str]:
    return effect.label or f"by {table.name_of(effect.maker)}", f"value {effect.value}"


def against_effect(table: Table, effect: Effect) -> str:
    return f"against Effect {effect.number} of {table.name_of(effect.maker)}  {effect.label}".strip()


def enter_effect(table: Table, name: str, default: int = 0, caption: str = "") -> Procedure[Effect]:
    """An Effect's key is its own number. With no other default, it is the newest."""
    kept = ledger.effects(table)
    options: dict[int, Label] = {number: effect_listed(table, each) for number, each in kept.items()}
    field = Listed(name, "Effect", default if default in kept else max(kept), options, fix=Fix.NUMBER)
    return kept[(yield replace(field, caption=caption, ask="which Effect?"))]


def enter_challenge(table: Table, sheet: Sheet, default: int, lowest: int = 1) -> Procedure[tuple[int, str]]:
    """It is typed, or GIVE takes it from an Injury on this sheet or from an Effect, which it then names."""
    injuries = dict(enumerate(ledger.injuries(sheet).items(), 1))
    sources = [_TYPED]
    if injuries:
        sources.append(_INJURY)
    if ledger.effects(table):
        sources.append(_EFFECT)
    tabs = (*sources[1:], _TYPED if sources[1:] else "")
    source = sources[(yield Mode("challenge from", Button.GIVE, tabs))]
    if source == _EFFECT:
        effect = yield from enter_effect(table, "challenge effect")
        return effect.value, against_effect(table, effect)
    if source == _INJURY:
        options = {key: (harm.injury(*it), f"at {injury_challenge(it[1])}") for key, it in injuries.items()}
        field = Listed("overcomes", "Injury", 1, options, fix=Fix.NUMBER, ask="overcome which?")
        key = yield replace(field, caption=sheet.name)
        return injury_challenge(injuries[key][1]), f"to overcome {options[key][0]}"
    return (yield replace(_CHALLENGE, default=default, allowed=range(lowest, 100))), ""
