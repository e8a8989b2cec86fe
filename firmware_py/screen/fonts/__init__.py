"""Bitmap fonts, a glyph a line: its code point, then its columns from the left, top pixel lowest.

A capital's top is the top row, so that a line of capitals and digits fills as few of the display's rows of
bytes as it can. Each glyph ends in the blank column that parts it from the next.

From small to large they are X11's helvR08, helvR10, helvB10, helvB12 and helvB18, with Greek and Cyrillic
from misc-fixed. Accented capitals are squashed to fit under the top row, and a 1 is as wide as a 0.
"""
