"""Getting the record onto paper, whatever befalls the printer."""
