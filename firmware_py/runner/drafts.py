"""The drafts of a move: its facts, its throws, and what the record needs in order to run the play again."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from firmware_py.dice import scheme
from firmware_py.paper import slip
from firmware_py.record import codec
from firmware_py.record.entry import Kind
from firmware_py.record.history import StoredHand, StoredPlay
from firmware_py.record.journal import Draft
from firmware_py.runner.piles import Faces
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Event, Thrown
from hw.printed_line import PrintedLine
from rules import catalogue
from rules.game import SUMMARY
from rules.steps import Hand, Heading, Throw
from rules.words import Dice, Line, Text

FUDGE_AS_D6 = "Fudge dice are written as d6:  minus 1, blank 3, plus 5"
_IN_PLACE_OF_A_DICE_KEY = {"real": "(real dice, typed in)", "given": "(dice given, not rolled)"}


def event_drafts(events: Sequence[Event], *, headings: bool) -> tuple[list[Draft], str]:
    """The drafts of these events, and the title of a last heading that has nothing under it yet.

    With `headings`, each heading starts a new slip. A repair has none, and so stays on one slip.
    """
    drafts = []
    title = ""
    for event in events:
        if isinstance(event, Heading):
            title = event.title if headings else ""
            continue
        if isinstance(event, Thrown):  # These dice are on record already, and a repair prints them again.
            hands = zip(event.throw.hands, event.faces, strict=True)
            drafts.append(Draft(Kind.SAME_DICE, _dice_lines(hands)))
        else:
            drafts.append(Draft(event.kind, slip.lay_out(event.lines), event.data, title=title))
        title = ""
    return drafts, title


def throw_draft(
    throw: Throw, due: Sequence[StoredHand], faces: Mapping[int, Faces], source: Mapping[str, Any]
) -> Draft:
    """The draft of the hands that have `faces`, which go by each hand's index in the throw.

    `due` is the run's, and `source` has the entry's fields that say where the faces came from.
    """
    printed, recorded = [], []
    for index, hand_faces in faces.items():
        hand = throw.hands[index]
        if hand.fudge and source.get("typed") == "real":
            # They print as numbers that nobody typed. Only the label may say why, or verify objects.
            hand = replace(hand, label=f"{hand.label}  {FUDGE_AS_D6}")
        printed.append((hand, hand_faces))
        where = {"index": due[index].hand_index, "shape": due[index].shape}
        recorded.append(where | {"seat": hand.seat, "label": hand.label, "count": len(hand_faces)})
    if "key" in source:
        die = f"d{throw.sides}"  # Nobody can check a dice key's faces without knowing the die.
        proof = scheme.key_line(source["position"], bytes.fromhex(source["key"]))
    else:
        die = ""
        proof = _IN_PLACE_OF_A_DICE_KEY[source["typed"]]
    lines = [*_dice_lines(printed, die), *slip.lay_out([Text(proof)])]
    all_faces = [face for hand_faces in faces.values() for face in hand_faces]
    return Draft(Kind.THROW, lines, {"hands": recorded}, {"faces": all_faces, "sides": throw.sides, **source})


def _dice_lines(hands: Iterable[tuple[Hand, Faces]], die: str = "") -> list[PrintedLine]:
    """Each hand's label and dice, in the order that the dice key gives them. The `die` ends the last row."""
    lines: list[Line] = []
    for hand, faces in hands:
        lines += [Text(hand.label), *hand.rows(faces)]
    if die and isinstance(lines[-1], Dice):
        lines[-1] = replace(lines[-1], total=die)
    return slip.lay_out(lines)


def fit_to_slip(
    drafts: Sequence[Draft], play: Play, play_id: int, slip_owner: int | None, *, reveals_bids: bool
) -> None:
    """Give a move's drafts their title and corners, and say when the paper feeds.

    They carry on the last slip if this play is the `slip_owner`, and otherwise start a new one.
    """
    first, last = drafts[0], drafts[-1]
    if slip_owner != play_id and not first.title:
        first.title = play.title
    for draft in drafts:
        draft.corner = f"see #{play_id:04d}"
    if not play.id:  # A play's first slip has no earlier one to refer to.
        first.corner = catalogue.load(play.game).corner(play.table)
    last.feed = play.run.done
    # The evening's summary is not torn off, since the closing slip follows it.
    last.tear = reveals_bids or (play.aside and play.action.id != SUMMARY)


def stored_move(play: Play, stored: StoredPlay) -> dict[str, Any]:
    """The `move` field of a move's last entry, from which `History` brings `stored` up to date with `play`.

    The play keeps its first `kept` answers and its first `edits kept` edits, and those here replace the rest.
    An ordinary move keeps them all. A repair keeps fewer, and that is all that the history needs of it.
    """
    edits = play.run.edits
    edits_kept = 0
    for old, new in zip(stored.edits, edits, strict=False):
        if old != new:
            break
        edits_kept += 1
    # A corrected seat gives dice that are on record to somebody else.
    recorded_hands = {(hand.hand_index, hand.seat, hand.label) for hand in stored.hands if hand.shape}
    dealt_hands = {(index, hand.seat, hand.label) for index, hand in play.run.hands.items()}
    # A serial number stays the play's even if its latest run did not ask for it.
    serials = {
        series: max(numbers, stored.serials.get(series, []), key=len)
        for series, numbers in play.run.serials.items()
    }
    optional = {
        "incidental": play.action.incidental,
        "secret": play.secret,
        "forward": play.forward,
        "serials": stored.serials | serials,
        "hands": sorted(dealt_hands - recorded_hands) if recorded_hands else (),
    }
    return {name: value for name, value in optional.items() if value} | {
        "game": play.game,
        "action": play.action.id,
        "title": play.action.title,
        "gist": play.gist,
        "done": play.run.done,
        "kept": play.answers_recorded,
        "answers": play.answers[play.answers_recorded :],
        "edits kept": edits_kept,
        "edits": codec.dump_edits(edits[edits_kept:]),
        "tallies": play.tallies,
        "rollers": play.rollers,
    }
