"""The `start` of a record: its sheets, its settings and any open roll, from whatever entries it has."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

from firmware_py.config.table_file import NO_FILE, TableFile
from firmware_py.old_formats import format_3, format_4
from firmware_py.old_formats.ledgers import BOX, SHEETS, Ledger, Ledgers, OldRecord, Span
from firmware_py.record import codec
from firmware_py.record.entry import CARD_FILE, Entry, digest_of, whole
from firmware_py.record.history import History, StoredPlay
from firmware_py.record.reader import Reader
from firmware_py.record.snapshot import Snapshot
from firmware_py.runner.piles import Mismatch
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Run, Serials
from rules import catalogue
from rules.edits import Add, Create, Edit, Remove, differing, find
from rules.steps import Offer

_OFFERS = ("split", "after", "willpower", "spend", "words")  # Each was answered with a button.
_AMOUNTS = ("harm", "price", "injuries", "marks", "plus")  # Plays added to these groups.
_LARGEST = 999_999
_OneLedger = Callable[[Ledgers], Ledger]


def bring_up_to_date(snapshot: Snapshot, reader: Reader) -> None:
    """Give a snapshot its sheets and settings, for a reader who must not change the record."""
    if not snapshot.started:
        snapshot.start(start_of(reader, snapshot.n))


def start_of(reader: Reader, last: int, file: TableFile = NO_FILE) -> dict[str, Any]:
    """For a record of `last` entries, none of which has a start. That of a new record is empty.

    The table `file` stands in for what an old record kept outside its entries, if that has been lost.
    """
    old, entries = OldRecord(), reader.entries(1, last)
    for entry in entries:
        if _is_current(whole(entry)):
            return _carried_on(_converted(old, reader, file), chain([entry], entries))
        old.fold(entry)
    return _converted(old, reader, file)


def _is_current(entry: Entry) -> bool:
    return "move" in entry or "settings" in entry or ("edits" in entry and "ledger" not in entry)


def _carried_on(start: dict[str, Any], entries: Iterator[Entry]) -> dict[str, Any]:
    """The entry that had the start is lost, so what came after it is added up on a new one."""
    snapshot = Snapshot()
    snapshot.start(start)
    for entry in entries:
        snapshot.fold(entry)
    history = snapshot.history
    return _start(history, [], snapshot.settings, snapshot.games)


def _start(history: History, items: list[StoredPlay], settings: Ledger, games: list[str]) -> dict[str, Any]:
    start = {"sheets": history.sheets, "serials": history.serials, "items": [each.dump() for each in items]}
    return dict(json.loads(json.dumps(start | {"settings": settings, "games": games})))


def _converted(old: OldRecord, reader: Reader, file: TableFile) -> dict[str, Any]:
    box, cast = dict(old.ledgers.get(BOX, ())), None
    if reader.count() and format_3.is_in_use(old.ledgers):
        cast = format_3.Cast(old.ledgers, reader, file)
        box |= {CARD_FILE: cast.card_base} if cast.card_base else {}

    def one_ledger(ledgers: Ledgers) -> Ledger:
        if not (ledgers or cast) or not format_3.is_in_use(ledgers):
            return ledgers.get(SHEETS, {})
        return (cast or format_3.Cast(ledgers, reader, file)).one_ledger(ledgers)

    now, spans = one_ledger(old.ledgers), _from_the_open_play(old)
    first_found = one_ledger(spans[0].before) if spans else now
    history = History(sheets=format_4.sheets_of(first_found), serials=format_4.serials_of(now))
    items = [_open_play(each, one_ledger, history) for each in spans[:1]]
    items += [_later_play(each, one_ledger) for each in spans[1:]]
    return _start(history, items, format_4.settings_of(box), list(old.games))


def _from_the_open_play(old: OldRecord) -> list[Span]:
    """A roll that is settled is kept too, if it is the last thing done and has had no follow-up."""
    spans = old.spans()
    for place, (play, _, _) in enumerate(spans):
        is_fresh = place == len(spans) - 1 and not any(name in _OFFERS for name, _ in play.answers)
        if play.action and (not play.done or (play.hands and is_fresh)):
            return spans[place:]
    return []


def _open_play(span: Span, one_ledger: _OneLedger, history: History) -> StoredPlay:
    play, found, left = span.play, one_ledger(span.before), one_ledger(span.after)
    stored = StoredPlay(play.id, play.game, play.action, play.title, answers=play.answers, hands=play.hands)
    stored.done, stored.incidental, stored.secret = play.done, play.incidental, play.secret
    stored.serials, stored.stored_edits = _serials(found, left), _edits(found, left)
    if not _runs_as_it_did(stored, history, play.digest):
        stored.action = ""  # It cannot be resumed, and so is voided if it is open.
    return stored


def _later_play(span: Span, one_ledger: _OneLedger) -> StoredPlay:
    """One that was off the ledger until the open play had its answer is back on it."""
    play, before, after = span
    if play.stood and not (play.before or play.lapsed):
        return StoredPlay(stored_edits=_edits(*map(one_ledger, play.stood), adding=True))
    return StoredPlay(stored_edits=_edits(one_ledger(before), one_ledger(after)))


def _serials(found: Ledger, left: Ledger) -> dict[str, list[int]]:
    before = format_4.serials_of(found)
    given = {name: [*range(before.get(name, 0) + 1, n + 1)] for name, n in format_4.serials_of(left).items()}
    return {name: numbers for name, numbers in given.items() if numbers}


def _edits(found: Ledger, left: Ledger, *, adding: bool = False) -> list[Any]:
    """What a play did. Its harm is `adding` if the roll before it may yet leave another amount."""
    was, now = format_4.sheets_of(found), format_4.sheets_of(left)
    edits: list[Edit] = []
    for at in differing(was, now):
        old, new = find(was, at), find(now, at)
        if old and new and (old.value, old.shown) == (new.value, new.shown):
            continue
        if adding and at.group in _AMOUNTS:
            amount = (new.value if new else 0) - (old.value if old else 0)
            edits.append(Add(at, amount, 0, _LARGEST, 0, "", True))
        else:
            edits.append(Create(at, new.value, "", new.shown) if new else Remove(at))
    return codec.dump_edits(edits)


def _runs_as_it_did(stored: StoredPlay, history: History, digest: str) -> bool:
    """It may not, where format 1 has lost its table file.

    On the way, the answer to each offer is changed from its button to the name of what that did.
    """
    if not (action := catalogue.action(stored.game, stored.action)):
        return False
    table = catalogue.table(stored.game, history.sheets, stored.id)
    play = Play(action, table, Serials(stored.serials, {}), Run(table), dice=tuple(stored.hands))
    with suppress(Mismatch, ValueError):
        for place, (name, button) in enumerate(stored.answers):
            if name in _OFFERS and isinstance(offer := play.rerun(stored.answers[:place]).run.waiting, Offer):
                names = {each.button: each.name for each in offer.follow_ups}
                stored.answers[place] = [Offer.name, names.get(button)]
        return digest_of([[fact.kind, fact.data] for fact in play.rerun(stored.answers).facts])[:16] == digest
    return False
