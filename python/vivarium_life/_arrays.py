"""NumPy's arrays, to and from bytes. NumPy is imported only when one is asked for."""

from typing import Any

try:
    import numpy
    from numpy.typing import ArrayLike, NDArray
except ModuleNotFoundError:
    raise ModuleNotFoundError("arrays need NumPy: pip install numpy", name="numpy") from None


def shaped(cells: bytearray, kind: str, shape: tuple[int, int]) -> NDArray[Any]:
    return numpy.frombuffer(cells, kind).reshape(shape)


def flattened(given: ArrayLike) -> tuple[bytes, int]:
    """The states row by row, and the length of a row."""
    array = numpy.asarray(given)
    if array.ndim != 2:
        raise ValueError(f"an array of states has 2 dimensions, and this has {array.ndim}")
    if array.dtype.kind not in "biuf":
        raise TypeError(f"states are numbers, and this array holds {array.dtype}")
    with numpy.errstate(invalid="ignore"):
        states = array.astype(numpy.uint8, copy=False)
    if array.dtype not in (numpy.uint8, numpy.bool_) and not numpy.array_equal(states, array):
        raise ValueError("a state is a whole number from 0 to 255")
    return states.tobytes(), array.shape[1]
