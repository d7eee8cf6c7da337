"""Prompts and the status line with no window. They use standard error, never standard output."""

import shutil
import sys
from pathlib import Path


class Terminal:
    """Each question returns None at the end of input, which stands for Cancel."""

    def __init__(self) -> None:
        self._folder = Path.cwd()
        self._status = ""
        self._is_live = sys.stderr.isatty()

    def set_status(self, text: str) -> None:
        """A terminal shows each status in place of the last. A pipe gets only those that stay."""
        if self._is_live and text != self._status:
            line = " ".join(text.split())[: shutil.get_terminal_size().columns - 1]
            # The cursor goes back, so that what the script prints replaces the status.
            self._write(f"\r\x1b[K{line}\r")
        self._status = text

    def keep_status(self) -> None:
        """Writes the whole status on a line of its own."""
        if self._status:
            self._write(("\r\x1b[K" if self._is_live else "") + self._status + "\n")
        self._status = ""

    def ask_note(self, message: str) -> str | None:
        """Only a person is waited for, so that piped answers go to the questions."""
        self.keep_status()
        self._write(message + "\n")
        return self._read("Press Enter to go on.") if sys.stdin and sys.stdin.isatty() else ""

    def ask_text(self, question: str, initial: str) -> str | None:
        answer = self._read(f"{question} [{initial}]" if initial else question)
        return initial if answer == "" else answer

    def ask_choice(self, question: str, labels: list[str]) -> str | None:
        while (answer := self._read(f"{question} [{'/'.join(labels)}]")) is not None:
            typed = answer.strip().lower()
            whole = [label for label in labels if label.lower() == typed]
            if matches := whole or [label for label in labels if label.lower().startswith(typed)]:
                return matches[0]
        return None

    def ask_path(
        self, title: str, initial: Path, is_for_saving: bool, is_folder: bool
    ) -> str | None:
        """A typed path is relative to the folder in which the command was given."""
        answer = self.ask_text(title, "" if initial.is_dir() and not is_folder else str(initial))
        return str(self._folder / Path(answer).expanduser()) if answer else None

    def _read(self, question: str) -> str | None:
        self.keep_status()
        self._write(question + " ")
        line = sys.stdin.readline() if sys.stdin else ""
        if not (line and sys.stdin.isatty()):
            self._write("\n")
        return line.rstrip("\r\n") if line else None

    def _write(self, text: str) -> None:
        sys.stdout.flush()
        print(text, end="", file=sys.stderr, flush=True)
