"""Conway's Game of Life, and the rules like it.

>>> import vivarium_life
>>> vivarium_life.read("acorn")[5206].population
633
"""

from . import results
from ._native import (
    LimitError,
    Pattern,
    Simulation,
    advance_many,
    apgcode_many,
    catalysts,
    census,
    census_many,
    collide,
    collisions_that_make,
    complete,
    find,
    identify,
    identify_many,
    parent,
    read,
    recipes,
    render,
    rule_range,
    search,
    series,
    soup,
    __version__,
)
from ._notebook import notebook_player

__all__ = [
    "LimitError",
    "Pattern",
    "Simulation",
    "__version__",
    "advance_many",
    "apgcode_many",
    "catalysts",
    "census",
    "census_many",
    "collide",
    "collisions_that_make",
    "complete",
    "find",
    "identify",
    "identify_many",
    "notebook_player",
    "parent",
    "read",
    "recipes",
    "render",
    "results",
    "rule_range",
    "search",
    "series",
    "soup",
]
