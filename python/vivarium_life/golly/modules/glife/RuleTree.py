"""Writing a rule file from a list of transitions, or from a function."""

import os  # noqa: F401
import re
from collections.abc import Callable, Collection, Hashable, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from vivarium_life import golly

_Seen = TypeVar("_Seen", bound=Hashable)


class RuleTree:
    """Transitions, of which the first that fits a cell applies. If none fits, it stays as it is."""

    def __init__(self, numStates: int, numNeighbors: int) -> None:
        self.numStates, self.numNeighbors = numStates, numNeighbors
        self._inputs: list[list[frozenset[int]]] = []
        self._outputs: list[int] = []

    def add_rule(self, inputs: Sequence[Collection[int]], output: int) -> None:
        """`inputs` has the states of C, S, E, W and N, and then perhaps of SE, SW, NE and NW."""
        self._inputs.append([frozenset(states) for states in inputs])
        self._outputs.append(output)

    def write(self, filename: str) -> None:
        def fitting(rules: tuple[int, ...], place: int, state: int) -> tuple[int, ...]:
            return tuple(rule for rule in rules if state in self._inputs[rule][place])

        def result(rules: tuple[int, ...], centre: int) -> int:
            return next((self._outputs[rule] for rule in fitting(rules, 0, centre)), centre)

        every = tuple(range(len(self._inputs)))
        _write(filename, self.numStates, self.numNeighbors, every, fitting, result)


def MakeRuleTreeFromTransitionFunction(
    numStates: int, numNeighbors: int, f: Callable[[list[int]], int], filename: str
) -> None:
    """`f` gets the states of N, W, E, S and C, after those of NW, NE, SW and SE if there are 8."""
    none: tuple[int, ...] = ()
    _write(
        filename,
        numStates,
        numNeighbors,
        none,
        lambda states, _, state: (*states, state),
        lambda states, centre: f([*states, centre]),
    )


def ConvertTreeToRule(rule_name: str, total_states: int, icon_pixels: object) -> None:
    """Moves a tree in the rules folder into a rule file, whose other sections stay."""
    tree, rule = (Path(golly.getdir("rules"), rule_name + end) for end in (".tree", ".rule"))
    old = rule.read_bytes() if rule.exists() else f"@RULE {rule_name}\n".encode()
    others = re.sub(rb"(?ms)^@TREE\b.*?(?=^@|\Z)", b"", old)
    new = b"@TREE\n" + tree.read_bytes()
    # Only the first table or tree is read.
    head, mark, tail = others.partition(b"\n@TABLE")
    rule.write_bytes(head.rstrip() + b"\n\n" + new + mark + tail)
    tree.unlink()


def _write(
    filename: str,
    states: int,
    neighbours: int,
    start: _Seen,
    after: Callable[[_Seen, int, int], _Seen],
    result: Callable[[_Seen, int], int],
) -> None:
    """Writes the tree that reads neighbours with `after`, from the last, and then gives `result`."""
    numbers: dict[tuple[int, ...], int] = {}

    @cache
    def node(seen: _Seen, place: int) -> int:
        branches = (
            node(after(seen, place, state), place - 1) if place else int(result(seen, state))
            for state in range(states)
        )
        return numbers.setdefault((place + 1, *branches), len(numbers))

    node(start, neighbours)
    lines = [f"num_states={states}", f"num_neighbors={neighbours}", f"num_nodes={len(numbers)}"]
    lines += (" ".join(map(str, line)) for line in numbers)
    Path(filename).write_text("\n".join(lines) + "\n", encoding="ascii")
