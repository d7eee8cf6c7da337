"""The helpers that Golly's scripts import from `glife`. The names are the ones that they use."""

import re

# `from glife import *` gives these three as well, and scripts count on that.
import sys  # noqa: F401
import time  # noqa: F401
from collections.abc import Iterable, Sequence
from typing import TypeAlias

from vivarium_life import golly

_Matrix: TypeAlias = tuple[int, int, int, int]
_Placement: TypeAlias = tuple[int, int, _Matrix]

inside, outside = 0, 1
left_right, top_bottom, up_down = 0, 1, 1
clockwise, anticlockwise = 0, 1
draw, pick, select, move, zoomin, zoomout = "Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out"

identity = (1, 0, 0, 1)
flip = (-1, 0, 0, -1)
flip_x = (-1, 0, 0, 1)
flip_y = (1, 0, 0, -1)
swap_xy = (0, 1, 1, 0)
swap_xy_flip = (0, -1, -1, 0)
rcw = (0, -1, 1, 0)
rccw = (0, 1, -1, 0)


class rect(list[int]):
    """`[x, y, width, height]` or `[]`, with names for its parts."""

    def __init__(self, R: Sequence[int] = ()) -> None:
        super().__init__(R)
        self.empty = not self
        if self.empty:
            return
        if len(self) != 4:
            raise TypeError("a rectangle is [x, y, width, height] or []")
        self.x, self.y, self.wd, self.ht = self.left, self.top, self.width, self.height = self
        if min(self.wd, self.ht) < 1:
            raise ValueError("a rectangle's width and height must be at least 1")
        self.right, self.bottom = self.x + self.wd - 1, self.y + self.ht - 1

    def visible(self) -> int:
        """Whether all of it is in view."""
        return golly.visrect(self)


class pattern(list[int]):
    """A list of cells, or the cells of RLE. `p[n]` evolves it, and `p(x, y, A)` places it."""

    def __init__(
        self, P: str | Iterable[int] = (), x0: int = 0, y0: int = 0, A: _Matrix = identity
    ) -> None:
        super().__init__(golly.parse(P, x0, y0, *A) if isinstance(P, str) else P)

    def __add__(self, q: list[int]) -> "pattern":  # type: ignore[override]
        return pattern(golly.join(self, q))

    def __getitem__(self, N: int) -> "pattern":  # type: ignore[override]
        return self.evolve(N)

    def __call__(self, x: int, y: int, A: _Matrix = identity) -> "pattern":
        return pattern(golly.transform(self, x, y, *A))

    def translate(self, x: int, y: int) -> "pattern":
        return self(x, y)

    def apply(self, A: _Matrix) -> "pattern":
        return self(0, 0, A)

    def evolve(self, N: int) -> "pattern":
        return pattern(golly.evolve(self, N))

    def put(self, x: int = 0, y: int = 0, A: _Matrix = identity) -> None:
        """Adds its cells to the layer."""
        golly.putcells(self, x, y, *A)

    def display(
        self, title: str = "untitled", x: int = 0, y: int = 0, A: _Matrix = identity
    ) -> None:
        """Replaces the layer with its cells, and shows them all."""
        golly.new(title)
        self.put(x, y, A)
        golly.fit()

    def save(self, fn: str, desc: str | None = None) -> None:
        """Writes it as RLE."""
        golly.store(self, fn)


def load(fn: str) -> pattern:
    """A file's cells, with their corner at 0, 0."""
    return pattern(golly.load(fn))


def rule(s: str = "B3/S23") -> None:
    golly.setrule(s)


def description(s: str) -> None:
    """Prints text as the comments of a pattern file."""
    print(*(f"#D {line}" for line in s.split("\n")), sep="\n")


def compose(S: _Placement, T: _Placement) -> _Placement:
    """The one `(x, y, A)` that does `S` and then `T`."""
    (x, y, (xx, xy, yx, yy)), (dx, dy, turn) = S, T
    x, y = golly.transform([x, y], dx, dy, *turn)
    xx, yx, xy, yy = golly.transform([xx, yx, xy, yy], 0, 0, *turn)
    return x, y, (xx, xy, yx, yy)


def getminbox(patt: Iterable[int]) -> rect:
    """The smallest rectangle around a list of cells."""
    numbers = list(patt)
    stride = 2 + len(numbers) % 2
    ys = numbers[1::stride]
    xs = numbers[::stride][: len(ys)]
    return rect([min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1] if ys else [])


def validint(s: str) -> bool:
    """Whether text is a whole number. It may have a sign and commas."""
    return re.fullmatch(r"[+-]?[0-9]+", s.replace(",", "")) is not None


def getposint() -> tuple[int, int]:
    x, y = golly.getpos()
    return int(x), int(y)


def setposint(x: int, y: int) -> None:
    golly.setpos(str(x), str(y))


def getstring(prompt: str) -> str:
    return golly.getstring(prompt)
