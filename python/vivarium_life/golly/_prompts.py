"""The calls that speak to a person, in the game or at the terminal."""

from pathlib import Path
from typing import NoReturn, Protocol

from .. import _golly
from ._terminal import Terminal


class Interface(Protocol):
    """The terminal, or the game. A question returns None if it is cancelled."""

    def set_status(self, text: str) -> None: ...
    def ask_note(self, message: str) -> str | None: ...
    def ask_text(self, question: str, initial: str) -> str | None: ...
    def ask_choice(self, question: str, labels: list[str]) -> str | None: ...
    def ask_path(
        self, title: str, initial: Path, is_for_saving: bool, is_folder: bool
    ) -> str | None: ...


class ScriptExit(KeyboardInterrupt):
    """Ends the script. As in Golly, `except Exception` does not catch it."""


terminal = Terminal()
interface: Interface = terminal


def show(message: str, /) -> None:
    """Sets the line of status."""
    interface.set_status(_text(message))


def error(message: str, /) -> None:
    """Sets the line of status. With no window, the next status does not replace it."""
    show(message)
    terminal.keep_status()


def exit(message: str = "", /) -> NoReturn:
    """Ends the script, with a last line of status."""
    if message:
        error(message)
    raise ScriptExit


def note(message: str, can_cancel: bool = True, /) -> None:
    """Shows a message and waits. Cancelling ends the script."""
    if interface.ask_note(_text(message)) is None and can_cancel:
        _cancel()


def warn(message: str, can_cancel: bool = True, /) -> None:
    """The same as `note`."""
    note(message, can_cancel)


def getstring(prompt: str, initial: str = "", title: str = "", /) -> str:
    """Asks for a line of text. Cancelling ends the script."""
    answer = interface.ask_text(_lines(title, prompt), _text(initial))
    return _cancel() if answer is None else answer


def query(
    question: str, message: str, yes: str = "Yes", no: str = "No", cancel: str = "Cancel", /
) -> str:
    """Asks for one of two or three buttons, and returns its label."""
    labels = [label for label in (yes, no, cancel) if label]
    answer = interface.ask_choice(_lines(question, message), labels)
    return (cancel or no) if answer is None else answer


def opendialog(
    title: str = "Choose a file",
    types: str = "",
    folder: str = "",
    name: str = "",
    must_exist: bool = True,
    /,
) -> str:
    """Asks for a file, or for a folder if `types` is "dir". Cancelling returns ""."""
    is_folder = types == "dir"
    is_new = not (must_exist or is_folder)
    path = interface.ask_path(title, Path(folder, name).absolute(), is_new, is_folder)
    return folder_text(Path(path)) if path and is_folder else path or ""


def savedialog(
    title: str = "Choose a save location and filename",
    types: str = "",
    folder: str = "",
    name: str = "",
    overwrite: bool = False,
    /,
) -> str:
    """Asks for a file to write. Cancelling returns ""."""
    return interface.ask_path(title, Path(folder, name).absolute(), True, False) or ""


def getkey() -> str:
    """The next key as a character, or "". Old scripts use it in place of `getevent`."""
    match _golly.getevent().split():
        case ["key", key, modifiers] if len(key) == 1:
            return key.upper() if modifiers == "shift" else key
        case ["key", key, _]:
            return {"space": " ", "return": "\r", "tab": "\t", "delete": "\b"}.get(key, "")
        case _:
            return ""


def folder_text(folder: Path) -> str:
    """A folder as Golly gives it, ready for a file's name to be added."""
    return str(folder / "_")[:-1]


def _cancel() -> NoReturn:
    """Unlike `exit`, this is no proper end, so nothing is saved."""
    terminal.set_status("Cancelled.")
    raise KeyboardInterrupt


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    return text


def _lines(*lines: str) -> str:
    return "\n".join(_text(line) for line in lines if line)
