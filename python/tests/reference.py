"""Life on sets of cells, written from its rules."""

from collections import Counter
from itertools import product


def step(cells, births=(3,), survivals=(2, 3)):
    around = [offset for offset in product((-1, 0, 1), repeat=2) if any(offset)]
    counts = Counter((x + dx, y + dy) for x, y in cells for dx, dy in around)
    return {it for it, count in counts.items() if count in (survivals if it in cells else births)}


def run(cells, generations, **rule):
    for _ in range(generations):
        cells = step(cells, **rule)
    return cells


def soup(random, side=12, spread=100):
    left, top = random.randint(-spread, spread), random.randint(-spread, spread)
    square = product(range(left, left + side), range(top, top + side))
    return {cell for cell in square if random.random() < 0.4}
