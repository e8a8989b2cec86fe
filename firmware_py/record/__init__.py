"""The append-only record, which is the only truth. docs/develop/record.md gives its format."""
