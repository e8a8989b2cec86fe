"""Any dice, for whatever the box has no rules for. docs/play/any-dice.md gives the notation."""
