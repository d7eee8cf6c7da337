"""Golly's module, and the command that runs a script."""

from pathlib import Path
from random import Random

import pytest
import reference

import vivarium_life as life
from vivarium_life import golly as g


def board():
    numbers = g.getcells(g.getrect())
    return set(zip(numbers[::2], numbers[1::2]))


@pytest.mark.parametrize("seed", range(10))
def test_edits_and_runs_in_any_order_follow_a_set_of_cells(seed):
    random, cells = Random(seed), set()
    g.new("")
    g.setrule("Life")
    for _ in range(60):
        x, y, soup = random.randrange(-9, 9), random.randrange(-9, 9), reference.soup(random, 6, 6)
        listed = [number for cell in soup for number in cell]
        inside = {(a, b) for a, b in cells if x <= a < x + 7 and y <= b < y + 5}
        g.select([x, y, 7, 5])
        match random.randrange(7):
            case 0:
                g.setcell(x, y, 1 - g.getcell(x, y))
                cells ^= {(x, y)}
            case 1:
                g.putcells(listed)
                cells |= soup
            case 2:
                g.putcells(listed, x, y, 0, -1, 1, 0, "xor")
                cells ^= {(x - b, y + a) for a, b in soup}
            case 3:
                g.run(3)
                cells = reference.run(cells, 3)
            case 4:
                g.cut()
                g.paste(x + 2, y, "or")
                cells = cells - inside | {(a + 2, b) for a, b in inside}
            case 5:
                g.flip(0)
                cells = cells - inside | {(2 * x + 6 - a, b) for a, b in inside}
            case 6:
                assert board() == cells
        assert int(g.getpop()) == len(cells)


def test_lists_have_states_when_the_rule_does():
    g.new("")
    g.setrule("B2/S/C3")
    g.putcells(g.parse("AB!"))
    assert g.getcells(g.getrect()) == [0, 0, 1, 1, 0, 2, 0]
    with pytest.raises(RuntimeError, match="no state 3"):
        g.setcell(0, 0, 3)


def test_cells_read_after_a_run_are_the_same_whether_few_or_many():
    cells = reference.soup(Random(1), 12, 12)
    g.new("")
    g.setrule("Life")
    g.putcells([number for cell in cells for number in cell])
    g.run(5)
    cells = reference.run(cells, 5)
    for x, y in ((x, y) for y in range(2, 12) for x in range(12)):
        assert g.getcell(x, y) == ((x, y) in cells)


def test_a_fraction_in_a_list_is_dropped():
    g.select([7 / 2, -7 / 2, 2.0, 2])
    assert g.getselrect() == [3, -3, 2, 2]
    assert g.transform([1.5, 2.0], 1, 1) == [2, 3]


def test_layers_have_their_own_cells_and_reset_goes_back(script):
    ran = script(
        "g.putcells(g.parse('3o!')); g.run(1); g.duplicate(); g.reset(); print(g.getrect())\n"
        "g.dellayer(); print(g.getrect(), g.getgen(), g.numlayers())"
    )
    assert ran.stdout == "[0, 0, 3, 1]\n[1, -1, 1, 3] 1 1\n"


def test_prompts_read_the_terminal_and_its_end_cancels(script):
    text = "g.note('Hi')\nfor _ in range(3): print(g.getstring('Name?', 'usual'))\nprint('never')"
    ran = script(text, typed="Ada\n\n")
    assert (ran.returncode, ran.stdout) == (130, "Ada\nusual\n")
    assert "Name? [usual]" in ran.stderr


def test_a_missing_call_is_named_in_the_scripts_own_traceback(script):
    ran = script("g.overlay('create')")
    assert ran.returncode == 1
    assert "no call named 'overlay'" in ran.stderr
    assert ran.stderr.count("File ") == 1 and 'script.py", line 2' in ran.stderr


def test_a_board_is_opened_and_saved_unless_the_script_fails(script):
    life.read("glider").write("in.rle")
    options = "--open", "in.rle", "--select", "--save", "out.rle"
    assert script("g.run(4); 1 / 0", *options).returncode == 1
    assert not Path("out.rle").exists()
    ran = script("print(g.getselrect()[2:]); g.run(4); g.exit('Done'); g.run(1)", *options)
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "[3, 3]\n", "Done\n")
    assert life.read("out.rle") == life.read("glider")[4]


def test_saving_loses_no_comments_no_other_file_and_no_cancelled_board(script):
    Path("mine.rle").write_text("#N Mine\n#C A note\nx = 3, y = 1\n3o!")
    in_place = "--open", "mine.rle", "--save", "mine.rle"
    assert script("g.new(''); g.getstring('Size?')", *in_place).returncode == 130
    assert script("g.run(1)", *in_place).returncode == 0
    saved = life.read("mine.rle")
    assert (saved.name, saved.description, saved.bounding_box[2:]) == ("Mine", "A note", (1, 3))
    Path("notes.rle").write_text("My notes")
    for path in "notes.rle", "missing/out.rle":
        ran = script("print('ran')", "--save", path)
        assert (ran.returncode, ran.stdout) == (2, "")
    assert Path("notes.rle").read_text() == "My notes"


def test_glife_places_and_evolves_patterns(script):
    ran = script(
        "from glife.base import *\n"
        "assert glider[4] == glider(-1, -1)\n"
        "first, second = (1, 2, rcw), (3, 4, flip_x)\n"
        "assert eater(*first)(*second) == eater(*compose(first, second))\n"
        "box = getminbox(block + blinker(10, 10, rcw))\n"
        "print(box, box.right, getminbox(pattern('.AB!')), validint('-1,000'), validint('1.5'))"
    )
    assert (ran.stdout, ran.stderr) == ("[0, 0, 11, 12] 10 [1, 0, 2, 1] True False\n", "")


def test_every_letter_differs_and_the_usual_font_is_still(script):
    ran = script(
        "from glife.text import make_text\n"
        "letters = ''.join(map(chr, range(32, 127)))\n"
        "print(len({tuple(make_text(letter, 'mono')) for letter in letters}))\n"
        "text = make_text(letters)\n"
        "print(text[1] == text[0] != [])"
    )
    assert ran.stdout == "95\nTrue\n"


def test_a_rule_that_a_script_writes_runs_and_can_be_rewritten(script):
    ran = script(
        "from glife.RuleTree import *\n"
        "path = g.getdir('rules') + 'Mine.tree'\n"
        "def show():\n"
        "    ConvertTreeToRule('Mine', 2, []); g.setrule('Mine'); print(g.evolve([0, 0], 1))\n"
        "MakeRuleTreeFromTransitionFunction(2, 4, lambda states: states[0], path); show()\n"
        "tree = RuleTree(2, 4); tree.add_rule([[0], [0], [0], [1], [0]], 1); tree.write(path); show()"
    )
    assert (ran.stdout, ran.stderr) == ("[0, 1]\n[0, 0, 1, 0]\n", "")
