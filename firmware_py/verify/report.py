"""What `rollbox verify` says of a record in which it found no flaw."""

from firmware_py.record.gaps import which_are_missing
from firmware_py.record.snapshot import COUNTED
from firmware_py.verify.audit import Audit

_EARLIER_CLOSINGS = 9


def latest_closing(audit: Audit) -> list[str]:
    """Lines that give the latest closing slip's heading, count and hash, as the paper has them."""
    if not audit.closings:
        return ["It has no closing slip to compare with the paper."]
    evening, n, last_hash = audit.closings[-1]
    heading = f"#{n + 1:04d} CLOSING evening {evening}"
    return ["Compare with the paper's latest closing slip:", heading, f"Entries {n}, last hash:", last_hash]


def report(audit: Audit) -> str:
    """What an audit that found no flaw has proved, and what it has not."""
    if audit.due == 1:
        return "The record is empty."
    lines = [_headline(audit), *latest_closing(audit)]
    lines += [
        f"This file stops {audit.whereabouts}. If the paper has later slips, it is old or was cut short."
    ]
    if not audit.closed:
        lines += ["That evening has no closing slip here, so compare its slips with the paper."]
    lines += [f"Checked: {audit.dice} of the box's dice, each against its key."]
    if audit.withheld:
        lines += [f"The GM's secrets are left out of {audit.withheld} entries of an earlier release."]
    typed, uncut = audit.counts["Typed-in rolls"], audit.counts["Uncut rolls"]
    doubts = {
        "Not proved without the paper: that no choice or whole evening was rewritten.": True,
        "Not proved: what came before a gap, except by a hash that was printed after the loss.": audit.gaps,
        "Not proved: the rolls of real dice, which have no key.": typed,
        "Not proved: that the box did not pick keys to suit the rolls with no cut.": uncut,
    }
    lines += [doubt for doubt, applies in doubts.items() if applies]
    lines += [f"{words}: {audit.counts[name]}" for name, words in COUNTED.items()]
    if audit.spent_chains:
        lines += [f"Spent chains: {audit.spent_chains}"]
    earlier = list(reversed(audit.closings[:-1]))
    for evening, n, last_hash in earlier[:_EARLIER_CLOSINGS]:
        lines += [f"Evening {evening}: entries {n}, last hash {last_hash}"]
    more = len(earlier) - _EARLIER_CLOSINGS
    if more > 0:
        lines += [f"{more} earlier not shown. To see one, verify an export of that evening."]
    return "\n".join(lines)


def _headline(audit: Audit) -> str:
    if audit.gaps:
        return f"Incomplete: {which_are_missing(audit.gaps)}. The rest is sound."
    if audit.unvouched:
        doubt = "have parts left out, and only the paper can check them"
        return f"Sound, but partial: {audit.unvouched} entries {doubt}."
    if audit.first == 1:
        return "Sound: every entry in this file checks out."
    return f"Sound, but partial: it starts at slip #{audit.first:04d}. Those before are not here to check."
