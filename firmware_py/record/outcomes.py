"""Following each play through its repairs, to learn how it ended and which of its entries no longer count."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_py.record.entry import REDOING, Entry, Kind, is_players_copy

_ONLY_VOIDED = {Kind.THROW, *REDOING}  # The dice, and the repairs themselves, outlast every other repair.


class Repair(NamedTuple):
    word: str
    slip: int


class _Told(NamedTuple):
    """An entry that a repair could undo. The play had had this many `answers` when it was written."""

    n: int
    lines: list[list[str]]
    answers: int


@dataclass
class Outcome:
    evening: int
    slip: int
    game: str = ""
    action: str = ""
    incidental: bool = False  # Its dice are no part of the game, and so of the game's story.
    tallies: list[Any] = field(default_factory=list)
    rollers: list[tuple[str, str]] = field(default_factory=list)  # Each is a name and a holder.
    tallied: frozenset[str] | None = None  # If its tallies are not all known, only these labels' are.
    entries: list[int] = field(default_factory=list)
    told: list[_Told] = field(default_factory=list)


class Outcomes:
    """`outcomes` has the plays that count, by id, and `struck` has the repair of each entry that does not.

    The plays are in the order that `History` keeps them in, so only the last `MOST_PLAYS` can still change.
    """

    def __init__(self) -> None:
        self.outcomes: dict[int, Outcome] = {}
        self.struck: dict[int, Repair] = {}
        self._move: list[Entry] = []  # These were written together. The last of them will have the move.

    def fold(self, entry: Entry) -> None:
        if "play" not in entry:
            return
        if (play := self.outcomes.get(entry["play"])) is None:
            play = self.outcomes[entry["play"]] = Outcome(entry["evening"], entry["slip"])
        if entry["kind"] == Kind.VOID:
            voided = self.outcomes.pop(entry["play"]).entries
            self.struck |= {n: self.struck.get(n, Repair("Voided", entry["slip"])) for n in voided}
            return
        if self._move and self._move[0]["play"] != entry["play"]:
            self._move = []
        self._move.append(entry)
        play.entries.append(entry["n"])
        if move := entry.get("move"):
            play.game, play.tallies, play.rollers = move["game"], move["tallies"], move["rollers"]
            play.action, play.tallied = move["action"], move.get("tallied")
            play.incidental = move.get("incidental", False)
            if move.get("forward"):
                self.outcomes[entry["play"]] = self.outcomes.pop(entry["play"])
            self._end_move(play, move["kept"], move["kept"] + len(move["answers"]))
        elif is_players_copy(entry):
            play.tallied = frozenset()

    def _end_move(self, play: Outcome, kept: int, answers: int) -> None:
        first, move, self._move = self._move[0], self._move, []
        if word := REDOING.get(first["kind"]):
            # A correction tells the whole play afresh.
            start = (
                0
                if first["kind"] == Kind.CORRECTION
                else _first_undone(play.told, kept, _text(first["lines"]))
            )
            self._strike(play, start, Repair(word, first["slip"]))
        for entry in move:
            if entry["kind"] not in _ONLY_VOIDED:
                self._about(entry, play).told.append(_Told(entry["n"], entry["lines"], answers))

    def _about(self, entry: Entry, play: Outcome) -> Outcome:
        """The play whose repair would undo an entry."""
        return play

    def _strike(self, play: Outcome, start: int, repair: Repair) -> None:
        self.struck |= {each.n: repair for each in play.told[start:]}
        del play.told[start:]


def _text(lines: list[list[str]]) -> str:
    return "".join(text for _, text in lines)


def _first_undone(told: list[_Told], kept: int, repair: str) -> int:
    """A correction's move holds several answers, but a take-back quotes the first fact that it undoes."""
    undone = [place for place, each in enumerate(told) if each.answers > kept] or [len(told)]
    move = [place for place in undone if told[place:] and told[place].answers == told[undone[0]].answers]
    quoted = (place for place in move if (text := _text(told[place].lines)) and text in repair)
    return max(quoted, default=undone[0])
