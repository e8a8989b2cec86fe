"""Following each play through its repairs, to learn how it ended and which of its entries no longer count."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_py.record.entry import Entry, Kind

_REDOING = {Kind.CORRECTION: "Corrected", Kind.TAKE_BACK: "Taken back", Kind.VOID_BIDS: "Bid again"}


class Repair(NamedTuple):
    word: str
    slip: int


class _Told(NamedTuple):
    """An entry that a repair could undo. The play had had this many `answers` when it was written."""

    n: int
    text: str
    answers: int


@dataclass
class Outcome:
    evening: int
    slip: int
    game: str = ""
    digest: str = ""
    incidental: bool = False  # Its dice are no part of the game, and so of the game's story.
    tallies: list[Any] = field(default_factory=list)
    rollers: list[tuple[str, str]] = field(default_factory=list)  # Each is a name and a holder.
    seats: dict[int, None] = field(default_factory=dict)  # These have had dice.
    entries: list[int] = field(default_factory=list)
    told: list[_Told] = field(default_factory=list)


class Plays:
    """`outcomes` has the plays that count, by id, and `struck` has the repair of each entry that does not."""

    def __init__(self) -> None:
        self.outcomes: dict[int, Outcome] = {}
        self.struck: dict[int, Repair] = {}
        self._move: list[Entry] = []  # These were written together. The last of them will have the progress.

    def fold(self, entry: Entry) -> None:
        if "play" not in entry:
            return
        play = self.outcomes.setdefault(entry["play"], Outcome(entry["evening"], entry["slip"]))
        self._follow_later_plays(entry)
        if entry["kind"] == Kind.VOID:
            voided = self.outcomes.pop(entry["play"]).entries
            self.struck |= {n: self.struck.get(n, Repair("Voided", entry["slip"])) for n in voided}
            return
        self._move = [*(each for each in self._move if each["play"] == entry["play"]), entry]
        play.entries.append(entry["n"])
        if entry["kind"] == Kind.THROW:
            play.seats |= dict.fromkeys(hand["seat"] for hand in entry["data"]["hands"])
        if progress := entry.get("progress"):
            play.game, play.digest, play.tallies = progress["game"], progress["digest"], progress["tallies"]
            play.incidental = progress.get("incidental", False)
            self._end_move(play, progress["kept"], progress["kept"] + len(progress["answers"]))

    def _follow_later_plays(self, entry: Entry) -> None:
        for again in entry.get("replayed", ()):
            if again["id"] != entry["play"] and (later := self.outcomes.get(again["id"])):
                digest = "" if again.get("lapsed") else again["digest"]
                if digest != later.digest:
                    self._strike(later, 0, Repair("Overtaken", entry["slip"]))
                later.digest, later.tallies = digest, again["tallies"]

    def _end_move(self, play: Outcome, kept: int, answers: int) -> None:
        first, move, self._move = self._move[0], self._move, []
        if word := _REDOING.get(first["kind"]):
            # A correction tells the whole play afresh.
            start = 0 if first["kind"] == Kind.CORRECTION else _first_undone(play.told, kept, _text(first))
            self._strike(play, start, Repair(word, first["slip"]))
        for entry in move:
            # The dice outlast every repair but a void.
            if entry["kind"] not in (Kind.THROW, *_REDOING):
                about = self.outcomes.get(entry["data"]["play"]) if entry["kind"] == Kind.REPLAYED else play
                (about or play).told.append(_Told(entry["n"], _text(entry), answers))

    def _strike(self, play: Outcome, start: int, repair: Repair) -> None:
        self.struck |= {each.n: repair for each in play.told[start:]}
        del play.told[start:]


def _text(entry: Entry) -> str:
    return "".join(text for _, text in entry["lines"])


def _first_undone(told: list[_Told], kept: int, repair: str) -> int:
    """A correction's move holds several answers, but a take-back quotes the first fact that it undoes."""
    undone = [place for place, each in enumerate(told) if each.answers > kept] or [len(told)]
    move = [place for place in undone if told[place:] and told[place].answers == told[undone[0]].answers]
    return max((p for p in move if told[p].text and told[p].text in repair), default=undone[0])
