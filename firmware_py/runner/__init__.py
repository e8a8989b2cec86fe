"""One runner for every game: it plays procedures, records what they do, and puts them right.

Plays
-----
A *play* is one use of one action: a check, a booking, an edit at the sheet page. It is four things:

    the action  +  the table as it found it  +  its answers  +  its dice

A procedure is a generator with no other input, so those four always give the same *run* (`replay.py`): the
same questions, the same facts for the paper, and the same edits. The box never keeps a procedure going. At
every key it runs it again from the top. To go back is to run it with one answer fewer, to correct it is to
run it with one answer changed, and to resume it after a power cut is to run it on what the record has.

Whatever a result offers, such as to take its Price or deal its damage, is a *follow-up*: more answers to the
same play. The next round is another play.

Edits
-----
A run never changes a sheet. It yields *edits* (`rules/edits.py`), such as "add 3 to Kitt's Blood". An edit
names its character and its value by identity, and says what was done, not what came of it. Each *move* of a
play is one commit, which stores its new answers, dice, facts and edits. `moves.py` works a move out, with
`drafts.py` for its entries, and `runner.py` commits it.

The sheets are the sum of the edits that stand, in the order of their plays (`record/history.py`):

    base  +  play 1's edits  +  a table file's edits  +  play 2's edits  +  ...  =  the sheets

The last 100 plays of the evening are kept apart in this way. Older ones have gone into the base.

Repairs
-------
A *repair* changes the edits of one play, and then the sum is done again:

    a void (`voids.py`)                         drops them
    a correction, a take-back (`repairs.py`)    runs the play again, and its new edits replace the old

No other play is run again, so nothing has to decide whether a later one still makes sense. Say that a blow
cost Kitt 8 Blood, and she then recovered 3. The edits are "add 8" and "add -3". If the damage is corrected to
9, the sum is 6. If the blow is voided, the sum stops at its limit of 0. Had the GM set her Blood to 5
instead, it would stay 5 through both. A correction that changes the terms of a choice, such as a Push's
Price, drops that choice and its edits until it is made again. `consequences.py` tells the table which of
these has happened.

A repaired play runs on the table as it first found it, and not on today's. Its seats therefore mean the same
people, and its lists have the same lines, as when its answers were given.

A correction, from end to end
-----------------------------
1. `Play.load` runs the play again from the record, on the sheets that `History.as_found` gives.
2. `repairs.correction` runs it with the new number, on the same dice. `standing_answers.py` decides which of
   its other answers it keeps. Nothing is written, so the screen can show what would happen.
3. `repairs.correct` drafts the CORRECTED slip, and `Runner.advance` commits that as the play's next move.
   The move says how many of the old answers and edits are kept, and gives those that replace the rest.
4. The journal folds the new entries into the `History`, which swaps the edits and does the sum again. A
   restart folds the same entries, and so comes to the same sheets. No earlier entry is changed.

What a repair may not do
------------------------
No repair is a second try. Dice belong to their play, and are dealt to it again in the same order
(`piles.py`). Those that it no longer needs are set aside, and come back as they fell. The answers that led
to a throw or to revealed bids are *firm*: a correction must leave them valid, and they cannot be taken back.
Once a later play has had dice, everyone knows more, so an earlier one gets no new die and no new bids.

Follow-ups that come late
-------------------------
A follow-up may be taken after an NPC was seated or a sheet was edited, and should then see that. So if a
play would make the same edits and the same sheets at the end of the order, it is *brought forward* to there
first (`forward.py`). Otherwise it stays where it is, and its slip adds what the sheets really come to.
"""
