import subprocess
import sys

import pytest


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """No test reads or writes the player's own data."""
    monkeypatch.setenv("VIVARIUM_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "data"


@pytest.fixture
def python():
    """Runs another Python, with lines for its standard input."""

    def run(*arguments, typed=""):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=120)

    return run


@pytest.fixture
def script(python, tmp_path):
    """Runs the text of one of Golly's scripts, with `golly` imported as `g`."""

    def run(text, *options, typed=""):
        path = tmp_path / "script.py"
        path.write_text("import golly as g\n" + text, encoding="utf-8")
        return python("-m", "vivarium_life.golly", *options, path, typed=typed)

    return run
