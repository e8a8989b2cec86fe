"""Who the characters are, and how a table file reaches their sheets.

A character is an identity in the record, their *holder*, whatever their name or seat. `roster.py` says who
may join at the panel. The rest of this folder is about table files.

Pictures and bases
------------------
A table file is a *picture* of the sheets, and its *base* is the picture that it was edited from. Play may
have moved on since, so the box never copies a file over the sheets. It looks for what the GM changed between
the base and the file, and makes edits of that.

Say that a file was saved when Kitt had Tough 4 and Blood 0. The GM changes Tough to 5, while in play Kitt's
Blood goes up to 8. The load sets Tough to 5 and leaves Blood at 8, since the file's 0 is only its base's.
Had play changed Tough too, the box would ask which to keep.

A load, from end to end
-----------------------
1. **Read.** `config/table_file.py` parses the text into a picture, with each character under their name. A
   mistake anywhere refuses the whole file.
2. **Wait.** The card's file is read as the box starts. A stick's is first kept in the record, so that no
   restart loses it. `navigation/campaigns.py` takes each in as soon as no roll is open.
3. **Find the base** (`campaign/intake.py`). The card's file has itself, as this box last took it in. A
   stick's has the picture that its save wrote (`picture.py`), or itself as it was last loaded. Any other
   file has no base.
4. **Match** (`matching.py`) each of the file's characters to a holder, by id and then by name. The table is
   asked whether a new name is somebody's old one, and whether new players mean a new campaign.
5. **Merge** (`merge.py`) each value, by comparing the file, the base and the sheet. That gives edits, and a
   *conflict* wherever the file and play have both changed a value. `navigation/file_intake.py` asks about
   one conflict at a time, and runs the merge again from the top with the answers so far.
6. **Record.** No sheet has changed until now. `Campaign.edit` writes one entry, which has the edits and also
   the file, as its own next base. Loading the same file again therefore does nothing, even where the box's
   value was kept. The answers also go into `FileNotes`, for when the file has no base.

The edits then count in the sum like a play's (`runner/__init__.py`), but no repair can reach them.
"""
