"""What a roll is up against: a Challenge, an Injury, an Effect or an Influence."""

from dataclasses import replace

from rules.rustbelt import harm, ledger
from rules.rustbelt.book.character import injury_challenge
from rules.rustbelt.table_sheet import Effect
from rules.steps import Button, Fix, Label, Listed, Mode, Number, Procedure
from rules.table import Sheet, Table

_TYPED, _INJURY, _EFFECT = "Type it", "Vs Injury", "Vs Effect"
# Below 10 a task just succeeds, so such a Challenge is more likely a slip of the fingers.
_USUAL_CHALLENGES = range(10, 51)


def effect_option(table: Table, effect: Effect) -> tuple[str, str]:
    """An Effect's line in a list."""
    return effect.label or f"by {table.name_of(effect.maker)}", f"value {effect.value}"


def against_effect(table: Table, effect: Effect) -> str:
    return f"against Effect {effect.number} of {table.name_of(effect.maker)}  {effect.label}".strip()


def enter_effect(table: Table, name: str, default: int = 0, caption: str = "") -> Procedure[Effect]:
    """Ask for an Effect, whose key is its own number. Unless the `default` is kept, the newest is lit."""
    kept = ledger.effects(table)
    options: dict[int, Label] = {number: effect_option(table, each) for number, each in kept.items()}
    field = Listed(name, "Effect", default if default in kept else max(kept), options, fix=Fix.NUMBER)
    number: int = yield replace(field, caption=caption, ask="which Effect?")
    return kept[number]


def enter_challenge(table: Table, sheet: Sheet, default: int, lowest: int = 1) -> Procedure[tuple[int, str]]:
    """Ask for a Challenge, which is typed unless GIVE takes it from an Injury on this sheet or an Effect.

    Returns the Challenge, and words for where it came from. They are empty if it was typed.
    """
    injuries = ledger.injuries(sheet)
    sources = [_TYPED]
    if injuries:
        sources.append(_INJURY)
    if ledger.effects(table):
        sources.append(_EFFECT)
    tabs = (*sources[1:], _TYPED) if len(sources) > 1 else ("",)
    mode = yield Mode("challenge from", Button.GIVE, tabs)
    if sources[mode] == _EFFECT:
        effect = yield from enter_effect(table, "challenge effect")
        return effect.value, against_effect(table, effect)
    if sources[mode] == _INJURY:
        challenges, options = {}, {}
        for key, (label, points) in enumerate(injuries.items(), 1):
            challenges[key] = injury_challenge(points)
            options[key] = harm.injury_in_words(label, points), f"at {challenges[key]}"
        key = yield Listed(
            "overcomes", "Injury", 1, options, fix=Fix.NUMBER, caption=sheet.name, ask="overcome which?"
        )
        return challenges[key], f"to overcome {options[key][0]}"
    typed = yield Number(
        "challenge", "Challenge", default, range(lowest, 100), usual=_USUAL_CHALLENGES, fix=Fix.NUMBER
    )
    return typed, ""
