"""What Influence and Effects share. Each is a value that outlasts its roll, to be checked against later."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from rules.rustbelt.book.sides import Attempt, Side, Team
from rules.rustbelt.offers import LABEL, Offered
from rules.rustbelt.rolling import roll_team
from rules.rustbelt.wording import chances, sums
from rules.sheet import Edits
from rules.steps import Fact, Fix, Label, Number, Pick, Procedure, Ready, Show, Spell, T, announce
from rules.table import Table
from rules.words import Text

VALUE_BY_HAND = Number("value", "Value", None, range(1, 1000), fix=Fix.NUMBER)


def pick(
    name: str, title: str, options: Mapping[T, Label], if_none: str, keys: tuple[int, ...] = ()
) -> Procedure[T | None]:
    """Ask for one of the options. If there are none, show `if_none` and return None."""
    if not options:
        yield Show((Text(if_none),))
        return None
    picked: int = yield Pick(name, title, tuple(options.values()), keys)
    return list(options)[picked]


def enter_extra(what: str, verdict: str, side: Side, so_far: int) -> Procedure[int]:
    """Ask how many extra points a side buys, under a title that gives the `verdict` on their roll."""
    extra: int = yield Number("extra", "Extra points, at 1 Price each", 0, range(100))
    worth = Text(f"{what} {sums.added([so_far, extra] if extra else [so_far])}")
    confirm = f"Push {extra}" if extra else "No extra"
    yield Ready(f"{sums.short_name(side)} {verdict}", prompt=(sums.dice_row(side), worth), confirm=confirm)
    if extra:
        yield Fact("extra", (Text(f"{side.name}:  PUSH  for {extra} extra"),), {"extra": extra})
    return extra


def roll_against(table: Table, title: str, team: Team, value: int, what: str = "") -> Procedure[Attempt]:
    """End the form of a check against a value, and roll. `what` names the value, unless it was just typed."""
    prompt = (Text(f"Against {what} {value}"),) if what else ()
    yield replace(chances.ready_for_check(title, team, value), prompt=prompt)
    side = yield from roll_team(table, team)
    return Attempt(side, value)


def offer_to_label(what: str, set_label: Callable[[str], Edits]) -> Offered:
    def enter_label() -> Procedure[Sequence[Offered]]:
        words = yield Spell("label", "What is it?")
        yield from set_label(words)
        yield from announce("label", (Text(f"{what}:  {words}"),), label=words)
        return ()

    return Offered(LABEL, enter_label)
