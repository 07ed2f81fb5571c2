"""The functions of vectors.py, for Numba's compiler. Importing this teaches them to it."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from cutcard.kernels import vectors
from cutcard.kernels.vectors import ROW, WIDTH

_INT = ir.IntType(32)
_DOUBLES = ir.VectorType(ir.DoubleType(), WIDTH)
_SHORTS, _INTS = ir.VectorType(ir.IntType(16), ROW), ir.VectorType(_INT, ROW)
_OPERATIONS = {
    "fadd": (operator.add, operator.iadd),
    "fsub": (operator.sub, operator.isub),
    "fmul": (operator.mul, operator.imul),
}

Generate = Callable[[Any, Any, Any, Any], Any]  # from the context, builder, signature and values


class _VectorType(types.Type):
    pass


_VECTOR = _VectorType("vector")
register_model(_VectorType)(partial(models.PrimitiveModel, be_type=_DOUBLES))


def _defines(function: Callable[..., Any], result: Any, *kinds: Any) -> Callable[[Generate], Any]:
    typers = (lambda a: result, lambda a, b: result, lambda a, b, c: result)
    type_callable(function)(lambda _: typers[len(kinds) - 1])
    decorator: Callable[[Generate], Any] = lower_builtin(function, *kinds)
    return decorator


def _address(context: Any, builder: Any, signature: Any, values: Any, of: Any, at: int = 0) -> Any:
    data = context.make_array(signature.args[at])(context, builder, values[at]).data
    return builder.bitcast(data, of.as_pointer())


def _vector_address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    place = context.cast(builder, values[1], signature.args[1], types.int64)
    return builder.gep(_address(context, builder, signature, values, _DOUBLES), [place])


def _repeated(builder: Any, value: Any, kind: Any) -> Any:
    first = builder.insert_element(kind(ir.Undefined), value, _INT(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INT, kind.count)([0] * kind.count))


def _operate(name: str, context: Any, builder: Any, signature: Any, values: Any) -> Any:
    operands = (
        value if kind == _VECTOR else _repeated(builder, value, _DOUBLES)
        for kind, value in zip(signature.args, values, strict=True)
    )
    return getattr(builder, name)(*operands)


def _result_of_operation(a: Any, b: Any) -> Any:
    return _VECTOR if a == _VECTOR and b in (_VECTOR, types.float64) else None


for _name, _operators in _OPERATIONS.items():
    for _operator in _operators:
        type_callable(_operator)(lambda _: _result_of_operation)
        for _other in (_VectorType, types.float64):
            lower_builtin(_operator, _VectorType, _other)(partial(_operate, _name))


@_defines(vectors.vector_of, _VECTOR, types.float64)
def _vector_of(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _repeated(builder, values[0], _DOUBLES)


@_defines(vectors.load, _VECTOR, types.Array, types.Integer)
def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_vector_address(context, builder, signature, values), align=8, typ=_DOUBLES)


@_defines(vectors.store, types.none, types.Array, types.Integer, _VectorType)
def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[2], _vector_address(context, builder, signature, values), align=8)
    return context.get_dummy_value()


@_defines(vectors.dot, types.int32, types.Array, types.Array)
def _dot(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    rows = (_address(context, builder, signature, values, _SHORTS, at) for at in range(2))
    wide = (builder.sext(builder.load(row, align=2), _INTS) for row in rows)
    name = f"llvm.vector.reduce.add.v{ROW}i32"
    add_up = builder.module.globals.get(name) or ir.Function(
        builder.module, ir.FunctionType(_INT, [_INTS]), name
    )
    return builder.call(add_up, [builder.mul(*wide)])


@_defines(vectors.take_one, types.none, types.Array, types.Integer)
def _take_one(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address = _address(context, builder, signature, values, _SHORTS)
    place = _repeated(
        builder, context.cast(builder, values[1], signature.args[1], types.uint16), _SHORTS
    )
    is_it = builder.icmp_unsigned("==", place, _SHORTS(list(range(ROW))))
    fewer = builder.add(builder.load(address, align=2), builder.sext(is_it, _SHORTS))
    builder.store(fewer, address, align=2)
    return context.get_dummy_value()


@_defines(vectors.trailing_zeros, types.uint64, types.uint64)
def _trailing_zeros(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.cttz(values[0], ir.IntType(1)(1))
