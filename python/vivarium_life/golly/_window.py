"""The settings of Golly's own window. A script reads back what it set, and nothing else changes."""

import sys
from typing import TypeVar

from .. import _golly

_T = TypeVar("_T")

_ON = """restoreview savexrle showboldlines showcellborders showeditbar showfiles showgrid
    showpatterns showpopulation showprogress showscrollbars showstatusbar showtoolbar switchlayers
    synccursors"""
_OFF = """autofit fullscreen hashing hyperspeed showallstates showexact showhashinfo showicons
    showlayerbar showoverlay showscripts showtimeline smartscale stacklayers swapcolors syncviews
    tilelayers"""
# Each option's least value, default and greatest value.
_OPTIONS = {
    **dict.fromkeys(_ON.split(), (0, 1, 1)),
    **dict.fromkeys(_OFF.split(), (0, 0, 1)),
    "boldspacing": (2, 10, 1000),
    "drawingstate": (0, 1, 255),
    "maxdelay": (0, 2000, 5000),
    "mindelay": (0, 250, 5000),
    "opacity": (1, 80, 100),
    "showbuttons": (0, 0, 4),
}
# Older scripts name these two states' colours.
_STATES = {"deadcells": 0, "livecells": 1}
_CURSORS = ("Draw", "Pick", "Select", "Move", "Zoom In", "Zoom Out")

_options = {name: default for name, (_, default, _) in _OPTIONS.items()}
_colours = {
    "border": (128, 128, 128),
    "paste": (255, 0, 0),
    "select": (75, 175, 0),
    **{_golly.getalgo(index): (255, 255, 255) for index in range(_golly.numalgos())},
}
_cursor = "Draw"


def getoption(name: str, /) -> int:
    """The value of an option."""
    return _look_up(_options, name, "option")


def setoption(name: str, value: int, /) -> int:
    """Sets an option, and returns its old value."""
    old, (least, _, most) = getoption(name), _OPTIONS[name]
    if name == "drawingstate":
        most = _golly.numstates() - 1
    _options[name] = min(max(int(value), least), most)
    return old


def getcolor(name: str, /) -> tuple[int, int, int]:
    """The colour of "border", "paste", "select" or an algorithm."""
    if name in _STATES:
        _, red, green, blue = _golly.getcolors(_STATES[name])
        return red, green, blue
    return _look_up(_colours, name, "colour")


def setcolor(name: str, red: int, green: int, blue: int, /) -> tuple[int, int, int]:
    """Sets a colour, and returns the old one."""
    old, _colours[name] = getcolor(name), (red, green, blue)
    if name in _STATES:
        _golly.setcolors([_STATES[name], red, green, blue])
    return old


def getcursor() -> str:
    """The name of the cursor."""
    return _cursor


def setcursor(name: str, /) -> str:
    """Sets the cursor, and returns the old one."""
    global _cursor
    if name not in _CURSORS:
        raise RuntimeError(f'no cursor is called "{name}"')
    old, _cursor = _cursor, name
    return old


def getxy() -> str:
    """Always "", which means that the pointer is not over the board."""
    return ""


def os() -> str:
    """One of "Windows", "Mac" and "Linux"."""
    return {"win32": "Windows", "darwin": "Mac"}.get(sys.platform, "Linux")


def sound(command: str = "", file: str = "", level: float = 1.0, /) -> int | None:
    """Plays nothing. With no arguments it returns 0, which means that there is no sound."""
    return None if command else 0


def setview(width: int, height: int, /) -> None:
    """Does nothing: the window's size is the player's choice."""


def check(on: bool, /) -> None:
    """Does nothing: a script can always be stopped."""


def doevent(event: str, /) -> None:
    """Does nothing."""


def dokey(key: str, /) -> None:
    """Does nothing."""


def _look_up(table: dict[str, _T], name: str, kind: str) -> _T:
    if name not in table:
        raise RuntimeError(f'no {kind} is called "{name}"')
    return table[name]
