"""Opening a file of any kind, and the folders that a script may ask for."""

import atexit
import runpy
import shutil
import tempfile
from os import PathLike
from pathlib import Path

from .. import _golly
from ._prompts import folder_text, show

_IN_DATA_FOLDER = {"app": "", "data": "", "files": "", "download": "downloads"}
# Older scripts use these names.
_ALIASES = {"patterns": "files", "scripts": "files"}

_folders: dict[str, Path] = {}


def open(path: str | PathLike[str], remember: bool = False, /) -> None:
    """Opens a pattern in the layer, sets the rule of a rule file, or runs a Python script."""
    path = Path(path)
    if not path.is_file():
        raise RuntimeError(f"there is no file {path}")
    match path.suffix.lower():
        case ".py":
            runpy.run_path(str(path), run_name="__main__")
        case ".lua":
            raise RuntimeError(f"Vivarium runs no Lua scripts, such as {path}")
        case ".rule" | ".table" | ".tree":
            _golly.open_rule(path)
        case ".htm" | ".html" | ".txt" | ".doc":
            show(f"See {path.absolute()}")
        case _:
            _golly.open_pattern(path)


def getdir(name: str, /) -> str:
    """The folder "app", "data", "temp", "rules", "files" or "download", with a final separator."""
    name = _ALIASES.get(name, name)
    if name not in _folders:
        _folders[name] = _make_folder(name)
    return folder_text(_folders[name])


def setdir(name: str, path: str, /) -> None:
    """Moves "rules", "files" or "download" to a folder that exists, until the script ends."""
    name, folder = _ALIASES.get(name, name), Path(path).absolute()
    if name not in ("rules", "files", "download"):
        raise RuntimeError(f'the folder "{name}" cannot be set')
    if not folder.is_dir():
        raise RuntimeError(f"there is no folder {path}")
    _folders[name] = folder
    if name == "rules":
        _golly.use_rules_in(folder)


def appdir() -> str:
    """The older spelling of `getdir("app")`."""
    return getdir("app")


def datadir() -> str:
    """The older spelling of `getdir("data")`."""
    return getdir("data")


def _make_folder(name: str) -> Path:
    if name == "temp":
        folder = Path(tempfile.mkdtemp(prefix="vivarium-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return folder
    if name != "rules" and name not in _IN_DATA_FOLDER:
        raise RuntimeError(f'no folder is called "{name}"')
    if (rules := _golly.rules_folder()) is None:
        raise RuntimeError("there is no data folder: set VIVARIUM_HOME")
    # Scripts get a folder of their own, so that none writes over the player's scenes or settings.
    folder = rules if name == "rules" else rules.parent / "golly" / _IN_DATA_FOLDER[name]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as cause:
        raise RuntimeError(f"cannot make {folder}: {cause.strerror}") from None
    return folder.absolute()
