"""What the analysis and the searches return.

These are frozen dataclasses. Periods and times are in generations, and `dx` and `dy` count cells to
the right and down.
"""

from dataclasses import dataclass, field
from typing import Literal

from ._native import Pattern

Kind = Literal["empty", "still-life", "oscillator", "spaceship", "unsettled"]


@dataclass(frozen=True)
class Tally:
    """All the copies of one object."""

    apgcode: str | None
    name: str | None
    kind: Kind
    count: int


@dataclass(frozen=True)
class Growth:
    """How a gun, rake or puffer moves, and what it `makes` in each period.

    A breeder, whose population grows with the square of time, has only its `kind`.
    """

    kind: Literal["gun", "rake", "puffer", "breeder"]
    period: int | None
    dx: int | None
    dy: int | None
    makes: tuple[Tally, ...]


@dataclass(frozen=True)
class Becomes:
    """What a pattern is from the `generation` at which the whole of it repeats."""

    kind: Kind
    period: int | None
    generation: int


@dataclass(frozen=True)
class Identity:
    """What a whole pattern is. A gun, rake, puffer or breeder is "unsettled", and has a `growth`.

    `heat` is the mean number of cells that change in a generation, and `volatility` is the share of
    an oscillator's cells that ever do.
    """

    kind: Kind
    name: str | None
    apgcode: str | None
    period: int | None
    dx: int | None
    dy: int | None
    speed: str | None
    heat: float | None
    volatility: float | None
    discoverer: str | None
    year: int | None
    growth: Growth | None
    becomes: Becomes | None


@dataclass(frozen=True)
class RuleRange:
    """The least and the greatest rule of each family in which a pattern works."""

    totalistic: tuple[str, str] | None
    isotropic: tuple[str, str] | None


@dataclass(frozen=True)
class Census:
    """The objects that a pattern leaves, commonest first, and the last `pattern` of its run.

    If it did not settle, `gave_up` says why, `objects` are those so far, and `changing` counts the
    other cells.
    """

    settled_at: int | None
    objects: tuple[Tally, ...]
    changing: int
    gave_up: str | None
    pattern: Pattern


@dataclass(frozen=True, repr=False)
class Series:
    """A run in numbers, as columns of one length.

    The first row has no births or deaths, and an empty board has no `x` or `y`. Under a rule of
    more than two states, `states` has a column for each state from 1.
    """

    generation: tuple[int, ...]
    population: tuple[int, ...]
    births: tuple[int | None, ...]
    deaths: tuple[int | None, ...]
    x: tuple[int | None, ...]
    y: tuple[int | None, ...]
    width: tuple[int, ...]
    height: tuple[int, ...]
    states: tuple[tuple[int, ...], ...]

    def columns(self) -> dict[str, tuple[int | None, ...]]:
        """The columns under the command line's headings, as `pandas.DataFrame` takes them."""
        columns = {name: column for name, column in vars(self).items() if name != "states"}
        return columns | {f"state_{state}": it for state, it in enumerate(self.states, 1)}

    def __repr__(self) -> str:
        rows = self.generation
        return f"<Series of {len(rows):,} rows, from generation {rows[0]:,} to {rows[-1]:,}>"


@dataclass(frozen=True)
class SoupTally:
    """All the copies of one object in a haul, and the first few `soups` that made it."""

    apgcode: str
    name: str | None
    count: int
    soups: tuple[int, ...]


@dataclass(frozen=True)
class Haul:
    """The objects that so many `soups` left, commonest first.

    `longest` has the index and the lifespan of the longest-lived soups. The objects of `unsettled`
    soups are not counted. `json` is what `vivarium-cli search --json` prints.
    """

    seed: str
    symmetry: str
    rule: str
    soups: int
    objects: tuple[SoupTally, ...] = field(repr=False)
    longest: tuple[tuple[int, int], ...]
    unsettled: tuple[int, ...] = field(repr=False)
    json: str = field(repr=False)


@dataclass(frozen=True)
class Collision:
    """One way to hit a `target`. `pattern` is the target and the spaceship, before they meet.

    `contact` is the last generation in which neither has affected the other. It settles so many
    `generations` later, or never if that is None. A target that survives is not in `left`.
    """

    direction: str
    lane: int
    phase: int
    contact: int
    generations: int | None
    target_survives: bool
    left: tuple[Tally, ...]
    escaping: tuple[Tally, ...]
    target: Pattern = field(repr=False)
    pattern: Pattern = field(repr=False)


@dataclass(frozen=True)
class Recipe:
    """A `pattern` of gliders that leaves one object after so many `generations`."""

    gliders: int
    generations: int
    escaping_gliders: int
    pattern: Pattern = field(repr=False)


@dataclass(frozen=True)
class Found:
    """What `find` found, smallest first. A search that was "stopped" may have missed some."""

    outcome: Literal["found", "none", "stopped"]
    patterns: tuple[Pattern, ...]


@dataclass(frozen=True)
class Solution:
    """A parent or a still life. There may be "none" within the margin, or it is "impossible"."""

    outcome: Literal["found", "none", "impossible", "stopped"]
    pattern: Pattern | None


@dataclass(frozen=True)
class Catalysis:
    """Still lifes that survive a reaction, by name or apgcode. `pattern` has both, in place."""

    catalysts: tuple[str, ...]
    contact: int
    generations: int | None
    left: tuple[Tally, ...]
    escaping: tuple[Tally, ...]
    pattern: Pattern = field(repr=False)


@dataclass(frozen=True)
class Catalysts:
    """What `catalysts` found: those with fewest still lifes first, and of those the cleanest."""

    outcome: Literal["found", "none", "stopped"]
    results: tuple[Catalysis, ...]
