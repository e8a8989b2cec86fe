"""The converter for records of formats 1, 3 and 4, which nothing outside this package knows.

No stored entry ever changes. The first opening that this release writes on an older record has a `start`:
all its sheets and settings, and any roll that is open. That is a single commit, so a power cut leaves the
record wholly old or wholly new.

The older formats stored values in *ledgers*, and not edits. A conversion goes in stages: `ledgers.py` folds
the entries into ledgers, `format_3.py` makes those of formats 1 and 3 into format 4's single one,
`format_4.py` makes that into sheets, and `conversion.py` adds any open roll.
"""

from firmware_py.old_formats.conversion import bring_up_to_date, start_of
from firmware_py.old_formats.exports import (
    OutcomesOfAnyFormat,
    PrintedSecrets,
    holder_of,
    voucher,
    with_current_fields,
    withheld_copy,
)
from firmware_py.old_formats.files import (
    FILES_BESIDE_A_RECORD,
    FILES_OF_A_FLAT_SAVE,
    RECORD_OF_A_FLAT_SAVE,
    as_it_was_saved,
    forewarning,
    is_untouched,
    keep_lists,
    kept_of_index,
    saved_file,
    shelf_index,
)

__all__ = [
    "FILES_BESIDE_A_RECORD",
    "FILES_OF_A_FLAT_SAVE",
    "RECORD_OF_A_FLAT_SAVE",
    "OutcomesOfAnyFormat",
    "PrintedSecrets",
    "as_it_was_saved",
    "bring_up_to_date",
    "forewarning",
    "holder_of",
    "is_untouched",
    "keep_lists",
    "kept_of_index",
    "saved_file",
    "shelf_index",
    "start_of",
    "voucher",
    "with_current_fields",
    "withheld_copy",
]
