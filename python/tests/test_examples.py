"""The examples, the notebook and the manual's code."""

import re
import runpy
import sys
from base64 import b64decode
from pathlib import Path

import nbclient
import nbformat
import pytest

import vivarium_life as life
from vivarium_life import golly

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "python/examples"


@pytest.mark.parametrize(
    ("name", "printed"),
    {
        "methuselahs": " generations:\n",
        "two_gliders": "Beehive\n",
        "soup_search": "which its soup makes: True\n",
        "heat_map": "3",
    }.items(),
)
def test_an_example_of_the_module(python, name, printed):
    ran = python(EXAMPLES / f"{name}.py")
    assert ran.returncode == 0 and printed in ran.stdout


@pytest.mark.parametrize(
    ("name", "status"),
    {
        "write_text": "11 cells",
        "find_period": "Period 4, moving by 1, 1.",
        "kaleidoscope": "20 cells",
    }.items(),
)
def test_an_example_script(python, name, status):
    life.Pattern("bo$2bo$3o!").write("glider.rle")
    arguments = "-m", "vivarium_life.golly", "--open", "glider.rle", EXAMPLES / f"{name}.py"
    ran = python(*arguments, typed="T\n")
    assert (ran.returncode, ran.stderr.splitlines()[-1]) == (0, status)


def test_the_example_that_takes_clicks(monkeypatch):
    events = iter(["", "click 10 20 left none", "mup left", "key return none"])
    monkeypatch.setitem(sys.modules, "golly", golly)
    monkeypatch.setattr(golly, "getevent", lambda: next(events))
    golly.new("")
    runpy.run_path(str(EXAMPLES / "glider_stamp.py"))
    assert golly.getrect() == [9, 19, 3, 3]


def test_the_notebook_runs_and_its_patterns_have_pictures():
    notebook = nbclient.execute(nbformat.read(EXAMPLES / "tour.ipynb", 4), timeout=120)
    outputs = [it.data for cell in notebook.cells for it in cell.get("outputs", []) if "data" in it]
    pictures = [b64decode(it["image/png"]) for it in outputs if "image/png" in it]
    assert [picture[:4] for picture in pictures] == [b"\x89PNG"] * 3


@pytest.mark.parametrize(
    "page", ["README.md", "docs/guide/programmer.md", "docs/python.md", "docs/python-analysis.md"]
)
def test_the_manuals_code_runs(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)
    assert blocks
    exec("\n".join(blocks), {})
