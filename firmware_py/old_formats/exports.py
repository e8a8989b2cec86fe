"""Older entries, as the exports and the comparing of records need them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from firmware_py.old_formats import format_3
from firmware_py.old_formats.format_3 import ROSTER, roster
from firmware_py.old_formats.ledgers import (
    BOX,
    CARD_FILE,
    SHEETS,
    STICK_FILES,
    Ledger,
    OldRecord,
    holder_at,
    name_of,
)
from firmware_py.record import entry as current
from firmware_py.record.entry import NO_HASH, WITHHELD, Entry, public, vouched, whole
from firmware_py.record.outcomes import Outcome, Outcomes, Repair
from firmware_py.record.reader import Reader
from rules import catalogue
from rules.ledger import LedgerKey
from rules.sheet import AWAY, WHO
from rules.table import Table

_OF_THE_GMS = ("ledger", "progress", "replayed")  # Formats 1 and 3 had these in the open.
_NAMELESS = re.compile(r"((seat|spare|character) [0-9]+( #[0-9]+)?)?")
_OLD_HOLDERS = LedgerKey[Mapping[str, str]](format_3.OLD_HOLDERS, {})
# These tallies were kept of every play. Any other was unknown then, or left some rolls out.
_TALLIED_ALWAYS = frozenset(("Price paid", "Health damage", "Willpower damage"))
_TALLIED_BEFORE_4 = _TALLIED_ALWAYS | {"[+] earned"}
_TALLIED_IN_4 = _TALLIED_ALWAYS.union(
    ("Rolls", "Won", "Lost", "Damage taken", "Deadlocks", "Botches", "Beast shown"),
    ("Highest degree", "Most [+]"),
)


def with_current_fields(entry: Entry) -> Entry:
    """An entry of any format, read `whole`, with the fields that one of today's would have.

    An older entry's `edits` and `settings` show only that it had some, and hold no values.
    """
    entry = dict(whole(entry))
    ledgers = dict(entry.get("ledger", ()))
    if BOX in ledgers:
        box = ledgers.pop(BOX)
        names = (current.CARD_FILE.name if key.startswith(CARD_FILE) else key for key in box)
        entry["settings"] = dict.fromkeys(name for name in names if name != STICK_FILES)
    if "play" not in entry and any(ledgers.values()):
        entry["edits"] = []
    progress = entry.get("progress")
    if progress and not _only_printed(progress, ledgers):
        # Format 1 stored only an action's title, which is its id but for the capitals.
        move = {"action": progress["action"].lower(), "tallies": _tallies(progress), "rollers": []}
        move["tallied"] = _TALLIED_IN_4 if "sealed" in entry else _TALLIED_BEFORE_4
        entry["move"] = progress | move
    return entry


def _only_printed(progress: Mapping[str, Any], ledgers: Mapping[str, Any]) -> bool:
    return not any(ledgers.values()) and _is_aside(progress["game"], progress["action"].lower())


@lru_cache
def _is_aside(game: str, id: str) -> bool:
    action = catalogue.action(game, id)
    return bool(action and action.aside)


def _tallies(progress: Mapping[str, Any]) -> list[list[Any]]:
    """An old play's tallies in today's shape. Format 1 stored no holder beside a name, so that is None."""
    return [[*tally, None][:4] for tally in progress["tallies"]]


def holder_of(table: Table, name: str, holder: str | None) -> str:
    """Today's holder for a stored tally's name and holder."""
    holder = holder or name.casefold()
    return table.read(_OLD_HOLDERS).get(holder, holder)


class OutcomesOfAnyFormat(Outcomes):
    """`Outcomes` that can follow the plays of older formats too.

    It is given every entry, and follows the plays from entry `first` on. `games` has all that were played.
    """

    def __init__(self, reader: Reader, first: int) -> None:
        super().__init__()
        self.games: set[str] = set()
        self._reader, self._first = reader, first
        self._old = OldRecord()
        self._digests: dict[int, str] = {}  # The digest of each play's facts, by its id.
        self._converted: Ledger | None = None
        self._is_current = False

    def fold(self, entry: Entry) -> None:
        self._is_current = self._is_current or "start" in entry
        if not self._is_current:
            entry = self._fold_old(entry)
        if "move" in entry:
            self.games.add(entry["move"]["game"])
        if entry["n"] >= self._first:
            super().fold(entry)

    def _fold_old(self, entry: Entry) -> Entry:
        """Fold an older entry, and return it with today's fields."""
        self._old.fold(entry)
        play = self._old.held(entry.get("play", 0))
        entry = with_current_fields(entry)
        # Formats 3 and 4 ran the later plays again after a repair, and stored how each then stood.
        for again in entry.get("replayed", ()):
            later = self.outcomes.get(again["id"])
            if later and again["id"] != entry["play"]:
                digest = "" if again.get("lapsed") else again["digest"]
                if digest != self._digests.get(again["id"]):
                    self._strike(later, 0, Repair("Overtaken", entry["slip"]))
                self._digests[again["id"]] = digest
                later.tallies = _tallies(again)
        if progress := entry.get("progress"):
            self._digests = {id: each for id, each in self._digests.items() if self._old.held(id)}
            self._digests[entry["play"]] = progress["digest"]
        if progress and play and play.hands:
            ledger = self._ledger()
            seats = dict.fromkeys(hand.seat for hand in play.hands)
            holders = progress.get("seated") or [holder_at(ledger, play.game, seat) for seat in seats]
            entry["move"]["rollers"] = [(name_of(ledger, holder), holder) for holder in holders]
        elif "ledger" in entry:
            self._converted = None  # No roll changes who sits where, but anything else may.
        return entry

    def _ledger(self) -> Ledger:
        """The ledger so far, as format 4 would have had it."""
        ledgers = self._old.ledgers
        if not format_3.is_in_use(ledgers):
            return ledgers[SHEETS]
        if self._converted is None:
            self._converted = format_3.Cast(ledgers, self._reader).one_ledger(ledgers)
        return self._converted

    def _about(self, entry: Entry, play: Outcome) -> Outcome:
        return self.outcomes.get(entry["data"]["play"], play) if entry["kind"] == "replayed" else play


