"""A campaign's characters, as the record keeps them in a ledger of their own."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from firmware_py.config.names import same_name
from firmware_py.config.table_file import MAX_CHARACTERS
from rules.table import Cast, Character

Values = Mapping[tuple[str, str], int | str]  # These are scores and texts, by group and name, in their order.


@dataclass(frozen=True)
class Details:
    """What the table file and the panel can both say of a character. Only a player has a seat."""

    name: str
    seat: int | None = None
    values: Values = field(default_factory=dict)

    @classmethod
    def of(cls, character: Character) -> "Details":
        groups: dict[str, Mapping[str, int | str]] = {**character.scores, **character.texts}
        values = {(group, name): value for group in groups for name, value in groups[group].items()}
        return cls(character.name, character.seat, values)

    def dump(self) -> list[Any]:
        """Lists keep their order in the record, which sorts the keys of an object."""
        return [self.name, self.seat, [[*key, value] for key, value in self.values.items()]]

    @classmethod
    def load(cls, stored: list[Any]) -> "Details":
        name, seat, values = stored
        return cls(name, seat, {(group, each): value for group, each, value in values})


@dataclass(frozen=True)
class Member:
    """`filed` is what the table file last said of them, and `in_file` is whether it still lists them.

    Their sheet in each game is kept under their id, unless `holders` names another for that game.
    """

    id: str
    details: Details
    filed: Details | None = None
    in_file: bool = False
    away: bool = False  # They were retired at the panel, or taken out of the file.
    holders: Mapping[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.details.name

    @property
    def seat(self) -> int | None:
        return None if self.away else self.details.seat

    def answers_to(self, name: str) -> bool:
        return any(same_name(each.name, name) for each in (self.details, self.filed) if each)

    def changed(self, **details: Any) -> "Member":
        return replace(self, details=replace(self.details, **details))

    def character(self, game: str) -> Character:
        scores: dict[str, dict[str, int]] = {}
        texts: dict[str, dict[str, str]] = {}
        for (group, name), value in self.details.values.items():
            if isinstance(value, int):
                scores.setdefault(group, {})[name] = value
            else:
                texts.setdefault(group, {})[name] = value
        return Character(self.name, self.seat, scores, texts, self.id, self.holders.get(game, self.id))

    def dump(self) -> dict[str, Any]:
        return vars(self) | {"details": self.details.dump(), "filed": self.filed and self.filed.dump()}

    @classmethod
    def load(cls, stored: dict[str, Any]) -> "Member":
        filed = Details.load(stored["filed"]) if stored["filed"] else None
        return replace(cls(**stored), details=Details.load(stored["details"]), filed=filed)


@dataclass(frozen=True)
class Roster:
    """Nobody is ever removed. The `texts` are the table's own, and come from the table file."""

    members: tuple[Member, ...] = ()
    texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    def cast(self, game: str) -> Cast:
        present = tuple(each.character(game) for each in self.members if not each.away)
        away = tuple(each.character(game) for each in self.members if each.away)
        return Cast(present, {}, self.texts, away)

    def member(self, id: str) -> Member:
        return next(each for each in self.members if each.id == id)

    def refusal(self, name: str, member: Member | None = None) -> str | None:
        """Why the panel cannot give this name to a member, or to a newcomer, in a few words."""
        holder = next((each for each in self.members if each.answers_to(name)), None)
        if holder and (member is None or holder.id != member.id):
            return "Someone away has that name" if holder.away else "That name is taken"
        full = member is None and sum(not each.away for each in self.members) >= MAX_CHARACTERS
        return "Too many: retire one" if full else None

    def newcomer(self, name: str, seat: int | None = None) -> Member:
        return Member(next(self.unused_ids()), Details(name, seat))

    def player(self, seat: int) -> Member | None:
        return next((each for each in self.members if each.seat == seat), None)

    def with_members(self, members: Iterable[Member]) -> "Roster":
        """These in place of their old selves. Any who are new go last."""
        return replace(self, members=tuple({each.id: each for each in (*self.members, *members)}.values()))

    def filed_as(self, others: Iterable[Member]) -> "Roster":
        """The same characters, with a table file that knows only these, and says what it said of them."""
        said = {each.id: each for each in others}
        pairs = ((each, said.get(each.id, Member(each.id, each.details))) for each in self.members)
        return self.with_members(replace(each, filed=was.filed, in_file=was.in_file) for each, was in pairs)

    def unclaimed(self, seat: int | None) -> str | None:
        """The id that gives a seat's first named player the sheet that the seat has gathered."""
        holder = f"seat {seat}"
        if seat is None or holder in self._holders() or any(m.details.seat == seat for m in self.members):
            return None
        return holder

    def unused_ids(self) -> Iterator[str]:
        used = self._holders()
        return (id for number in count(1) if (id := f"character {number}") not in used)

    def _holders(self) -> set[str]:
        return {holder for each in self.members for holder in (each.id, *each.holders.values())}

    def dump(self) -> dict[str, Any]:
        """As a ledger, with a key for each member, so that an entry holds only those who changed."""
        stored: dict[str, Any] = {f"member/{each.id}": each.dump() for each in self.members}
        stored["order"] = [each.id for each in self.members]
        stored["texts"] = {group: [*map(list, texts.items())] for group, texts in self.texts.items()}
        return {key: value for key, value in stored.items() if value}

    @classmethod
    def load(cls, stored: Mapping[str, Any]) -> "Roster":
        # A record that has lost entries may have a member who is not in the order, or the other way round.
        order = {id: place for place, id in enumerate(stored.get("order", ()))}
        members = (Member.load(value) for key, value in stored.items() if key.startswith("member/"))
        return cls(
            tuple(sorted(members, key=lambda each: order.get(each.id, len(order)))),
            {group: dict(texts) for group, texts in stored.get("texts", {}).items()},
        )
