"""Golly's Python module, which a script gets by `import golly`.

`python -m vivarium_life.golly SCRIPT` runs a script. docs/scripts.md lists how we differ.
"""

from typing import TYPE_CHECKING

from .. import _native  # noqa: F401
from .._golly import (addlayer, advance, autoupdate, clear, clone, copy, cut, dellayer, duplicate, empty, evolve, fit, fitsel, flip, getalgo, getbase, getcell, getcells, getclip, getclipstr, getcolors, getevent, getgen, getheight, getinfo, getlayer, getmag, getname, getpath, getpop, getpos, getrect, getrule, getselrect, getstep, getview, getwidth, hash, join, load, maxlayers, movelayer, new, numalgos, numlayers, numstates, parse, paste, putcells, randfill, reset, rotate, run, save, select, setalgo, setbase, setcell, setclipstr, setcolors, setgen, setlayer, setmag, setname, setpos, setrule, setstep, shrink, step, store, transform, update, visrect,)
from ._files import appdir, datadir, getdir, open, setdir
from ._prompts import error, exit, getkey, getstring, note, opendialog, query, savedialog, show, warn
from ._window import check, doevent, dokey, getcolor, getcursor, getoption, getxy, os, setcolor, setcursor, setoption, setview, sound

__all__ = [
    "addlayer", "advance", "appdir", "autoupdate", "check", "clear", "clone", "copy", "cut",
    "datadir", "dellayer", "doevent", "dokey", "duplicate", "empty", "error", "evolve", "exit",
    "fit", "fitsel", "flip", "getalgo", "getbase", "getcell", "getcells", "getclip", "getclipstr",
    "getcolor", "getcolors", "getcursor", "getdir", "getevent", "getgen", "getheight", "getinfo",
    "getkey", "getlayer", "getmag", "getname", "getoption", "getpath", "getpop", "getpos",
    "getrect", "getrule", "getselrect", "getstep", "getstring", "getview", "getwidth", "getxy",
    "hash", "join", "load", "maxlayers", "movelayer", "new", "note", "numalgos", "numlayers",
    "numstates", "open", "opendialog", "os", "parse", "paste", "putcells", "query", "randfill",
    "reset", "rotate", "run", "save", "savedialog", "select", "setalgo", "setbase", "setcell",
    "setclipstr", "setcolor", "setcolors", "setcursor", "setdir", "setgen", "setlayer", "setmag",
    "setname", "setoption", "setpos", "setrule", "setstep", "setview", "show", "shrink", "sound",
    "step", "store", "transform", "update", "visrect", "warn",
]  # fmt: skip

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        raise AttributeError(f"Vivarium's golly module has no call named {name!r}", name=name)
