import copy
import operator
import pickle
from random import Random

import numpy
import pytest
import reference

import vivarium_life as life
from vivarium_life import Pattern

GLIDER = Pattern("bo$2bo$3o!")
seeds = pytest.mark.parametrize("seed", range(12))


@seeds
def test_every_way_of_running_follows_the_rules(seed):
    random = Random(seed)
    cells, generations = reference.soup(random), random.randrange(40)
    rule, births = random.choice([("B3/S23", (3,)), ("B36/S23", (3, 6))])
    pattern = Pattern(cells, rule)
    simulation = life.Simulation(pattern, engine=random.choice(["auto", "hashlife", "tiles"]))
    simulation.advance(generations)
    for later in (
        pattern[generations],
        simulation.pattern,
        *life.advance_many([pattern], generations),
    ):
        assert set(later) == reference.run(cells, generations, births=births)
        assert later.generation == generations
    assert set(pattern) == cells


@seeds
@pytest.mark.parametrize("rule", ["B3/S23", "B2/S/C3", "B013568/S01", "B3/S23:T40,40", "B2/S34H"])
def test_short_runs_add_up_to_what_a_simulation_gives(seed, rule):
    random = Random(seed)
    pattern = Pattern(reference.soup(random, spread=5), rule)
    simulation = life.Simulation(pattern)
    for generations in random.choices(range(9), k=4):
        simulation.advance(generations)
        pattern = pattern[generations]
        assert pattern == simulation.pattern


@seeds
def test_operators_act_as_on_sets(seed):
    random = Random(seed)
    first, second = (reference.soup(random, spread=6) for _ in range(2))
    for combine in operator.or_, operator.and_, operator.sub, operator.xor:
        cells = combine(first, second)
        pattern = combine(Pattern(first), Pattern(second))
        assert set(pattern) == cells
        for compare in operator.le, operator.lt, operator.ge, operator.gt, operator.eq:
            assert compare(pattern, Pattern(first)) == compare(cells, first)


def test_operators_with_states_and_with_other_rules():
    left, right = Pattern("AB!", "B2/S/C3"), Pattern({(1, 0): 1, (2, 0): 2}, "B2/S/C3")
    assert (left | right).states() == {(0, 0): 1, (1, 0): 1, (2, 0): 2}
    assert (left & right).states() == {(1, 0): 2}
    assert (left ^ right).states() == {(0, 0): 1, (2, 0): 2}
    assert not left <= left | right
    assert not GLIDER <= GLIDER.with_rule("B36/S23")


def test_odd_and_even_generations_of_a_b0_rule_do_not_mix():
    even = Pattern("3o!", "B03/S23")
    simulation = life.Simulation(even)
    with pytest.raises(ValueError, match="odd"):
        even | even[1]
    with pytest.raises(ValueError, match="odd"):
        simulation.pattern = even[1]
    simulation.pattern = even[2]
    simulation.advance(1)
    assert simulation.pattern == even[3]


@seeds
def test_equal_patterns_have_one_hash_however_they_were_made(seed):
    random = Random(seed)
    cells, far = reference.soup(random), 1 << random.randrange(8, 60)
    pattern = Pattern(cells)[4]
    distant = GLIDER(far, -far)
    twins = [
        Pattern(reference.run(cells, 4)),
        pattern(far, 3)(-far, -3),
        (pattern | distant) - distant,
        (pattern | distant)[-200:200, -200:200],
        pattern("rcw")("rccw"),
        pickle.loads(pickle.dumps(pattern)),
        copy.deepcopy(pattern),
    ]
    assert {pattern, *twins} == {pattern}
    assert hash(pattern) != hash(pattern(1, 0))


@pytest.mark.parametrize(
    ("name", "cell"),
    {
        "rcw": (-2, 1),
        "rccw": (2, -1),
        "rot90": (2, -1),
        "rot180": (-1, -2),
        "flip_x": (-1, 2),
        "flip_y": (1, -2),
        "swap_xy": (2, 1),
        "swap_xy_flip": (-2, -1),
    }.items(),
)
def test_turns_are_about_the_origin(name, cell):
    assert Pattern([(1, 2)])(name).cells() == [cell]


def test_a_glider_knows_its_motion_and_leaps():
    assert (GLIDER.period, GLIDER.displacement, GLIDER.apgcode) == (4, (1, 1), "xq4_153")
    assert GLIDER[4 * 10**15] == GLIDER(10**15, 10**15)
    assert life.read("r-pentomino").apgcode is None


