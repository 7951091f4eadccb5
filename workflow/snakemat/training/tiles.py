"""Compiled arithmetic on 32 × 32 tiles of float32, from which the CPU kernels are built.

An array of tiles has the shape (count, 1024).
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils
from numba.extending import intrinsic

from snakemat.files import cache_folder
from snakemat.fingerprint import code_digest
from snakemat.training.adam import BETA_1, BETA_2

TILE = 32
ZERO, ONE = np.float32(0), np.float32(1)

_TINY = np.float32(1e-30)
_FIRST_DECAY, _SECOND_DECAY = np.float32(1 - BETA_1), np.float32(1 - BETA_2)
_numba_config: Any = numba.config
_FEATURES = _numba_config.CPU_FEATURES
if _FEATURES is None:
    _FEATURES = binding.get_host_cpu_features().flatten()
# As many rows of a product as the vector registers can hold.
_ROWS_AT_ONCE = 8 if "+avx512f" in _FEATURES else 2


def compiled(function: Callable, **options: Any) -> Any:
    """Compile into the user's cache, under a digest of the code: Numba watches one file only."""
    usual = _numba_config.CACHE_DIR
    _numba_config.CACHE_DIR = str(cache_folder() / code_digest(function.__module__))
    try:
        return numba.njit(cache=True, error_model="numpy", fastmath={"contract"}, **options)(
            function
        )
    finally:
        _numba_config.CACHE_DIR = usual


inlined = partial(compiled, inline="always")
parallel = partial(compiled, parallel=True)


def use_threads(threads: int) -> None:
    numba.set_num_threads(min(threads, _numba_config.NUMBA_NUM_THREADS))


def tile_count(size: int) -> int:
    return -(-size // TILE)


def zero_tiles(count: int) -> np.ndarray:
    """Tiles that start on a cache line."""
    spare = np.zeros(count * TILE * TILE + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + count * TILE * TILE].reshape(count, TILE * TILE)


def matrix_view(tiles: np.ndarray, rows: int, columns: int) -> np.ndarray:
    """Consecutive tiles as a matrix, each of whose two axes is split into tiles × 32."""
    return tiles[: rows * columns].reshape(rows, columns, TILE, TILE).swapaxes(1, 2)


def fill(view: np.ndarray, array: np.ndarray) -> None:
    view[...] = np.pad(array, [(0, -size % TILE) for size in array.shape]).reshape(view.shape)


def extract(view: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    padded = view.copy().reshape([tile_count(size) * TILE for size in shape])
    return np.ascontiguousarray(padded[tuple(map(slice, shape))])


def _tile_product(*, transpose: bool, accumulate: bool) -> Any:
    """Make `product(out, i, left, j, right, k, tiles, upcoming)`: out[i] = left[j] @ right[k].

    Meanwhile it prefetches tiles[u] for each u in `upcoming`, to hide the wait for memory.
    """
    word, scalar = ir.IntType(32), ir.FloatType()
    lanes = ir.VectorType(scalar, TILE)
    row_step, inner_step = (1, TILE) if transpose else (TILE, 1)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def tile(position: int, index: Any) -> Any:
            array = context.make_array(signature.args[position])(context, builder, args[position])
            index = builder.sext(index, ir.IntType(64))
            return builder.gep(array.data, [builder.mul(index, index.type(TILE * TILE))])

        def at(pointer: Any, index: Any, step: int, offset: int = 0) -> Any:
            moved = builder.gep(pointer, [builder.mul(index, index.type(step))])
            return builder.gep(moved, [word(offset)])

        def row(pointer: Any, index: Any, offset: int = 0) -> Any:
            return builder.bitcast(at(pointer, index, TILE, offset * TILE), lanes.as_pointer())

        def call(name: str, result: Any, *values: Any) -> Any:
            kind = ir.FunctionType(result, [value.type for value in values])
            return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)

        def broadcast(value: Any) -> Any:
            first = builder.insert_element(lanes(ir.Undefined), value, word(0))
            return builder.shuffle_vector(first, first, ir.VectorType(word, TILE)(None))

        out, left, right = (tile(position, args[position + 1]) for position in (0, 2, 4))
        upcoming = [tile(6, index) for index in cgutils.unpack_tuple(builder, args[7])]
        sums = [cgutils.alloca_once(builder, lanes) for _ in range(_ROWS_AT_ONCE)]
        with cgutils.for_range(builder, word(TILE // _ROWS_AT_ONCE)) as block:
            top = builder.mul(block.index, word(_ROWS_AT_ONCE))
            for r, total in enumerate(sums):
                start = builder.load(row(out, top, r), align=4) if accumulate else lanes(None)
                builder.store(start, total)
            with cgutils.for_range(builder, word(TILE)) as inner:
                for pointer in upcoming:
                    line = at(at(pointer, top, TILE), inner.index, _ROWS_AT_ONCE)
                    call("llvm.prefetch.p0", ir.VoidType(), line, word(0), word(3), word(1))
                vector = builder.load(row(right, inner.index), align=4)
                for r, total in enumerate(sums):
                    element = at(at(left, top, row_step), inner.index, inner_step, r * row_step)
                    terms = broadcast(builder.load(element)), vector, builder.load(total)
                    builder.store(call(f"llvm.fmuladd.v{TILE}f32", lanes, *terms), total)
            for r, total in enumerate(sums):
                builder.store(builder.load(total), row(out, top, r), align=4)

    @intrinsic
    def product(
        _: Any, out: Any, i: Any, left: Any, j: Any, right: Any, k: Any, tiles: Any, upcoming: Any
    ) -> Any:
        return numba.void(out, i, left, j, right, k, tiles, upcoming), generate

    return product


set_product = _tile_product(transpose=False, accumulate=False)
add_product = _tile_product(transpose=False, accumulate=True)
add_transposed_product = _tile_product(transpose=True, accumulate=True)


@inlined
def transpose(out: np.ndarray, tile: np.ndarray) -> None:
    for row in range(TILE):
        for column in range(TILE):
            out[row * TILE + column] = tile[column * TILE + row]


@inlined
def adam_update(
    state: np.ndarray,
    index: int,
    gradient: np.ndarray,
    size: np.float32,
    epsilon: np.float32,
    shrink: np.float32,
) -> None:
    """Update block `index` of `state`, whose thirds are weights, first and second moments."""
    third = len(state) // 3
    weights, firsts, seconds = state[index], state[third + index], state[2 * third + index]
    for i in range(len(gradient)):
        first = firsts[i] + (gradient[i] - firsts[i]) * _FIRST_DECAY
        second = seconds[i] + (gradient[i] * gradient[i] - seconds[i]) * _SECOND_DECAY
        weight = weights[i] * shrink - first * size / (np.sqrt(second) + epsilon)
        # What belongs to an unused weight decays into denormals, which are very slow.
        firsts[i] = ZERO if abs(first) < _TINY else first
        seconds[i] = ZERO if second < _TINY else second
        weights[i] = ZERO if abs(weight) < _TINY else weight
