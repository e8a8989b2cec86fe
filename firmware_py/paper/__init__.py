"""Words as lines of the printer's paper."""