@seeds
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B3/S2-i34q", "B3/S23:T20,20"])
def test_the_quick_apgcode_is_what_identify_says(seed, rule):
    random = Random(seed)
    pattern = Pattern(reference.soup(random, side=5, spread=3), rule)[random.choice([0, 40, 400])]
    identity = life.identify(pattern)
    assert (pattern.apgcode, pattern.period) == (identity.apgcode, identity.period)


def test_a_long_period_is_found_but_parts_that_fly_apart_have_none():
    shuttle, block = life.read("twin-bees-shuttle").moved_to(), Pattern("2o$2o!")
    both = shuttle | life.read("pentadecathlon").moved_to(0, 50)
    assert (shuttle.period, both.period) == (46, 46 * 15)
    assert (GLIDER | GLIDER(0, 50)).period == 4
    assert (GLIDER | GLIDER("flip_x", -9, 0)).period is None
    assert (GLIDER | block(-9, 0)).period is None


def test_batches_keep_their_order():
    codes = ["xs4_33", "xp2_7", "xq4_153", "xp15_4r4z4r4", "xq4_6frc"] * 50
    patterns = [life.read(code)("rcw", at, 0)[at] for at, code in enumerate(codes)]
    assert life.apgcode_many(iter(patterns)) == codes
    assert life.advance_many(patterns, 7) == [pattern[7] for pattern in patterns]
    assert life.advance_many([], 7) == []


@seeds
def test_match_finds_every_shift_that_fits(seed):
    random = Random(seed)
    cells, part = reference.soup(random, side=40), {(5, 5), (6, 5), (5, 7)}
    shifts = {(x - 5, y - 5) for x, y in cells}
    fitting = {(dx, dy) for dx, dy in shifts if {(x + dx, y + dy) for x, y in part} <= cells}
    assert set(Pattern(cells).match(Pattern(part))) == fitting


def test_copies_are_found_in_any_phase_and_replaced():
    block = Pattern("2o$2o!")
    gliders = [GLIDER, GLIDER[1]("flip_x", 40, 20)]
    board = gliders[0] | gliders[1] | block(0, 60)
    assert board.copies(GLIDER) == gliders
    assert board.components() == [*gliders, block(0, 60)]
    assert board.replace(GLIDER, Pattern()) == block(0, 60)


@seeds
def test_arrays_are_rows_of_states_both_ways(seed):
    array = numpy.random.default_rng(seed).integers(0, 3, (70 + seed, 9 * seed + 1))
    pattern = Pattern.from_numpy(array, -7, 3, rule="B2/S/C3")
    states = {(x - 7, y + 3): state for (y, x), state in numpy.ndenumerate(array) if state}
    assert pattern.states() == states
    assert pattern.coords().tolist() == [list(cell) for cell in states]
    assert (pattern.to_numpy((-7, 3, *array.shape[::-1])) == array).all()


def test_an_array_fills_a_torus_of_its_size():
    full = Pattern.from_numpy(numpy.ones((7, 10)), rule="B3/S23:T10,7")
    assert full.population == full.to_numpy([-5, -3, 10, 7]).sum() == 70


def test_a_vast_pattern_is_refused_as_an_array_or_a_list():
    vast = life.read("gosper-glider-gun")[10**12]
    for ask in vast.to_numpy, vast.coords, vast.cells, vast.components, lambda: numpy.array(vast):
        with pytest.raises(life.LimitError, match="take a slice"):
            ask()
    assert vast[-50:50, -50:50].to_numpy().any()
    assert pickle.loads(pickle.dumps(vast)) == vast


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (lambda: GLIDER[-1], ValueError, "backwards"),
        (lambda: GLIDER[1.5], TypeError, "float"),
        (lambda: GLIDER[2**200], life.LimitError, "generation"),
        (lambda: GLIDER(2**100, 0), life.LimitError, "coordinate"),
        (lambda: GLIDER("sideways"), ValueError, "sideways"),
        (lambda: GLIDER | GLIDER.with_rule("B36/S23"), ValueError, "with_rule"),
        (lambda: Pattern("3o!", "B9/S"), ValueError, "9"),
        (lambda: Pattern({(0, 0): 2}), ValueError, "no state 2"),
        (lambda: Pattern([(99, 0)], "B3/S23:T8,8"), ValueError, "outside"),
        (lambda: Pattern([[0, 1, 0]]), TypeError, "from_numpy"),
        (lambda: Pattern.from_numpy([[0.5]]), ValueError, "whole number"),
        (lambda: life.advance_many(["3o!"], 1), TypeError, "Pattern"),
        (lambda: life.Simulation(GLIDER, engine="quick"), ValueError, "hashlife"),
    ],
)
def test_a_mistake_is_an_ordinary_exception_with_its_cause(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()
