"""What a kernel can do in a few vector instructions. Each function here says what it means, and
intrinsics.py writes it in LLVM's terms, as Numba would leave so short a loop scalar."""

import numpy as np
from numpy.typing import NDArray

WIDTH = 8  # of a vector
ROW = 16  # the 16-bit numbers in a row

Vector = NDArray[np.float64]  # it has +, − and ×, with another or with a float
Shorts = NDArray[np.int16]


def vector_of(number: float) -> Vector:
    return np.full(WIDTH, number)


def load(vectors: NDArray[np.float64], place: int) -> Vector:
    return np.array(vectors[place])


def store(vectors: NDArray[np.float64], place: int, vector: Vector) -> None:
    vectors[place] = vector


def dot(row: Shorts, other: Shorts) -> int:
    return int(row.astype(np.int32) @ other)


def take_one(row: Shorts, place: np.uint8) -> None:
    """The row is written whole: loading it just after storing a part of it would stall."""
    row -= np.arange(ROW) == place


def trailing_zeros(bits: np.uint64) -> int:
    return (int(bits) & -int(bits)).bit_length() - 1
