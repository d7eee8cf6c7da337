"""Text as cells."""

from pathlib import Path

from . import *  # noqa: F403
from . import pattern

_WIDTH, _HEIGHT, _BASELINE = 6, 9, 7
_IN_A_BAND = 16
# Blocks that are this far apart leave each other alone.
_BLOCK_PITCH = 4
# The characters of ASCII from the space on, in bands with an empty line after each.
_ROWS = Path(__file__).with_name("font.txt").read_text(encoding="ascii").splitlines()


def make_text(string: str, font: str = "Snakial") -> pattern:
    """A line of text. "mono" has a cell for each dot, from y = 0 down.

    Any other font has a block for each dot, so that it is a still life, and stands on y = 0.
    """
    dots = [(_WIDTH * at + x, y) for at, letter in enumerate(string) for x, y in _dots(letter)]
    if font.lower() != "mono":
        corners = [(x * _BLOCK_PITCH, (y - _BASELINE) * _BLOCK_PITCH + 2) for x, y in dots]
        dots = [(x + dx, y + dy) for x, y in corners for dy in (0, 1) for dx in (0, 1)]
    return pattern(number for dot in dots for number in dot)


def _dots(letter: str) -> list[tuple[int, int]]:
    band, column = divmod(ord(letter if " " <= letter <= "~" else "?") - ord(" "), _IN_A_BAND)
    rows = _ROWS[band * (_HEIGHT + 1) :][:_HEIGHT]
    return [
        (x, y)
        for y, row in enumerate(rows)
        for x, mark in enumerate(row[column * _WIDTH :][:_WIDTH])
        if mark == "#"
    ]
