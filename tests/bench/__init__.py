"""`make bench`: the box beside a bare script. docs/develop/speed.md has the method and the figures."""