def withheld_copy(entry: Entry, lines: list[list[str]] | None) -> Entry | None:
    """An older entry without the secrets that it has in the open, and with these `lines` if its own have any.

    Its hash covers what is cut out, so it is marked, and can be checked only by a `voucher`. This is None for
    an entry that has no such secrets.
    """
    if lines is None and entry["kind"] != "edit" and entry.keys().isdisjoint(_OF_THE_GMS):
        return None
    copy = {name: value for name, value in public(entry).items() if name not in _OF_THE_GMS}
    # Format 4 gave the identity of whoever was edited, which for a character of format 1 is their first name.
    edited = (each[0] for each in entry["data"].get("edits", ())) if entry["kind"] == "edit" else ()
    if not all(map(_NAMELESS.fullmatch, edited)):
        copy["data"] = {}
    if lines is not None:
        copy["lines"] = lines
    return None if copy == public(entry) else copy | {WITHHELD: True}


def voucher(reader: Reader, last: int) -> str:
    """The digest of all that a players' copy has in place of the older entries up to this one."""
    so_far = NO_HASH
    secrets = PrintedSecrets()
    for entry in reader.entries(1, last):
        if copy := withheld_copy(entry, secrets.lines_for_players(entry)):
            so_far = vouched(so_far, copy)
    return so_far


class PrintedSecrets:
    """Finds the lines that an older box printed with a secret in them. It is given every entry.

    The entry that converts a record is its first with a private part. From there on they are `over`.
    """

    def __init__(self) -> None:
        self.over = False
        self._seats: dict[str, int | None] = {}  # The seat of everyone who has ever been a player.
        self._seated: dict[tuple[str, str], str | None] = {}  # The NPC in each seat of each game.

    def lines_for_players(self, entry: Entry) -> list[list[str]] | None:
        """The lines that the players' copy has in place of this entry's, or None if its own will do."""
        self.over = self.over or "sealed" in entry
        if self.over or not self._printed_a_secret(entry):
            return None
        heading = [line for line in entry["lines"] if line[1]][:1] if entry["slip"] == entry["n"] else []
        return [*heading, ["plain", "(This is the GM's to see.)"]]

    def _printed_a_secret(self, entry: Entry) -> bool:
        """Whether this entry's lines have a secret. It also follows who sits where, which decides that."""
        ledgers = entry.get("ledger", {})
        seats, seated = self._seats, self._seated
        changed = roster(ledgers[ROSTER]) if ROSTER in ledgers else []
        players = (each for each in changed if each.seat is not None or each.id in seats)
        seats |= {each.id: None if AWAY in each.said[WHO] else each.seat for each in players}
        for game, ledger in ledgers.items():
            seated |= {(game, key): npc for key, npc in ledger.items() if key.startswith("seated/")}
        match entry["kind"]:
            case "notice":  # It quoted the line at fault, or named its character.
                return "BAD TABLE FILE" in next((text for _, text in entry["lines"] if text), "")
            case "characters":  # The panel's slip gave an NPC's name and scores.
                return bool(changed) and not any(each.id in seats for each in changed)
            case "sheet" if entry["data"]["seat"] not in seats.values():  # It may have been an NPC's.
                seat = entry["data"]["seat"]
                return any(npc for (_, key), npc in seated.items() if key == f"seated/{seat}")
        return False
