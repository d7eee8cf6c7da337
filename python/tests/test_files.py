from pathlib import Path
from random import Random

import pytest
import reference

import vivarium_life as life
from vivarium_life import Pattern

SOUP = Pattern(reference.soup(Random(1)))


@pytest.mark.parametrize("ending", ["rle", "ron", "mc", "rle.gz", "mc.gz"])
def test_a_file_keeps_the_cells_the_rule_and_the_generation(ending):
    pattern = SOUP.with_rule("B2/S/C3")[5]
    pattern.write(f"soup.{ending}")
    again = life.read(Path(f"soup.{ending}"))
    assert (again, again.generation) == (pattern, 5)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("format", ["rle", "ron", "macrocell", "plaintext", "life106", "board"])
def test_text_keeps_the_shape(format):
    assert Pattern(SOUP.text(format)).moved_to() == SOUP.moved_to()


def test_a_link_opens_again():
    assert life.read(SOUP.link("https://example.org/")) == SOUP


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_notepad_opens(encoding):
    Path("é.rle").write_text("#N Añil\r\nx = 3, y = 1\r\n3o!\r\n", encoding=encoding, newline="")
    pattern = life.read("é.rle")
    assert (pattern.name, pattern.apgcode) == ("Añil", "xp2_7")


def test_writing_loses_no_other_work_unless_it_is_forced():
    Path("notes.json").write_text('{"mine": true}')
    with pytest.raises(FileExistsError, match="force"):
        SOUP.write("notes.json")
    assert Path("notes.json").read_text() == '{"mine": true}'
    with pytest.raises(ValueError, match="rule"):
        SOUP.with_rule("B36/S23").write("high.cells")
    assert not Path("high.cells").exists()
    with pytest.warns(UserWarning, match="rule"):
        SOUP.moved_to().with_rule("B36/S23").write("high.cells", force=True)


def test_what_cannot_be_read_is_named():
    Path("bad.rle").write_text("x = 3, y = 1\n3o?!")
    with pytest.raises(ValueError, match="bad.rle.*line 2"):
        life.read("bad.rle")
    with pytest.raises(FileNotFoundError, match="missing.rle"):
        life.read("missing.rle")
    with pytest.raises(IsADirectoryError):
        life.read(".")


def test_a_rule_file_in_the_working_folder_is_found():
    table = "n_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001\n001001\n"
    Path("Mine.rule").write_text("@RULE Mine\n@TABLE\n" + table)
    for pattern in Pattern("o!", "Mine"), Pattern([(0, 0)], "Mine"):
        assert set(pattern[1]) == {(0, 0), (0, 1), (-1, 0)}
