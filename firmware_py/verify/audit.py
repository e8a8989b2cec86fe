"""What must hold of each entry and of its printed lines, given the entries before it."""

import re
from collections import Counter, deque
from itertools import islice
from typing import Any

from firmware_py.dice import scheme
from firmware_py.record.entry import NO_HASH, VOUCHES, WITHHELD, Entry, Kind, canonical, is_sound, vouched
from firmware_py.record.snapshot import counted_as
from firmware_py.verify.fields import Flaw, field, key, number, printed, require, spelt

_OF_STAND_INS = {"n", "kind", "evening", "slip", "previous", "lines", "data", "feed", "hash"}
# These words are part of the format, since old records must verify whatever a later box prints.
_TYPED_MARKS = {"real": "(real dice, typed in)", "given": "(dice given, not rolled)"}
_DISAGREE = "its printed dice are not its faces"
_MARKS = "[]()+>"  # These say that a die counts, or was dropped, added or replaced.


class Audit:
    """Give `check` the entries in order. At a `Flaw`, `due` numbers the bad one, and `place` is its slip."""

    def __init__(self) -> None:
        self.first = self.due = 1
        self.hash = NO_HASH
        self._at: tuple[str, int, int] | None = None  # It is "on" or "after", and a slip and its evening.
        self.landmark = (0, NO_HASH)  # An entry's number and hash may be known from elsewhere.
        self.counts: Counter[str] = Counter()
        self.spent_chains = self.dice = 0
        self.gaps: list[list[Any]] = []  # Each is its first and last numbers, and its last stand-in's hash.
        self.closings: list[tuple[int, int, str]] = []  # Each is an evening, and its printed count and hash.
        self.withheld = self.unvouched = 0  # So many entries have had secrets cut out, and so lack a check.
        self._withheld_digest: str | None = NO_HASH  # It is None once an opening has vouched.
        self._gap_places: dict[int, tuple[str, int, int] | None] = {}
        self._evening = self._slip = self._position = 0
        self._owned_gaps: set[str] = set()  # These are spelt out, since Python takes true for 1.
        # After a gap each of these is None, and is not checked, until some entry sets it again.
        self.closed: bool | None = True
        self._key: bytes | None = b""
        self._cut: str | None = ""
        self._tally: dict[str, list[int]] | None = {}

    @property
    def place(self) -> str:
        if self._at is None:
            return "at the start"
        how, slip, evening = self._at
        return f"{how} slip #{slip:04d}, in evening {max(evening, 1)}"

    def _start_at(self, entry: Entry, n: int) -> None:
        """Take on trust all that came before this entry, which must open an evening."""
        self.first = self.due = n
        _check_hash(entry)
        opens = entry.get("kind") == "opening" and field(entry, "data", dict).get("cause") == "evening"
        if not opens and entry.get("kind") != Kind.MISSING:
            self.due = n - 1
            raise Flaw(f"it is missing: the file starts at entry {n}, which does not open an evening")
        self.hash = spelt(entry, "previous", "[0-9a-f]{64}")
        self._evening = number(entry, "evening", lowest=2 if opens else 1) - 1

    def check(self, entry: Entry, *, may_start: bool = False, known_sound: bool = False) -> None:
        """With `may_start`, the first entry need not be the record's first.

        A `Reader`'s entries are `known_sound`: it has checked their hashes.
        """
        n = number(entry, "n")
        if may_start and self.due == 1 < n:
            self._start_at(entry, n)
        require(n == self.due, f"it is missing or out of order: entry {n} is in its place")
        opens = bool(self.closed) and entry.get("kind") == "opening"
        self._at = "on", n if entry.get("slip") == n else self._slip or n, self._evening + opens
        if not known_sound:
            _check_hash(entry)
        self._follow_withheld(entry)
        after_gap = bool(self.gaps) and self.gaps[-1][1] == n - 1
        if after_gap and entry.get("kind") != Kind.MISSING:
            self.hash = spelt(entry, "previous", "[0-9a-f]{64}")
        require(entry.get("previous") == self.hash, "it does not carry the hash of the entry before")
        kind, texts = field(entry, "kind", str), printed(entry)
        field(entry, "data", dict)
        slip, evening_before = number(entry, "slip"), self._evening
        require(slip in (n, self._slip) or (after_gap and slip < n), "it is on the wrong slip")
        require(kind in ("opening", Kind.MISSING) or n > 1, "it is not an opening")
        require(kind == "throw" or "faces" not in entry, "it has faces, but is not a throw")
        match kind:
            case "opening":
                self._opening(entry, texts)
            case "cut":
                self._cut = spelt(entry["data"], "cut", "[0-9]+")
                require(f"CUT {self._cut}" in texts, "its printed cut is not its cut")
            case "throw":
                self._throw(entry)
            case "closing":
                self._closing(entry, texts)
            case Kind.MISSING:
                self._missing(entry, after_gap)
            case Kind.CARRIED_ON:
                self._owned_gaps = set(map(canonical, field(entry["data"], "gaps", list)))
        if after_gap or kind == Kind.MISSING:
            self._evening = max(evening_before, number(entry, "evening"))
        require(number(entry, "evening") == self._evening, f"it should be in evening {self._evening}")
        rewritten = self.landmark[0] == n and self.landmark[1] != entry["hash"]
        require(not rewritten, "the box's snapshot has another hash for it: it or one before was rewritten")
        for name in counted_as(entry):
            self.counts[name] += 1
        self.due, self.hash, self._slip = n + 1, entry["hash"], entry["slip"]
        self._at = "after", self._slip, self._evening

    def _follow_withheld(self, entry: Entry) -> None:
        """The opening that converted a record vouches for what a players' copy has of its older entries."""
        if WITHHELD in entry:
            if self._withheld_digest is None:
                raise Flaw("it has parts left out, which only an entry of an earlier release may")
            self._withheld_digest = vouched(self._withheld_digest, entry)
            self.withheld, self.unvouched = self.withheld + 1, self.unvouched + 1
        elif (voucher := field(entry, "data", dict).get(VOUCHES)) is not None:
            if voucher == self._withheld_digest:
                self.unvouched = 0
            is_whole = self.first == 1 and not self.gaps
            require(
                not (self.unvouched and is_whole), "an entry before it that has parts left out was changed"
            )
            self._withheld_digest = None

    def finish(self) -> None:
        """Anyone can put a stand-in in an entry's place, so the chain must go on to name each gap."""
        for gap in self.gaps:
            if canonical(gap) not in self._owned_gaps:
                self.due, self._at = gap[0], self._gap_places[gap[0]]
                raise Flaw("it is missing, and no later entry here owns up to that")

    def _missing(self, entry: Entry, after_gap: bool) -> None:
        require(entry.keys() <= _OF_STAND_INS, "it is a stand-in, but has a part in play")
        self._gap_places[entry["n"]] = self._at
        first = self.gaps.pop()[0] if after_gap else entry["n"]
        self.gaps.append([first, entry["n"], entry["hash"]])
        self.closed = self._key = self._cut = self._tally = None

    def _opening(self, entry: Entry, texts: list[str]) -> None:
        cause = spelt(entry["data"], "cause", "evening|restart|spent")
        require(self.closed in (cause == "evening", None), "an evening opens after a closing, and only then")
        require((cause == "restart") == ("RESTART" in texts), "its printed lines disagree with its cause")
        self._key, self._position, self._cut = key(entry["data"], "commitment"), 0, ""
        require(scheme.key_line(0, self._key) in texts, "its printed key 0 is not its commitment")
        if self.due > 1:
            self._check_printed_hash(texts)
        if cause == "evening":
            self._evening, self._tally = self._evening + 1, {}
        self.closed = False
        self.spent_chains += cause == "spent"

    def _closing(self, entry: Entry, texts: list[str]) -> None:
        require(not self.closed, "the evening was already closed")
        require(
            self._tally is None or canonical(entry["data"].get("tally")) == canonical(self._tally),
            "its tally is not that of the evening's faces",
        )
        self._check_printed_hash(texts)
        self.closed = True
        self.closings.append((number(entry, "evening"), self.due - 1, self.hash))

    def _check_printed_hash(self, texts: list[str]) -> None:
        require(
            f"Entries {self.due - 1}, last hash:{self.hash}" in "".join(texts),
            "it printed another count or hash, so it or an earlier entry was rewritten",
        )

    def _throw(self, entry: Entry) -> None:
        sides, faces = number(entry, "sides", highest=256), field(entry, "faces", list)
        require(
            all(type(face) is int and 1 <= face <= sides for face in faces),
            f"it has a face that a d{sides} lacks",
        )
        if "typed" in entry:
            require(not entry.keys() & {"key", "position", "cut"}, "it is both typed in and keyed")
            _check_throw_lines(entry, _TYPED_MARKS[spelt(entry, "typed", "|".join(_TYPED_MARKS))])
            return
        position, revealed = number(entry, "position"), key(entry, "key")
        require(not self.closed, "it uses a key after the evening was closed")
        if self._key is None:
            require(position <= scheme.CHAIN_LENGTH, 'its "position" is out of range')
            self._position, self._key = position - 1, scheme.key_before(position, revealed)
        if self._cut is None:
            self._cut = spelt(entry, "cut", "[0-9]*")
        require(
            position == self._position + 1,
            f"it uses key {position} where key {self._position + 1} is due: a roll is missing or repeated",
        )
        require(scheme.key_before(position, revealed) == self._key, "its key does not lead back to key 0")
        require(field(entry, "cut", str) == self._cut, "its cut is not the cut in force")
        expected = list(islice(scheme.faces(revealed, self._cut, sides), len(faces)))
        require(faces == expected, "its faces are not those that its key gives")
        _check_throw_lines(entry, scheme.key_line(position, revealed))
        self._position, self._key, self.dice = position, revealed, self.dice + len(faces)
        if self._tally is not None:
            tally = self._tally.setdefault(str(sides), [0] * sides)
            for face in faces:
                tally[face - 1] += 1


