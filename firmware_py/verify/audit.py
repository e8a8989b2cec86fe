"""What must hold of each entry and of its printed lines, given the entries before it."""

from collections import Counter
from itertools import islice
from typing import Any

from firmware_py.dice import scheme
from firmware_py.record.entry import NO_HASH, VOUCHES, WITHHELD, Entry, Kind, canonical, is_sound, vouched
from firmware_py.record.snapshot import counted_as
from firmware_py.verify.fields import Flaw, dice_key, field, number, printed, require, spelt
from firmware_py.verify.throw_lines import check_throw_lines

_STAND_IN_FIELDS = {"n", "kind", "evening", "slip", "previous", "lines", "data", "feed", "hash"}
# These words are part of the format, since old records must verify whatever a later box prints.
_TYPED_MARKS = {"real": "(real dice, typed in)", "given": "(dice given, not rolled)"}
_HASH = "[0-9a-f]{64}"

_Where = tuple[str, int, int]  # "on" or "after", a slip, and that slip's evening.


class Audit:
    """Checks a record's entries. Give them to `check` in order, and then call `finish`.

    At a `Flaw`, `due` numbers the bad entry, and `whereabouts` finds it on the paper.
    """

    def __init__(self) -> None:
        self.first = self.due = 1
        self.hash = NO_HASH
        self._where: _Where | None = None
        self.landmark = (0, NO_HASH)  # An entry's number and hash may be known from elsewhere.
        self.counts: Counter[str] = Counter()
        self.spent_chains = self.dice = 0
        self.gaps: list[list[Any]] = []  # Each is its first and last numbers, and its last stand-in's hash.
        self.closings: list[tuple[int, int, str]] = []  # Each is an evening, and its printed count and hash.
        self.withheld = 0  # This many entries have had secrets cut out, so their hashes cannot be checked.
        self.unvouched = 0  # This many of those have not been vouched for by a later opening.
        self._withheld_digest: str | None = NO_HASH  # It is None once an opening has vouched.
        self._gap_starts: dict[int, _Where | None] = {}
        self._evening = self._slip = self._position = 0
        self._acknowledged_gaps: set[str] = set()  # Each is kept as JSON, since Python takes true for 1.
        # After a gap each of these is None, and is not checked, until some entry sets it again.
        self.closed: bool | None = True
        self._key: bytes | None = b""
        self._cut: str | None = ""
        self._tally: dict[str, list[int]] | None = {}

    @property
    def whereabouts(self) -> str:
        """Where on the paper the audit has got to, in words."""
        if self._where is None:
            return "at the start"
        how, slip, evening = self._where
        return f"{how} slip #{slip:04d}, in evening {max(evening, 1)}"

    def _start_at(self, entry: Entry, n: int) -> None:
        """Take on trust all that came before this entry, which must open an evening."""
        self.first = self.due = n
        _check_hash(entry)
        opens = entry.get("kind") == "opening" and field(entry, "data", dict).get("cause") == "evening"
        if not opens and entry.get("kind") != Kind.MISSING:
            self.due = n - 1
            raise Flaw(f"it is missing: the file starts at entry {n}, which does not open an evening")
        self.hash = spelt(entry, "previous", _HASH)
        self._evening = number(entry, "evening", lowest=2 if opens else 1) - 1

    def check(self, entry: Entry, *, may_start: bool = False, known_sound: bool = False) -> None:
        """Check the next entry, and raise Flaw if it is bad.

        With `may_start`, the first entry need not be the record's first. A `Reader`'s entries are
        `known_sound`, since it has checked their hashes.
        """
        n = number(entry, "n")
        if may_start and self.due == 1 and n > 1:
            self._start_at(entry, n)
        if n != self.due:
            raise Flaw(f"it is missing or out of order: entry {n} is in its place")
        # The entry's own numbers are not trusted yet, so a flaw in it is located from those before.
        opens = self.closed and entry.get("kind") == "opening"
        likely_slip = n if entry.get("slip") == n or not self._slip else self._slip
        self._where = "on", likely_slip, self._evening + 1 if opens else self._evening
        if not known_sound:
            _check_hash(entry)
        self._follow_withheld(entry)
        after_gap = bool(self.gaps) and self.gaps[-1][1] == n - 1
        if after_gap and entry.get("kind") != Kind.MISSING:
            self.hash = spelt(entry, "previous", _HASH)
        require(entry.get("previous") == self.hash, "it does not carry the hash of the entry before")
        kind = field(entry, "kind", str)
        texts = printed(entry)
        field(entry, "data", dict)
        slip = number(entry, "slip")
        evening_before = self._evening
        require(slip in (n, self._slip) or (after_gap and slip < n), "it is on the wrong slip")
        require(kind in ("opening", Kind.MISSING) or n > 1, "it is not an opening")
        require(kind == "throw" or "faces" not in entry, "it has faces, but is not a throw")
        self._check_kind(entry, texts, after_gap)
        if after_gap or kind == Kind.MISSING:
            self._evening = max(evening_before, number(entry, "evening"))
        if number(entry, "evening") != self._evening:
            raise Flaw(f"it should be in evening {self._evening}")
        rewritten = self.landmark[0] == n and self.landmark[1] != entry["hash"]
        require(not rewritten, "the box's snapshot has another hash for it: it or one before was rewritten")
        for name in counted_as(entry):
            self.counts[name] += 1
        self.due = n + 1
        self.hash = entry["hash"]
        self._slip = slip
        self._where = "after", slip, self._evening

    def _check_kind(self, entry: Entry, texts: list[str], after_gap: bool) -> None:
        """Check what must hold only of an entry of this kind. `texts` are its printed lines."""
        match entry["kind"]:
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
                self._acknowledged_gaps = set(map(canonical, field(entry["data"], "gaps", list)))

    def _follow_withheld(self, entry: Entry) -> None:
        """Digest the entries that have parts left out, and compare with the opening that vouches for them.

        That opening is the one which converted the record from an earlier release's format.
        """
        if WITHHELD in entry:
            if self._withheld_digest is None:
                raise Flaw("it has parts left out, which only an entry of an earlier release may")
            self._withheld_digest = vouched(self._withheld_digest, entry)
            self.withheld += 1
            self.unvouched += 1
            return
        voucher = field(entry, "data", dict).get(VOUCHES)
        if voucher is not None:
            if voucher == self._withheld_digest:
                self.unvouched = 0
            is_whole = self.first == 1 and not self.gaps
            if self.unvouched and is_whole:
                raise Flaw("an entry before it that has parts left out was changed")
            self._withheld_digest = None

    def finish(self) -> None:
        """Check that a later entry names each gap, since anyone could put a stand-in where an entry was."""
        for gap in self.gaps:
            if canonical(gap) not in self._acknowledged_gaps:
                self.due = gap[0]
                self._where = self._gap_starts[self.due]
                raise Flaw("it is missing, and no later entry here owns up to that")

    def _missing(self, entry: Entry, after_gap: bool) -> None:
        require(entry.keys() <= _STAND_IN_FIELDS, "it is a stand-in, but has a part in play")
        self._gap_starts[entry["n"]] = self._where
        first = self.gaps.pop()[0] if after_gap else entry["n"]
        self.gaps.append([first, entry["n"], entry["hash"]])
        self.closed = self._key = self._cut = self._tally = None

    def _opening(self, entry: Entry, texts: list[str]) -> None:
        cause = spelt(entry["data"], "cause", "evening|restart|spent")
        require(self.closed in (cause == "evening", None), "an evening opens after a closing, and only then")
        require((cause == "restart") == ("RESTART" in texts), "its printed lines disagree with its cause")
        self._key = dice_key(entry["data"], "commitment")
        self._position = 0
        self._cut = ""
        require(scheme.key_line(0, self._key) in texts, "its printed key 0 is not its commitment")
        if self.due > 1:
            self._check_printed_hash(texts)
        if cause == "evening":
            self._evening += 1
            self._tally = {}
        elif cause == "spent":
            self.spent_chains += 1
        self.closed = False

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
        sides = number(entry, "sides", highest=256)
        faces = field(entry, "faces", list)
        require(
            all(type(face) is int and 1 <= face <= sides for face in faces),
            f"it has a face that a d{sides} lacks",
        )
        if "typed" in entry:
            require(not entry.keys() & {"key", "position", "cut"}, "it is both typed in and keyed")
            source = spelt(entry, "typed", "|".join(_TYPED_MARKS))
            check_throw_lines(entry, _TYPED_MARKS[source])
            return
        position, revealed = number(entry, "position"), dice_key(entry, "key")
        require(not self.closed, "it uses a key after the evening was closed")
        if self._key is None:  # After a gap, the first key is taken on trust.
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
        check_throw_lines(entry, scheme.key_line(position, revealed))
        self._position, self._key = position, revealed
        self.dice += len(faces)
        if self._tally is not None:
            tally = self._tally.setdefault(str(sides), [0] * sides)
            for face in faces:
                tally[face - 1] += 1


def _check_hash(entry: Entry) -> None:
    if WITHHELD in entry:
        spelt(entry, "hash", _HASH)
        return
    require(is_sound(entry), "it has been changed: its hash does not match")
