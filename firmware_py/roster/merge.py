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

from firmware_py.config.names import name_key, same_name
from firmware_py.config.table_file import Picture, Said, TableFile, group_called
from firmware_py.config.toml_file import Mistake
from firmware_py.record.entry import digest_of
from firmware_py.record.history import Former
from firmware_py.reporting.heartbeat import heartbeat
from firmware_py.roster import roster
from firmware_py.roster.picture import Base
from rules import catalogue
from rules.edits import GM, SEATS, TABLE, Edit
from rules.groups import Group
from rules.sheet import MAX_CHARACTERS, NAME, SEAT, WHO, Sheet
from rules.table import Table

_HERE = "here"  # Whether a character is at the table is merged as a value of this name.


class Conflict(NamedTuple):
    """A value on which the box and the file disagree, in words. With no base, `was` is None."""

    whose: str
    what: str
    was: str | None
    box: str
    file: str
    secret: bool = False


class Value(NamedTuple):
    """One value of one sheet, as the box has it and as the file has it. A side that lacks it has None."""

    holder: str
    group: str
    name: str
    box: Any
    file: Any


@dataclass
class Merge:
    """Works out what a table file comes to. It changes nothing, and so can be run again with other answers.

    `run` fills in `edits`, `game`, `picture` and `answers`.
    """

    table: Table
    file: TableFile
    base: Base | None
    former: Former
    game_was_chosen: bool  # If not, the box is only in its default game, which any file may change unasked.
    # What was asked about in earlier loads: a digest of the file's side, under the value's `_answer_name`.
    answered: Mapping[str, str]
    takes: Callable[[Conflict], bool]  # It answers each conflict, with True to take the file's side.
    edits: list[Edit] = field(default_factory=list)
    game: str | None = None  # The game to change to, if any.
    picture: Picture = field(default_factory=dict)  # The file by holder, which will be its next base.
    # The changes to `answered`. Each is a digest and whether the file's side was taken, or None to forget it.
    answers: dict[str, tuple[str, bool] | None] = field(default_factory=dict)
    # The seats that the file gives, by holder. They are taken last, so that two players can swap.
    _new_seats: dict[str, int | None] = field(default_factory=dict)

    def run(self, holders: Mapping[str, str], renamed: Iterable[str]) -> None:
        """Merge the whole file. Raises `Mistake` if it would leave too many characters, or two of one name.

        `holders` is from `Matching`. The table has already agreed that the `renamed` take the file's names.
        """
        self._found = self.table
        self.table = self.table.after()  # Each edit is made on this copy, so that later values see it.
        self._newcomers = self._found.newcomers()
        renamed = set(renamed)
        self._merge_game()
        for name, said in self.file.sheets.items():
            heartbeat()
            holder = holders.get(name)
            if holder is None:
                self._join(said)
            elif holder != TABLE and not self.table.sheet_of(holder).named:
                self._merge_lost(holder, said)
            else:
                self.picture[holder] = said
                if holder != TABLE:
                    self._merge_who(self.table.sheet_of(holder).with_secrets, said[WHO], holder in renamed)
                self._merge_values(holder, said)
        for holder in self._base_sheets:
            if holder not in self.picture:
                self._merge_absence(self.table.sheet_of(holder))
        self._take_seats()
        self._check_room()

    @property
    def _base_sheets(self) -> Picture:
        return self.base.file.sheets if self.base else {}

    def _make(self, edits: Iterable[Edit]) -> None:
        """Add these edits to the result, and make them on the working copy of the table."""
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
        """Whether the file's side of a value goes onto the sheet, by the rule at the top of this module.

        `read` finds the same value in another picture. `conflict` words the question, given the base's side.
        """
        if self.base is None:
            if value.file is None or value.file == value.box:
                return False
            former_names = self.former.get(value.holder, {}).get(value.group, ())
            if value.box is None and name_key(value.name) not in former_names:
                return True
            return self._ask(value, conflict(None)._replace(was=None))
        was = read(self.base.file)
        if value.file == was:
            return False
        if value.file == value.box:
            self._forget_answer(value)
            return False
        # Another copy of the save may have changed this value. If this copy has it as saved, or has a list,
        # which is replaced whole, then applying it could undo that change by accident.
        saved = read(self.base.as_saved) if self.base.as_saved else was
        may_undo_another_copy = saved != was and (is_list or value.file == saved)
        if value.box == was and not may_undo_another_copy:
            self._forget_answer(value)
            return True
        return self._ask(value, conflict(was))

    def _forget_answer(self, value: Value) -> None:
        """Drop any old answer about a value on which the box and the file now agree."""
        self.answers[_answer_name(value)] = None

    def _ask(self, value: Value, conflict: Conflict) -> bool:
        """Ask whether to take the file's side. If it was asked about in an earlier load, the box's stays.

        The next base usually prevents a second asking, but a file may have none, or lose it in a catch-up.
        """
        name = _answer_name(value)
        digest = digest_of(value.file)[:16]
        if self.answered.get(name) == digest:
            return False
        taken = self.takes(conflict)
        self.answers[name] = digest, taken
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

    def _join(self, said: Said) -> None:
        """Make a new character, with all that the file says of them."""
        who = said[WHO]
        sheet, order = next(self._newcomers)
        holder = roster.unclaimed(self._found, who.get(SEAT)) or sheet.holder
        self._make(self.table.sheet_of(holder).create(who[NAME], order))
        self.picture[holder] = said
        if SEAT in who:
            self._new_seats[holder] = who[SEAT]
        self._merge_values(holder, said)

    def _merge_lost(self, holder: str, said: Said) -> None:
        """Merge someone who is in the base but has gone from the box, as a cleared copy of an NPC has.

        They stay gone, unless the file has edited them and the table takes the file's side.
        """
        who = said[WHO]
        conflict = Conflict(who[NAME] if SEAT in who else "An NPC", "sheet", _HERE, "gone", "edited")
        is_edited = said != self._base_sheets[holder]
        if is_edited and self._ask(Value(holder, WHO, _HERE, None, said), conflict):
            self._join(said)
        else:
            self.picture[holder] = said

    def _merge_who(self, sheet: Sheet, who: Mapping[str, Any], renamed: bool) -> None:
        """Merge a character's name and seat, and bring them back if they are away and the file adds them."""
        holder = sheet.holder
        whose = sheet.without_secrets.name

        def applies(what: str, box: Any, file: Any, secret: bool = False) -> bool:
            def read(picture: TableFile) -> Any:
                return picture.sheets.get(holder, {}).get(WHO, {}).get(what)

            def conflict(was: Any) -> Conflict:
                before, on_box, in_file = ("none" if each is None else str(each) for each in (was, box, file))
                return Conflict(whose, what, before, on_box, in_file, secret)

            return self._applies(Value(holder, WHO, what, box, file), read, conflict)

        is_in_base = holder in self._base_sheets
        # Only against a base can a change of capitals or spacing be known for an edit.
        has_the_name = sheet.name == who[NAME] if is_in_base else same_name(sheet.name, who[NAME])
        if not has_the_name and (renamed or applies(NAME, sheet.name, who[NAME], secret=not sheet.met)):
            self._make(sheet.call(who[NAME]))
        if sheet.away and not is_in_base:
            if self.base or self._ask(Value(holder, WHO, _HERE, None, True), _presence(whose, is_here=False)):
                self._make(sheet.come_back())
                self._new_seats[holder] = who.get(SEAT, sheet.own_seat)
        elif applies(SEAT, sheet.own_seat, who.get(SEAT)):
            self._new_seats[holder] = who.get(SEAT)

    def _merge_absence(self, sheet: Sheet) -> None:
        """Merge someone who has been taken out of the file. That sends them away, and keeps their sheet."""

        def read(picture: TableFile) -> bool | None:
            return True if sheet.holder in picture.sheets else None

        on_box = True if sheet.named and not sheet.away else None
        conflict = _presence(sheet.name, is_here=True)
        if self._applies(Value(sheet.holder, WHO, _HERE, on_box, None), read, lambda was: conflict):
            self._make(sheet.leave())

    def _merge_values(self, holder: str, said: Said) -> None:
        """Merge each group of one sheet, but for those that the file has just as its base does."""
        was = self._base_sheets.get(holder, {})
        for key in (key for key in {**said, **was} if key != WHO):
            group = group_called(key, self.table.game)
            if group and (said.get(key) != was.get(key) or not self.base):
                self._merge_group(self.table.sheet_of(holder).with_secrets, group, said.get(key, {}))

    def _merge_group(self, sheet: Sheet, group: Group[Any], said: Mapping[str, Any]) -> None:
        """Merge each value of a group that the file or its base names. The sheet's others are left alone."""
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
            what = name or group.key
            secret = group.secret or sheet.is_npc
            before, on_box, in_file = group.contrast(name, (was, box, file))
            return Conflict(sheet.without_secrets.name, what, before, on_box, in_file, secret)

        value = Value(sheet.holder, group.key, name, box, file)
        if self._applies(value, read, conflict, is_list=group.is_list):
            parsed = None if file is None else group.parse(name, file)
            self._make(sheet.set(group, name, parsed, shown=False))

    def _take_seats(self) -> None:
        """Move everyone to the seats that the file gives, asking wherever it has left somebody in the way."""
        seats = {each.holder: each.own_seat for each in self.table.characters() if not each.away}
        seats |= {holder: seat for holder, seat in self._new_seats.items() if holder in seats}
        movers = [holder for holder in self._new_seats if seats.get(holder) is not None]
        while clash := _clash(seats, movers):
            mover, sitter = clash
            movers.remove(mover)
            self._settle_clash(seats, mover, sitter)
        # Someone who is away is in nobody's way, and only has their seat noted for their return.
        seats |= {holder: seat for holder, seat in self._new_seats.items() if holder not in seats}
        for holder, seat in seats.items():
            sheet = self.table.sheet_of(holder)
            if seat != sheet.own_seat:
                self._make(sheet.move_to(seat))

    def _settle_clash(self, seats: dict[str, int | None], mover: str, sitter: str) -> None:
        """Ask which of two players has the seat that both want, and give the other a different one."""
        names = self.table.sheet_of(sitter).with_secrets.name, self.picture[mover][WHO][NAME]
        conflict = Conflict(f"Seat {seats[mover]}", "player", None, *names)
        mover_wins = self._ask(Value(mover, WHO, SEAT, None, seats[mover]), conflict)
        old_seat = self._found.sheet_of(mover).seat
        if not mover_wins and old_seat is not None:
            seats[mover] = old_seat  # Whoever was to have that seat is asked about next.
            return
        loser = sitter if mover_wins else mover
        wanted = (self.picture.get(loser, {}).get(WHO, {}).get(SEAT), old_seat, *SEATS)
        seats[loser] = next((seat for seat in wanted if seat not in (None, GM, *seats.values())), None)

    def _check_room(self) -> None:
        """Refuse a file that is sound in itself, but that clashes with the characters made at the panel."""
        if not any(edit.at.group == WHO for edit in self.edits):
            return
        everyone = self.table.characters()
        if len({name_key(each.with_secrets.name) for each in everyone}) < len(everyone):
            raise Mistake("", "it gives a name that the panel has given to another character")
        if sum(not each.away for each in everyone) > MAX_CHARACTERS:
            raise Mistake("", f"with those on the box, there would be more than {MAX_CHARACTERS} characters")


def _answer_name(value: Value) -> str:
    """The name under which an answer about this value is kept."""
    return digest_of([value.holder, value.group, name_key(value.name)])[:16]


def _meant(group: Group[Any], name: str, values: Mapping[str, Any]) -> Any:
    """The value of this name, in any spelling. A blank one is None, so deleting `blood = 0` is no edit."""
    value = values.get(name)
    if value is None:
        value = next((each for other, each in values.items() if name_key(other) == name_key(name)), None)
    return None if value == group.blank_of(name) or group.is_nothing(name, value) else value


def _presence(name: str, *, is_here: bool) -> Conflict:
    """The conflict over a character who is here on one side and away on the other. `is_here` is the box's."""
    box, file = (_HERE, "away") if is_here else ("away", _HERE)
    return Conflict(name, "place", None, box, file)


def _clash(seats: Mapping[str, int | None], movers: list[str]) -> tuple[str, str] | None:
    """The first of the `movers` whose new seat is taken, and the player who stays in their way."""
    for mover in movers:
        for sitter, seat in seats.items():
            if sitter != mover and seat == seats[mover] and sitter not in movers:
                return mover, sitter
    return None
