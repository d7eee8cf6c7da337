from collections.abc import Callable, Iterable, Iterator, Sequence
from os import PathLike
from typing import Any, Literal, SupportsIndex, TypeAlias, final, overload

import numpy
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import results

__version__: str

_Area: TypeAlias = tuple[int, int, int, int]
_Cell: TypeAlias = tuple[int, int]
_Progress: TypeAlias = bool | Callable[[float], object] | None
_Transform: TypeAlias = Literal[
    "identity",
    "rcw",
    "rccw",
    "rot90",
    "rot180",
    "rot270",
    "flip",
    "flip_x",
    "flip_y",
    "transpose",
    "swap_xy",
    "swap_xy_flip",
]

class LimitError(RuntimeError): ...

@final
class Pattern:
    def __new__(
        cls,
        cells: str | bytes | Iterable[Sequence[int]] | dict[_Cell, int] | None = None,
        rule: str | None = None,
    ) -> Pattern: ...
    @staticmethod
    def from_numpy(
        array: ArrayLike, x: int | None = None, y: int | None = None, *, rule: str | None = None
    ) -> Pattern: ...
    @property
    def population(self) -> int: ...
    @property
    def bounding_box(self) -> _Area | None: ...
    @property
    def rule(self) -> str: ...
    @property
    def generation(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def description(self) -> str: ...
    @property
    def period(self) -> int | None: ...
    @property
    def displacement(self) -> tuple[int, int] | None: ...
    @property
    def apgcode(self) -> str | None: ...
    def advance(self, generations: SupportsIndex = 1, *, progress: _Progress = None) -> Pattern: ...
    def with_rule(self, rule: str) -> Pattern: ...
    def shift(self, dx: int, dy: int) -> Pattern: ...
    def moved_to(self, x: int = 0, y: int = 0) -> Pattern: ...
    def centre(self) -> Pattern: ...
    def transform(self, name: _Transform) -> Pattern: ...
    def components(self, reach: int = 1) -> list[Pattern]: ...
    def match(self, part: Pattern, *, isolated: bool = False) -> Pattern: ...
    def copies(
        self, part: Pattern, *, isolated: bool = True, progress: _Progress = None
    ) -> list[Pattern]: ...
    def replace(
        self, old: Pattern, new: Pattern, *, isolated: bool = True, progress: _Progress = None
    ) -> Pattern: ...
    def cells(self) -> list[_Cell]: ...
    def states(self) -> dict[_Cell, int]: ...
    def coords(self) -> NDArray[numpy.int64]: ...
    def to_numpy(self, area: Sequence[int] | None = None) -> NDArray[numpy.uint8]: ...
    def text(self, format: str = "rle") -> str: ...
    def write(self, path: str | PathLike[str], *, force: bool = False) -> None: ...
    def link(self, site: str) -> str: ...
    @overload
    def __call__(self, name: _Transform, /) -> Pattern: ...
    @overload
    def __call__(self, dx: int, dy: int, /) -> Pattern: ...
    @overload
    def __call__(self, name: _Transform, dx: int, dy: int, /) -> Pattern: ...
    @overload
    def __getitem__(self, index: tuple[int, int], /) -> int: ...
    @overload
    def __getitem__(
        self, index: SupportsIndex | tuple[slice, slice | int] | tuple[int, slice], /
    ) -> Pattern: ...
    def __contains__(self, cell: _Cell, /) -> bool: ...
    def __iter__(self) -> Iterator[_Cell]: ...
    def __bool__(self) -> bool: ...
    def __or__(self, other: Pattern, /) -> Pattern: ...
    def __add__(self, other: Pattern, /) -> Pattern: ...
    def __and__(self, other: Pattern, /) -> Pattern: ...
    def __sub__(self, other: Pattern, /) -> Pattern: ...
    def __xor__(self, other: Pattern, /) -> Pattern: ...
    def __le__(self, other: Pattern, /) -> bool: ...
    def __lt__(self, other: Pattern, /) -> bool: ...
    def __ge__(self, other: Pattern, /) -> bool: ...
    def __gt__(self, other: Pattern, /) -> bool: ...
    def __array__(
        self, dtype: DTypeLike | None = None, copy: bool | None = None
    ) -> NDArray[Any]: ...

@final
class Simulation:
    pattern: Pattern
    def __new__(
        cls,
        pattern: Pattern,
        *,
        engine: str = "auto",
        threads: int = 0,
        memory_mib: int | None = None,
    ) -> Simulation: ...
    def advance(self, generations: SupportsIndex = 1, *, progress: _Progress = None) -> None: ...
    @property
    def generation(self) -> int: ...
    @property
    def population(self) -> int: ...
    @property
    def bounding_box(self) -> _Area | None: ...

def read(
    source: str | PathLike[str],
    *,
    rule: str | None = None,
    format: str | None = None,
    index: int | None = None,
    progress: _Progress = None,
) -> Pattern: ...
def advance_many(
    patterns: Iterable[Pattern],
    generations: SupportsIndex,
    *,
    threads: int = 0,
    progress: _Progress = None,
) -> list[Pattern]: ...
def apgcode_many(
    patterns: Iterable[Pattern], *, threads: int = 0, progress: _Progress = None
) -> list[str | None]: ...
def identify(pattern: Pattern, *, progress: _Progress = None) -> results.Identity: ...
def identify_many(
    patterns: Iterable[Pattern], *, threads: int = 0, progress: _Progress = None
) -> list[results.Identity]: ...
def rule_range(pattern: Pattern, *, progress: _Progress = None) -> results.RuleRange | None: ...
def census(
    pattern: Pattern, *, budget: int = ..., progress: _Progress = None
) -> results.Census: ...
def census_many(
    patterns: Iterable[Pattern], *, budget: int = ..., threads: int = 0, progress: _Progress = None
) -> list[results.Census]: ...
def series(
    pattern: Pattern, generations: int, *, step: int = 1, progress: _Progress = None
) -> results.Series: ...
def soup(seed: str, index: int, *, symmetry: str = "C1", rule: str = "B3/S23") -> Pattern: ...
def search(
    seed: str,
    soups: int,
    *,
    start: int = 0,
    symmetry: str = "C1",
    rule: str = "B3/S23",
    budget: int = ...,
    resume: str | None = None,
    seconds: float | None = None,
    threads: int = 0,
    progress: _Progress = None,
) -> results.Haul: ...
def collide(
    target: Pattern,
    *,
    ship: Pattern | None = None,
    direction: str | None = None,
    threads: int = 0,
    progress: _Progress = None,
) -> list[results.Collision]: ...
def collisions_that_make(
    pattern: Pattern, *, ship: Pattern | None = None, progress: _Progress = None
) -> list[results.Collision]: ...
def recipes(pattern: Pattern, *, progress: _Progress = None) -> list[results.Recipe]: ...
def find(
    width: int,
    height: int,
    period: int,
    *,
    dx: int = 0,
    dy: int = 0,
    symmetry: str = "C1",
    rule: str = "B3/S23",
    goal: Literal["first", "all", "smallest"] = "first",
    known: dict[tuple[int, int, int], bool] | None = None,
    seconds: float | None = None,
    threads: int = 0,
    progress: _Progress = None,
) -> results.Found: ...
def parent(
    pattern: Pattern,
    generations: int = 1,
    *,
    margin: int | None = None,
    few_cells: bool = False,
    seconds: float | None = None,
    threads: int = 0,
    progress: _Progress = None,
) -> results.Solution: ...
def complete(
    pattern: Pattern,
    *,
    margin: int | None = None,
    seconds: float | None = None,
    threads: int = 0,
    progress: _Progress = None,
) -> results.Solution: ...
def catalysts(
    reaction: Pattern,
    *,
    most: int = 1,
    leaves: Literal["nothing", "spaceship", "anything"] | Pattern = "nothing",
    still_lifes: Sequence[Pattern] = (),
    seconds: float | None = None,
    threads: int = 0,
    progress: _Progress = None,
) -> results.Catalysts: ...
def render(
    pattern: Pattern,
    to: str | PathLike[str] = "png",
    *,
    size: int | tuple[int, int] | None = None,
    area: Sequence[int] | None = None,
    background: tuple[int, int, int] | None = None,
    foreground: tuple[int, int, int] | None = None,
    colours: Literal["plain", "age", "changes", "trails"] = "plain",
    grid: bool = False,
    glow: bool = False,
    annotations: bool = True,
    lead_in: int = 0,
    frames: int | None = None,
    step: int | None = None,
    fps: float | None = None,
    speed: float | None = None,
    follow: bool = False,
    tour: bool = False,
    force: bool = False,
    progress: _Progress = None,
) -> bytes: ...
def _notebook_files(pattern: Pattern) -> tuple[bytes, str | None]: ...
