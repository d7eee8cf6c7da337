"""The bar that `progress=True` draws on standard error, in a terminal or a notebook."""

import sys

_WIDTH = 30


class Bar:
    def __init__(self) -> None:
        self._line = ""

    def __call__(self, done: float) -> None:
        line = f"[{'#' * round(done * _WIDTH):{_WIDTH}}] {done:4.0%}"
        if line != self._line:
            print("\r" + line, end="", file=sys.stderr, flush=True)
        self._line = line

    def erase(self) -> None:
        if self._line:
            print(f"\r{'':{len(self._line)}}\r", end="", file=sys.stderr, flush=True)
