"""Folding the entries of formats 1, 3 and 4, which stored each change as the new value of a ledger's key.

Format 4 had one ledger of sheets. A group was a list of pairs under `group@holder`, and what a game
remembered was under `game/key` or `game/key@holder`.
"""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from firmware_py.record.entry import Entry, Kind, is_players_copy, whole
from firmware_py.record.history import Former, StoredHand
from rules.edits import UNNAMED
from rules.reading import name_key
from rules.sheet import AWAY, NAME, SEAT, WHO

BOX, SHEETS = "box", "sheets"  # Formats 1 and 3 had a ledger for each game in place of the second.
CARD_FILE = "card file "  # With a box's id after it, this keyed the table file that the box last took.
STICK_FILES = "stick files"
SHOWN = "shown"  # This group named the values of an NPC that play had shown.
_MOST_PLAYS = 21  # No more were ever open to repair.
Ledger = dict[str, Any]
Ledgers = dict[str, Ledger]


def group_of(ledger: Ledger, who: str, group: str) -> dict[str, Any]:
    return dict(ledger.get(f"{group}@{who}", ()))


def put(ledger: Ledger, who: str, group: str, name: str, value: Any) -> None:
    values = group_of(ledger, who, group) | {name: value}
    _change(ledger, {f"{group}@{who}": [[*pair] for pair in values.items() if pair[1] is not None] or None})


def name_of(ledger: Ledger, who: str) -> str:
    return str(group_of(ledger, who, WHO).get(NAME) or UNNAMED.get(who, who))


def holder_at(ledger: Ledger, game: str, seat: int) -> str:
    holders = (place.partition("@")[2] for place in ledger if place.startswith(f"{WHO}@"))
    here = {who: said for who in holders if AWAY not in (said := group_of(ledger, who, WHO))}
    if player := next((who for who, said in here.items() if said.get(SEAT) == seat), None):
        return player
    if (npc := ledger.get(f"{game}/seated/{seat}")) in here and SEAT not in here[npc]:
        return str(npc)
    return f"spare {seat}" if f"{WHO}@seat {seat}" in ledger else f"seat {seat}"


def _change(ledger: Ledger, changes: Ledger) -> None:
    for key, value in changes.items():
        if value is None:
            ledger.pop(key, None)
        else:
            ledger[key] = value


@dataclass
class OldPlay:
    """The last roll, or something done after it. `before` has the values that it replaced.

    While a repaired roll waited for an answer, the plays after it were off the ledger. `stood` then has the
    ledgers as one of those last found and left them.
    """

    id: int
    game: str = ""
    action: str = ""
    title: str = ""
    done: bool = False
    incidental: bool = False
    lapsed: bool = False
    secret: str = ""
    digest: str = ""  # This is of the facts that it came to.
    answers: list[Any] = field(default_factory=list)
    hands: list[StoredHand] = field(default_factory=list)
    before: Ledger = field(default_factory=dict)
    stood: tuple[Ledgers, Ledgers] | None = None

    def fold(self, entry: Entry) -> None:
        if entry["kind"] == Kind.THROW:
            faces = iter(entry["faces"])
            for hand in entry["data"]["hands"]:
                thrown = [next(faces) for _ in range(hand["count"])]
                whose = hand["index"], hand["seat"], hand["label"]
                self.hands.append(StoredHand(*whose, entry["sides"], thrown, hand.get("shape")))
        if progress := entry.get("progress"):
            # Format 1 stored only an action's title, which is its id but for the capitals.
            self.action, self.title = progress["action"].lower(), progress.get("title", progress["action"])
            self.game, self.done, self.digest = progress["game"], progress["done"], progress["digest"]
            self.incidental, self.secret = (
                progress.get("incidental", False),
                progress.get("secret", self.secret),
            )
            self.answers = self.answers[: progress["kept"]] + progress["answers"]


class Span(NamedTuple):
    play: OldPlay
    before: Ledgers
    after: Ledgers


class OldRecord:
    def __init__(self) -> None:
        self.ledgers: Ledgers = {}
        self.plays: list[OldPlay] = []
        self.games: dict[str, None] = {}  # These have been played this evening.
        self.former: Former = {}
        self._last_missing = 0

    def held(self, id: int) -> OldPlay | None:
        return next((each for each in self.plays if each.id == id), None)

    def spans(self) -> list[Span]:
        """Each play, with the ledgers before it and after it."""
        spans, after = [], {name: dict(each) for name, each in self.ledgers.items()}
        for play in reversed(self.plays):
            name = SHEETS if SHEETS in after else play.game
            before = after | {name: dict(after.get(name, ()))}
            _change(before[name], play.before)
            spans.append(Span(play, before, after))
            after = before
        return spans[::-1]

    def fold(self, entry: Entry) -> None:
        entry = whole(entry)
        if "replayed" in entry:
            for each, before, after in self.spans():
                each.stood = (before, after) if each.before else each.stood
        play = self._fold_play(entry) if entry.get("play", 0) > self._last_missing else None
        if "ledger" in entry and entry.get("edits") and self.plays:
            self.plays.append(play := OldPlay(entry["n"], done=True))
        self._fold_ledgers(entry, play)
        if entry["kind"] == Kind.VOID:
            self.plays = [each for each in self.plays if each is not play]
        if entry["kind"] == Kind.CLOSING:
            self.plays, self.games = [], {}
        if entry["kind"] == Kind.MISSING or is_players_copy(entry):
            self.plays, self._last_missing = [], entry["n"]

    def _fold_play(self, entry: Entry) -> OldPlay:
        if (play := self.held(entry["play"])) is None:
            oldest = min((each.id for each in [p for p in self.plays if p.action][-_MOST_PLAYS:]), default=0)
            self.plays = [*(each for each in self.plays if each.id >= oldest), play := OldPlay(entry["play"])]
        play.fold(entry)
        if play.hands and play.action and not play.incidental:
            self.plays = [each for each in self.plays if each.id >= play.id]
        if play.game:
            self.games[play.game] = None
        return play

    def _keep_former(self, ledger: Ledger, changes: Ledger) -> None:
        for place, pairs in changes.items():
            group, mark, who = place.partition("@")
            if not mark or "/" in group or group == SHOWN:
                continue
            was, now = group_of(ledger, who, group), dict(pairs or ())
            gone = was.keys() - now.keys()
            if group == WHO and NAME in was and was[NAME] != now.get(NAME):
                gone.add(was[NAME])
            if gone:
                names = self.former.setdefault(who, {}).setdefault(group, [])
                names += sorted({name_key(each) for each in gone} - set(names))

    def _fold_ledgers(self, entry: Entry, play: OldPlay | None) -> None:
        for name, changes in entry.get("ledger", {}).items():
            ledger = self.ledgers.setdefault(name, {})
            if play and name != BOX:
                play.before = {key: ledger.get(key) for key in changes} | play.before
            elif changes and name == SHEETS and "plays" not in entry:
                self.plays = [each for each in self.plays if not each.done]
            if name == SHEETS:
                self._keep_former(ledger, changes)
            _change(ledger, changes)
        # Format 4's own conversion gave its plays again, with what they had replaced in its one ledger.
        for again in (*entry.get("replayed", ()), *entry.get("plays", ())):
            if held := self.held(again["id"]):
                held.before, held.lapsed = again["before"], again.get("lapsed", False)
