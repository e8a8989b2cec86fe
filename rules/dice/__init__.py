"""Any dice, for whatever the box has no rules for. docs/any-dice.md gives the notation."""
