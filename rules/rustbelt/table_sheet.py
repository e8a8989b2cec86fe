"""What the Rustbelt keeps on the table's own sheet, and so above the first character of a table file."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from rules import reading
from rules.edits import TABLE, Address, Edit, Set
from rules.groups import Group
from rules.inputs import Input, Inputs
from rules.reading import MAX_NAME, Unreadable

MOST_RUST = 99
MOST_EFFECT = 999
_MOST_NUMBER = 99_999
_ADVICE = 'Write effects = { 1 = 21, 2 = { value = 14, label = "Trap" } }'


class _RustLevel(Group[int]):
    single = for_table = True
    for_characters = come_and_go = False

    def blank_of(self, name: str) -> int:
        return 0

    def is_nothing(self, name: str, value: int) -> bool:
        return value == 0

    def setting(self, at: Address, old: int, new: int, *, shown: bool) -> list[Edit]:
        return [Set(at, new)]

    def parse(self, name: str, given: object) -> int:
        return reading.whole_number(given, 0, MOST_RUST)

    def inputs(self) -> Inputs:
        return Inputs({"": Input(self.subject("", 0), "0", range(MOST_RUST + 1))})

    def subject(self, name: str, value: int) -> str:
        return "Rust level"


class Effect(NamedTuple):
    number: int
    value: int
    maker: str  # The holder who made it, or the table if it came from a table file.
    label: str = ""


class _Effects(Group[Effect]):
    """The Effects that are kept. Each is named by its number."""

    for_table = True
    for_characters = False

    def load(self, stored: Any) -> Effect:
        return Effect(*stored)

    def setting(self, at: Address, old: Effect, new: Effect, *, shown: bool) -> list[Edit]:
        """Change an Effect's value and label. Its maker stays, since a table file does not give one."""
        return [Set(at, new._replace(maker=old.maker), None)]

    def parse_name(self, key: str, all_keys: Collection[str]) -> str:
        return str(reading.whole_number(key, 1, _MOST_NUMBER, f". Each Effect has a number. {_ADVICE}"))

    def parse(self, name: str, given: object) -> Effect:
        parts = {"value": given}
        if isinstance(given, Mapping):
            parts = {key.strip().lower(): each for key, each in given.items()}
        if parts.keys() - {"label"} != {"value"}:
            raise Unreadable("an Effect has a value, and perhaps a label", more=f". {_ADVICE}")
        label = reading.words(parts["label"], MAX_NAME) if parts.get("label", "") != "" else ""
        return Effect(int(name), reading.whole_number(parts["value"], 1, MOST_EFFECT), TABLE, label)

    def inputs(self) -> Inputs:
        number = Input("Number", numbers=range(1, _MOST_NUMBER + 1))
        value = Input("Value", numbers=range(1, MOST_EFFECT + 1), part="value")
        label = Input("Label", longest=MAX_NAME, optional=True, part="label")
        return Inputs({}, (number,), (value, label), "With a label", "Each has a number, and then its value.")

    def spelt(self, value: Effect) -> int | dict[str, Any]:
        return {"value": value.value, "label": value.label} if value.label else value.value

    def contrast(self, name: str, spelt: Sequence[Any]) -> list[str]:
        return ["none" if each is None else self.words(self.parse(name, each)) for each in spelt]

    def words(self, value: Effect) -> str:
        return f"{value.value} {value.label}".strip()

    def subject(self, name: str, value: Effect) -> str:
        return f"Effect {value.number}"


RUST, EFFECTS = _RustLevel("rust"), _Effects("effects")
