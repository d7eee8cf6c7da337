from io import BytesIO
from pathlib import Path
from random import Random

import pytest
import reference
from PIL import Image

import vivarium_life as life
from vivarium_life import Pattern, read


def test_identify_names_ships_and_guns():
    ship, gun = life.identify_many([read("xq4_6frc"), read("gosper-glider-gun")])
    assert (ship.kind, ship.period, ship.speed) == ("spaceship", 4, "c/2")
    assert (gun.growth.kind, gun.growth.period) == ("gun", 30)
    assert [(it.name, it.count) for it in gun.growth.makes] == [("Glider", 1)]
    assert life.rule_range(read("glider")).totalistic == ("B3/S23", "B3678/S0235678")


def test_the_census_of_the_r_pentomino_is_the_published_one():
    census = life.census(read("r-pentomino"))
    assert census.settled_at == 1103
    assert {it.name: it.count for it in census.objects} == dict(
        Block=8, Glider=6, Beehive=4, Blinker=4, Boat=1, Loaf=1, Ship=1
    )


def test_a_series_counts_what_the_rules_give():
    boards = [reference.soup(Random(2))]
    for _ in range(20):
        boards.append(reference.step(boards[-1]))
    series = life.series(Pattern(boards[0]), 20)
    assert series.population == tuple(map(len, boards))
    assert series.births == (None, *(len(new - old) for old, new in zip(boards, boards[1:])))


def test_a_resumed_search_equals_a_whole_one():
    half = life.search("test", 150, threads=1)
    assert life.search("test", 300, resume=half.json).objects == life.search("test", 300).objects
    rarest = half.objects[-1]
    census = life.census(life.soup("test", rarest.soups[0]))
    assert rarest.apgcode in [it.apgcode for it in census.objects]


def test_collisions_and_recipes_leave_what_they_say():
    cleanest = life.collide(read("block"), direction="SE")[0]
    assert not cleanest.left and not cleanest.escaping
    assert reference.run(set(cleanest.pattern), cleanest.contact + cleanest.generations) == set()
    recipe = life.recipes(read("beehive"))[0]
    assert recipe.gliders == 2
    assert recipe.pattern[recipe.generations].apgcode == "xs6_696"
    assert life.collisions_that_make(read("pond"))[0].pattern[500].apgcode == "xs8_6996"


def test_the_finder_finds_what_the_rules_confirm():
    found = life.find(4, 4, 4, dx=1, dy=1)
    assert [it.apgcode for it in found.patterns] == ["xq4_153"]
    assert life.find(3, 3, 5).outcome == "none"
    child = Pattern("4o$o!")
    assert reference.step(set(life.parent(child).pattern)) == set(child)
    whole = set(life.complete(Pattern("3o!")).pattern)
    assert reference.step(whole) == whole > set(Pattern("3o!"))
    eaten = life.catalysts(read("glider"), still_lifes=[read("xs7_178c")]).results[0]
    assert eaten.pattern[300].apgcode == "xs7_178c"


def test_pictures_and_loops():
    picture = Image.open(BytesIO(life.render(read("block"), size=(80, 60), foreground=(255, 0, 0))))
    assert picture.size == (80, 60)
    assert (255, 0, 0) in [colour for _, colour in picture.convert("RGB").getcolors(4800)]
    life.render(read("pulsar"), "pulsar.gif")
    with Image.open("pulsar.gif") as film:
        assert film.n_frames == 3
    Path("notes.png").write_text("mine")
    with pytest.raises(FileExistsError):
        life.render(read("block"), "notes.png")
