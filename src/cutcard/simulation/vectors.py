"""Two operations on a row of sixteen 16-bit numbers, each a few vector instructions.

Numba unrolls so short a loop and then leaves it scalar, so they are written in LLVM's own terms.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from cutcard.simulation.card_kinds import ROW

_SHORT, _INT = ir.IntType(16), ir.IntType(32)
_SHORTS, _INTS = ir.VectorType(_SHORT, ROW), ir.VectorType(_INT, ROW)
_intrinsic: Callable[[Any], Callable[..., Any]] = intrinsic  # which supplies the first argument


def _address(context: Any, builder: Any, kind: Any, row: Any) -> Any:
    return builder.bitcast(
        context.make_array(kind)(context, builder, row).data, _SHORTS.as_pointer()
    )


def _shuffled(builder: Any, vector: Any, places: list[int]) -> Any:
    order = ir.Constant(ir.VectorType(_INT, len(places)), places)
    return builder.shuffle_vector(vector, vector, order)


@_intrinsic
def dot(typing: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, rows: Any) -> Any:
        wide = (
            builder.sext(builder.load(_address(context, builder, kind, row), align=2), _INTS)
            for kind, row in zip(signature.args, rows, strict=True)
        )
        name = f"llvm.vector.reduce.add.v{ROW}i32"
        add_up = builder.module.globals.get(name) or ir.Function(
            builder.module, ir.FunctionType(_INT, [_INTS]), name
        )
        return builder.call(add_up, [builder.mul(*wide)])

    return types.int32(first, second), generate


@_intrinsic
def take_one(typing: Any, row: Any, place: Any) -> Any:
    """`row[place] -= 1`, written whole: loading a row just after storing part of it would stall."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        address = _address(context, builder, signature.args[0], arguments[0])
        first = builder.insert_element(_SHORTS(ir.Undefined), arguments[1], _INT(0))
        is_it = builder.icmp_unsigned(
            "==", _shuffled(builder, first, [0] * ROW), _SHORTS(list(range(ROW)))
        )
        fewer = builder.add(builder.load(address, align=2), builder.sext(is_it, _SHORTS))
        builder.store(fewer, address, align=2)

    return types.void(row, types.uint16), generate
