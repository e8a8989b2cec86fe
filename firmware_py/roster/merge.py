"""The one way in which a table file reaches the sheets.

A file is a picture of the sheets, and its base is the picture that it was edited from. For each value:

    the file             the sheet              the box
    equals its base      is anything            does nothing
    differs from it      equals the file        does nothing
    differs from it      equals the base        applies it
    differs from it      is something else      asks

A file with no base adds what the record has never had, asks about whatever else differs, and removes nothing.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_py.config.names import name_key
from firmware_py.config.table_file import Picture, Said, TableFile, group_called
from firmware_py.config.toml_file import Mistake
from firmware_py.record.entry import digest_of
from firmware_py.record.history import Former
from firmware_py.reporting.heartbeat import heartbeat
from firmware_py.roster import roster
from rules import catalogue
from rules.edits import GM, SEATS, TABLE, Edit
from rules.groups import Group
from rules.sheet import MAX_CHARACTERS, NAME, SEAT, WHO, Sheet
from rules.table import Table

_HERE = "here"


class Base(NamedTuple):
    """`as_saved` is given where the file may be another copy of that save than the one that was last loaded.

    The box cannot then tell an edit that has been undone from one that this copy never had.
    """

    file: TableFile
    as_saved: TableFile | None = None


class Conflict(NamedTuple):
    """A value on which the box and the file disagree, in words. With no base, `was` is None."""

    whose: str
    what: str
    was: str | None
    box: str
    file: str
    secret: bool = False


class Value(NamedTuple):
    """One value of one sheet, as each has it. None is no value."""

    holder: str
    group: str
    name: str
    box: Any
    file: Any


@dataclass
class Merge:
    """`run` fills in what the file comes to, asking `takes` whether to take the file's side of each conflict.

    `answered` has the edits that this file has been asked about, each as a digest under the value's own.
    """

    table: Table
    file: TableFile
    base: Base | None
    former: Former
    game_was_chosen: bool
    answered: Mapping[str, str]
    takes: Callable[[Conflict], bool]
    edits: list[Edit] = field(default_factory=list)
    game: str | None = None
    picture: Picture = field(default_factory=dict)  # This is the file by holder, as a base for the next.
    # These change `answered`. Each is an edit's digest and whether it was taken, or None to forget one.
    answers: dict[str, tuple[str, bool] | None] = field(default_factory=dict)
    _moves: dict[str, int | None] = field(default_factory=dict)

    def run(self, holders: Mapping[str, str], renamed: Iterable[str]) -> None:
        """The table has already said that those who are `renamed` go by the file's name."""
        self._found, self.table = self.table, self.table.after()
        self._newcomers, renamed = self._found.newcomers(), set(renamed)
        self._merge_game()
        for name, said in self.file.sheets.items():
            heartbeat()
            holder = holders.get(name)
            if holder is None or (holder != TABLE and not self.table.sheet_of(holder).named):
                self._join(holder, said)
                continue
            self.picture[holder] = said
            if holder != TABLE:
                self._merge_who(self.table.sheet_of(holder).with_secrets, said[WHO], holder in renamed)
            self._merge_values(holder, said)
        for holder in [each for each in self._base_sheets if each not in self.picture]:
            self._merge_absence(self.table.sheet_of(holder))
        self._take_seats()
        self._check_room()

    @property
    def _base_sheets(self) -> Picture:
        return self.base.file.sheets if self.base else {}

    def _make(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            edit.apply(self.table.stored)
            self.edits.append(edit)

    def _applies(
        self,
        value: Value,
        read: Callable[[TableFile], Any],
        conflict: Callable[[Any], Conflict],
        *,
        is_list: bool = False,
    ) -> bool:
        """The rule itself. `read` gives this value as another picture has it."""
        if self.base is None:
            if value.file in (None, value.box):
                return False
            had = self.former.get(value.holder, {}).get(value.group, ())
            if value.box is None and name_key(value.name) not in had:
                return True
            return self._ask(value, conflict(None)._replace(was=None))
        was = read(self.base.file)
        if value.file == was:
            return False
        saved = read(self.base.as_saved) if self.base.as_saved else was
        may_be_another_copy = saved != was and (is_list or value.file == saved)
        if value.box == value.file or (value.box == was and not may_be_another_copy):
            self.answers[self._key(value)] = None
            return bool(value.box != value.file)
        return self._ask(value, conflict(was))

    def _key(self, value: Value) -> str:
        return digest_of([value.holder, value.group, name_key(value.name)])[:16]

    def _ask(self, value: Value, conflict: Conflict) -> bool:
        """The answers keep a file from asking twice where it has no base, or a catch-up has cost it one."""
        key, edit = self._key(value), digest_of(value.file)[:16]
        if self.answered.get(key) == edit:
            return False
        self.answers[key] = edit, (taken := self.takes(conflict))
        return taken

    def _merge_game(self) -> None:
        if self.file.game in (None, self.table.game):
            return

        def title(game: str | None) -> str:
            return catalogue.TITLES.get(game or "", "none")

        def conflict(was: str | None) -> Conflict:
            return Conflict("The table", "game", title(was), title(self.table.game), title(self.file.game))

        box = self.table.game if self.game_was_chosen else None
        value = Value(TABLE, "game", "", box, self.file.game)
        if self._applies(value, lambda file: file.game if box else None, conflict):
            self.game = self.file.game

    def _join(self, lost: str | None, said: Said) -> None:
        """A newcomer, or else one who was `lost` from the box since the base, as a cleared copy is."""
        who = said[WHO]
        if lost is not None:
            conflict = Conflict(who[NAME] if SEAT in who else "An NPC", "sheet", _HERE, "gone", "edited")
            if said == self._base_sheets[lost] or not self._ask(
                Value(lost, WHO, _HERE, None, said), conflict
            ):
                self.picture[lost] = said
                return
        sheet, order = next(self._newcomers)
        holder = roster.unclaimed(self._found, who.get(SEAT)) or sheet.holder
        self._make(self.table.sheet_of(holder).create(who[NAME], order))
        self.picture[holder] = said
        if SEAT in who:
            self._moves[holder] = who[SEAT]
        self._merge_values(holder, said)

    def _merge_who(self, sheet: Sheet, who: Mapping[str, Any], renamed: bool) -> None:
        holder, whose = sheet.holder, sheet.without_secrets.name

        def applies(what: str, box: Any, file: Any, secret: bool = False) -> bool:
            def conflict(was: Any) -> Conflict:
                sides = ("none" if each is None else str(each) for each in (was, box, file))
                return Conflict(whose, what, next(sides), next(sides), next(sides), secret)

            value = Value(holder, WHO, what, box, file)
            return self._applies(
                value, lambda base: base.sheets.get(holder, {}).get(WHO, {}).get(what), conflict
            )

        is_listed = holder in self._base_sheets
        same_name = sheet.name == who[NAME] or (not is_listed and name_key(sheet.name) == name_key(who[NAME]))
        if not same_name and (renamed or applies(NAME, sheet.name, who[NAME], not sheet.met)):
            self._make(sheet.call(who[NAME]))
        if sheet.away and not is_listed:
            if self.base or self._ask(Value(holder, WHO, _HERE, None, True), _presence(whose, is_here=False)):
                self._make(sheet.come_back())
                self._moves[holder] = who.get(SEAT, sheet.own_seat)
        elif applies(SEAT, sheet.own_seat, who.get(SEAT)):
            self._moves[holder] = who.get(SEAT)

    def _merge_absence(self, sheet: Sheet) -> None:
        """Taking someone out of the file sends them away, and keeps their sheet."""
        value = Value(sheet.holder, WHO, _HERE, True if sheet.named and not sheet.away else None, None)
        conflict = _presence(sheet.name, is_here=True)
        if self._applies(value, lambda file: sheet.holder in file.sheets or None, lambda was: conflict):
            self._make(sheet.leave())

    def _merge_values(self, holder: str, said: Said) -> None:
        was = self._base_sheets.get(holder, {})
        for key in (key for key in {**said, **was} if key != WHO):
            group = group_called(key, self.table.game)
            if group and (said.get(key) != was.get(key) or not self.base):
                self._merge_group(self.table.sheet_of(holder).with_secrets, group, said.get(key, {}))

    def _merge_group(self, sheet: Sheet, group: Group[Any], said: Mapping[str, Any]) -> None:
        was = self._base_sheets.get(sheet.holder, {}).get(group.key, {})
        own = {name: group.spelt(value) for name, value in sheet.values(group).items()}
        # The sheet's spelling of a name wins, and new values come in the file's order.
        names = {name_key(name): name for name in (*said, *was)}
        names |= {name_key(name): name for name in (*said, *own) if name_key(name) in names}
        for name in names.values():
            self._merge_value(sheet, group, name, _meant(group, name, own), _meant(group, name, said))

    def _merge_value(self, sheet: Sheet, group: Group[Any], name: str, box: Any, file: Any) -> None:
        def read(picture: TableFile) -> Any:
            return _meant(group, name, picture.sheets.get(sheet.holder, {}).get(group.key, {}))

        def conflict(was: Any) -> Conflict:
            what, secret = name or group.key, group.secret or sheet.is_npc
            before, on_box, in_file = group.contrast(name, (was, box, file))
            return Conflict(sheet.without_secrets.name, what, before, on_box, in_file, secret)

        value = Value(sheet.holder, group.key, name, box, file)
        if self._applies(value, read, conflict, is_list=group.is_list):
            self._make(sheet.set(group, name, None if file is None else group.parse(name, file), shown=False))

    def _take_seats(self) -> None:
        """A player whom the file does not move keeps their seat, unless the table says otherwise."""
        players = {each.holder: each.own_seat for each in self.table.characters() if not each.away}
        seats = players | {who: seat for who, seat in self._moves.items() if who in players}
        movers = [who for who in self._moves if seats.get(who) is not None]
        while clash := _clash(seats, movers):
            mover, sitter = clash
            movers.remove(mover)
            here = (self.table.sheet_of(sitter).with_secrets.name, self.picture[mover][WHO][NAME])
            conflict = Conflict(f"Seat {seats[mover]}", "player", None, *here)
            taken = self._ask(Value(mover, WHO, SEAT, None, seats[mover]), conflict)
            loser = sitter if taken else mover
            old_seat = self._found.sheet_of(mover).seat
            if not taken and old_seat is not None:
                seats[mover] = old_seat  # Whoever was to have it is then asked about.
                continue
            wanted = (self.picture.get(loser, {}).get(WHO, {}).get(SEAT), old_seat, *SEATS)
            seats[loser] = next((each for each in wanted if each not in (None, GM, *seats.values())), None)
        for who, seat in (seats | {who: self._moves[who] for who in self._moves.keys() - seats}).items():
            if seat != (sheet := self.table.sheet_of(who)).own_seat:
                self._make(sheet.move_to(seat))

    def _check_room(self) -> None:
        """A file that is sound in itself may still not go with what the panel has done."""
        if not any(edit.at.group == WHO for edit in self.edits):
            return
        everyone = self.table.characters()
        if len({name_key(each.with_secrets.name) for each in everyone}) < len(everyone):
            raise Mistake("", "it gives a name that the panel has given to another character")
        if sum(not each.away for each in everyone) > MAX_CHARACTERS:
            raise Mistake("", f"with those on the box, there would be more than {MAX_CHARACTERS} characters")


def _meant(group: Group[Any], name: str, values: Mapping[str, Any]) -> Any:
    """A blank value is the same as none, so deleting `blood = 0` is no edit."""
    value = values.get(name)
    if value is None:
        value = next((each for other, each in values.items() if name_key(other) == name_key(name)), None)
    return None if value == group.blank_of(name) or group.is_nothing(name, value) else value


def _presence(name: str, *, is_here: bool) -> Conflict:
    box, file = (_HERE, "away") if is_here else ("away", _HERE)
    return Conflict(name, "place", None, box, file)


def _clash(seats: Mapping[str, int | None], movers: list[str]) -> tuple[str, str] | None:
    """One whom the file moves, and the player who is in their way."""
    for mover in movers:
        for sitter, seat in seats.items():
            if sitter != mover and seat == seats[mover] and sitter not in movers:
                return mover, sitter
    return None
