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
    """Set one value of a group, or with None remove it."""
    values = group_of(ledger, who, group) | {name: value}
    pairs = [[key, each] for key, each in values.items() if each is not None]
    _change(ledger, {f"{group}@{who}": pairs or None})


def name_of(ledger: Ledger, who: str) -> str:
    return str(group_of(ledger, who, WHO).get(NAME) or UNNAMED.get(who, who))


def holder_at(ledger: Ledger, game: str, seat: int) -> str:
    """Whose sheet a seat used: its player's, or its NPC's in this game, or else its own."""
    holders = (key.partition("@")[2] for key in ledger if key.startswith(f"{WHO}@"))
    everyone = {who: group_of(ledger, who, WHO) for who in holders}
    here = {who: said for who, said in everyone.items() if AWAY not in said}
    if player := next((who for who, said in here.items() if said.get(SEAT) == seat), None):
        return player
    npc = ledger.get(f"{game}/seated/{seat}")
    if npc in here and SEAT not in here[npc]:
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
    digest: str = ""  # The digest of the facts that it came to.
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
            self.action = progress["action"].lower()
            self.title = progress.get("title", progress["action"])
            self.game = progress["game"]
            self.done = progress["done"]
            self.digest = progress["digest"]
            self.incidental = progress.get("incidental", False)
            self.secret = progress.get("secret", self.secret)
            self.answers = self.answers[: progress["kept"]] + progress["answers"]


class Span(NamedTuple):
    """A play, with the ledgers before it and after it."""

    play: OldPlay
    before: Ledgers
    after: Ledgers


class OldRecord:
    """What the entries of an older record come to: its ledgers, and the plays still open to repair."""

    def __init__(self) -> None:
        self.ledgers: Ledgers = {}
        self.plays: list[OldPlay] = []
        self.games: dict[str, None] = {}  # The games played this evening, in order.
        self.former: Former = {}
        self._last_missing = 0

    def held(self, id: int) -> OldPlay | None:
        return next((each for each in self.plays if each.id == id), None)

    def spans(self) -> list[Span]:
        """The span of each play, found by undoing the plays from the last one back."""
        spans = []
        after = {name: dict(each) for name, each in self.ledgers.items()}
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
            for span in self.spans():
                if span.play.before:
                    span.play.stood = span.before, span.after
        play = self._fold_play(entry) if entry.get("play", 0) > self._last_missing else None
        if "ledger" in entry and entry.get("edits") and self.plays:
            play = OldPlay(entry["n"], done=True)
            self.plays.append(play)
        self._fold_ledgers(entry, play)
        if entry["kind"] == Kind.VOID:
            self.plays = [each for each in self.plays if each is not play]
        if entry["kind"] == Kind.CLOSING:
            self.plays, self.games = [], {}
        if entry["kind"] == Kind.MISSING or is_players_copy(entry):
            self.plays = []
            self._last_missing = entry["n"]

    def _fold_play(self, entry: Entry) -> OldPlay:
        """Fold an entry into its play, and return that. A new roll puts all earlier plays past repair."""
        play = self.held(entry["play"])
        if play is None:
            play = OldPlay(entry["play"])
            latest_ids = [each.id for each in self.plays if each.action][-_MOST_PLAYS:]
            oldest = min(latest_ids, default=0)
            self.plays = [*(each for each in self.plays if each.id >= oldest), play]
        play.fold(entry)
        if play.hands and play.action and not play.incidental:
            self.plays = [each for each in self.plays if each.id >= play.id]
        if play.game:
            self.games[play.game] = None
        return play

    def _keep_former(self, ledger: Ledger, changes: Ledger) -> None:
        """Remember the names that these changes remove, as `History` does."""
        for key, pairs in changes.items():
            group, mark, who = key.partition("@")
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
        """Make an entry's changes to the ledgers, noting in its `play` the values that they replace."""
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
