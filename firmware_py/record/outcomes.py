"""Following each play through its repairs, to learn how it ended and which of its entries no longer count."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_py.record.entry import REDOING, Entry, Kind, is_players_copy

_ONLY_VOIDED = {Kind.THROW, *REDOING}  # The dice, and the repairs themselves, outlast every other repair.


class Repair(NamedTuple):
    """What struck an entry out: a word such as "Voided", and the number of the repair's slip."""

    word: str
    slip: int


class _Standing(NamedTuple):
    """An entry that counts until a repair undoes it. Its move left the play with this many `answers`."""

    n: int
    lines: list[list[str]]
    answers: int


@dataclass
class Outcome:
    """How one play stands, after all its repairs so far."""

    evening: int
    slip: int
    game: str = ""
    action: str = ""
    incidental: bool = False  # Its dice are no part of the game, and so of the game's story.
    tallies: list[Any] = field(default_factory=list)
    rollers: list[tuple[str, str]] = field(default_factory=list)  # Each is a name and a holder.
    tallied: frozenset[str] | None = None  # If its tallies are not all known, only these labels' are.
    entries: list[int] = field(default_factory=list)
    standing: list[_Standing] = field(default_factory=list)


class Outcomes:
    """Follows every play through the entries that it is given.

    `outcomes` has the plays that count, by id, and `struck` has the repair of each entry that does not. The
    plays are in the order that `History` keeps them in, so only the last `MOST_PLAYS` can still change.
    """

    def __init__(self) -> None:
        self.outcomes: dict[int, Outcome] = {}
        self.struck: dict[int, Repair] = {}
        self._move: list[Entry] = []  # The entries so far of one move. Its last will have the `move` field.

    def fold(self, entry: Entry) -> None:
        if "play" not in entry:
            return
        play_id = entry["play"]
        play = self.outcomes.get(play_id)
        if play is None:
            play = self.outcomes[play_id] = Outcome(entry["evening"], entry["slip"])
        if entry["kind"] == Kind.VOID:
            voided = self.outcomes.pop(play_id).entries
            self.struck |= {n: self.struck.get(n, Repair("Voided", entry["slip"])) for n in voided}
            return
        if self._move and self._move[0]["play"] != play_id:
            self._move = []
        self._move.append(entry)
        play.entries.append(entry["n"])
        if move := entry.get("move"):
            play.game = move["game"]
            play.action = move["action"]
            play.tallies = move["tallies"]
            play.rollers = move["rollers"]
            play.tallied = move.get("tallied")
            play.incidental = move.get("incidental", False)
            if move.get("forward"):
                self.outcomes[play_id] = self.outcomes.pop(play_id)
            self._end_move(play, move["kept"], move["kept"] + len(move["answers"]))
        elif is_players_copy(entry):
            play.tallied = frozenset()

    def _end_move(self, play: Outcome, kept: int, answers: int) -> None:
        """Strike out whatever the move undid, if it is a repair, and then let its own entries stand."""
        first = self._move[0]
        if word := REDOING.get(first["kind"]):
            start = 0  # A correction prints the whole play afresh.
            if first["kind"] != Kind.CORRECTION:
                start = _first_undone(play.standing, kept, _text(first["lines"]))
            self._strike(play, start, Repair(word, first["slip"]))
        for entry in self._move:
            if entry["kind"] not in _ONLY_VOIDED:
                self._about(entry, play).standing.append(_Standing(entry["n"], entry["lines"], answers))
        self._move = []

    def _about(self, entry: Entry, play: Outcome) -> Outcome:
        """The play whose repair would undo an entry. Only in an older format is that not the entry's own."""
        return play

    def _strike(self, play: Outcome, start: int, repair: Repair) -> None:
        """Strike out the play's standing entries from index `start` on."""
        self.struck |= {each.n: repair for each in play.standing[start:]}
        del play.standing[start:]


def _text(lines: list[list[str]]) -> str:
    return "".join(text for _, text in lines)


def _first_undone(standing: list[_Standing], kept: int, repair_text: str) -> int:
    """The index of the first entry that is undone by a repair that keeps `kept` answers.

    That is in the first move that had more answers. A correction's move holds the facts of several answers,
    so the fact that a take-back quotes shows where in the move to start.
    """
    undone = [index for index, each in enumerate(standing) if each.answers > kept]
    if not undone:
        return len(standing)
    first = undone[0]
    texts = {i: _text(standing[i].lines) for i in undone if standing[i].answers == standing[first].answers}
    return max((index for index, text in texts.items() if text and text in repair_text), default=first)
