"""The files that people write: the table file and the hardware settings."""