def _check_hash(entry: Entry) -> None:
    if WITHHELD in entry:
        spelt(entry, "hash", "[0-9a-f]{64}")
        return
    require(is_sound(entry), "it has been changed: its hash does not match")


def _check_throw_lines(entry: Entry, proof: str) -> None:
    """The lines must be each hand's label and dice, then `proof`, and nothing else."""
    texts = deque(text for text in printed(entry) if text)
    require(texts and texts.pop() == proof, f'its last printed line should be "{proof}"')
    # The die's name may follow its faces, on a line of its own if theirs is full.
    if entry["faces"] and texts and (last := re.sub(f"(?:^ +| )d{entry['sides']}$", "", texts.pop())):
        texts.append(last)
    if entry["slip"] == entry["n"] and texts:
        texts.popleft()
    shown: list[str] = []
    for hand in field(entry["data"], "hands", list):
        _drop_label(texts, field(hand, "label", str))
        end = len(shown) + number(hand, "count", lowest=0)
        while texts and len(shown) < end:
            # Dice of a special kind have its name and a colon in front.
            shown += (word.strip(_MARKS) for word in texts.popleft().rpartition(":")[2].split())
        require(len(shown) == end, _DISAGREE)
    require(not texts and shown == [str(face) for face in entry["faces"]], _DISAGREE)


def _drop_label(texts: deque[str], label: str) -> None:
    """A label may look like dice, and may wrap at any letter. It is absent if it only names their kind."""
    letters, at = "".join(label.split()), 0
    taken: list[str] = []
    while texts and at < len(letters):
        line = "".join(texts[0].split())
        if not line or not letters.startswith(line, at):
            break
        taken.append(texts.popleft())
        at += len(line)
    if at < len(letters):
        texts.extendleft(reversed(taken))
