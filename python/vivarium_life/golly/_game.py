"""Starting and ending a script that the game runs."""

import os
import signal
import sys
import threading

from .. import _golly
from . import _prompts


def connect() -> bool:
    """Gives standard input and output to the link. It is false if the game is another version."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if not _golly.connect(_interrupt):
        return False
    _prompts.interface = _golly
    os.dup2(2, 1)
    with open(os.devnull, "rb") as null:
        os.dup2(null.fileno(), 0)
    return True


def disconnect() -> None:
    """Sends the last state. A stop that comes now has nothing left to interrupt."""
    try:
        signal.signal(signal.SIGINT, lambda number, frame: None)
    finally:
        _golly.disconnect()


def _interrupt() -> None:
    """Raises KeyboardInterrupt in the script, even while it sleeps."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
