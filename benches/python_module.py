"""Times the Python module beside python-lifelib, and prints a Markdown table.

    pip install . python-lifelib
    python benches/python_module.py [FOLDER]

The folder is Golly's collection of patterns. lifelib needs g++, and its compiling is not timed.
Each time is the best of three runs on fresh values, and both must give the same answer.
"""

import sys
import time
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import geometric_mean
from typing import Any

import lifelib  # type: ignore[import-not-found]

import vivarium_life as life
from vivarium_life import golly

PATTERNS = Path(sys.argv[1] if sys.argv[1:] else "/usr/share/golly/Patterns")
SESSION = lifelib.load_rules("b3s23")
# lifelib gives large populations modulo this.
PRIME = 1_000_000_007

# Makes a pattern from its text.
Make = Callable[[str], Any]
# Prepares a piece of work, and returns it.
Work = Callable[[Make], Callable[[], object]]


def advancing(texts: list[str]) -> Work:
    def prepare(make: Make) -> Callable[[], object]:
        patterns = [make(text) for text in texts]
        return lambda: [pattern[100].population for pattern in patterns]

    return prepare


def spelling(texts: list[str]) -> Work:
    def apgcode(pattern: Any) -> object:
        try:
            return pattern.apgcode
        except KeyError:  # lifelib's answer for what does not come back
            return None

    def prepare(make: Make) -> Callable[[], object]:
        patterns = [make(text) for text in texts]
        return lambda: [apgcode(pattern) for pattern in patterns]

    return prepare


def matching(file: str, part: str) -> Work:
    def prepare(make: Make) -> Callable[[], object]:
        circuit, wanted = make(text_of(file)), make(part)
        return lambda: circuit.match(wanted).population

    return prepare


def leaping(file: str, generations: int) -> Work:
    def prepare(make: Make) -> Callable[[], object]:
        pattern = make(text_of(file))
        return lambda: pattern[generations].population % PRIME

    return prepare


def text_of(file: str) -> str:
    return rows(life.read(next(PATTERNS.rglob(file))))


def rows(pattern: life.Pattern) -> str:
    lines = pattern.moved_to().text().splitlines()
    return "".join(line for line in lines if not line.startswith(("#", "x")))


def works() -> Iterator[tuple[str, Work]]:
    random = Random(1)

    def soup(side: int) -> life.Pattern:
        cells = [(x, y) for x in range(side) for y in range(side) if random.random() < 0.5]
        return life.Pattern([(0, 0), *cells])

    soups = [soup(8) for _ in range(10_000)]
    yield "10,000 soups of 8 × 8, 100 generations each", advancing([rows(it) for it in soups])
    # Few, since lifelib takes tens of milliseconds over each one that does not come back.
    later = [rows(it) for it in life.advance_many(soups[:500], 100) if it]
    yield f"the apgcodes of {len(later)} of those, or None", spelling(later)
    codes = [it.apgcode for it in life.search("bench", 20_000).objects if it.apgcode[0] == "x"]
    objects = [life.read(code)[random.randrange(8)] for code in random.choices(codes, k=10_000)]
    yield "the apgcodes of 10,000 objects from soups", spelling([rows(it) for it in objects])
    eater = "2o$obo$2bo$2b2o!"
    yield "`match` an eater in the Turing machine", matching("Turing-Machine-3*", eater)
    yield "`match` an eater in the metapixel galaxy", matching("metapixel-galaxy*", eater)
    yield "the Turing machine, 2²⁴ generations", leaping("Turing-Machine-3*", 2**24)
    yield "the twin primes, 2¹⁸ generations", leaping("twinprimes*", 2**18)


def timed(work: Work, maker: Callable[[], Make]) -> tuple[float, object]:
    times = []
    for _ in range(3):
        run, start = work(maker()), time.perf_counter()
        answer = run()
        times.append(time.perf_counter() - start)
    return min(times), answer


def main() -> None:
    print("| Work | lifelib | Vivarium |\n|---|--:|--:|")
    ratios = []
    for name, work in works():
        theirs, expected = timed(work, lambda: SESSION.lifetree(memory=2000, n_layers=1).pattern)
        ours, answer = timed(work, lambda: life.Pattern)
        assert answer == expected, name
        ratios.append(theirs / ours)
        print(f"| {name} | {theirs:.4f} s | {ours:.4f} s, **{theirs / ours:.1f}×** |", flush=True)
    print(f"| Geometric mean | | **{geometric_mean(ratios):.1f}×** |\n")

    random = Random(2)
    cells = [(random.randrange(2000), random.randrange(2000)) for _ in range(1_000_000)]
    for name, arguments in ("setcell", "x, y, 1"), ("getcell", "x, y"):
        loop = f"for x, y in cells: g.{name}({arguments})"
        seconds = timeit.timeit(loop, number=1, globals={"g": golly, "cells": cells})
        print(f"{name}: {seconds / len(cells) * 1e6:.2f} µs, at random in a square of 2,000")


if __name__ == "__main__":
    main()
