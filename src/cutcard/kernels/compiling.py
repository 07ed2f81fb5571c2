"""From the kernels' Python, through Numba and LLVM, to an object file for either build.

Neither build fuses a multiply with an add, as WebAssembly cannot, and the two must agree.
"""

import re
from functools import cache
from typing import Any

import numba
from llvmlite import binding as llvm
from numba import types
from numba.extending import register_jitable

from cutcard.kernels import intrinsics  # noqa: F401
from cutcard.kernels.arguments import ArrayType, TupleType, Type
from cutcard.kernels.kernel import HELPERS, KERNELS, Kernel

_OPTIONS: dict[str, Any] = {
    "error_model": "numpy", "_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True,
}  # fmt: skip


def webassembly_machine() -> Any:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    return target.create_target_machine(
        features="+simd128,+bulk-memory", opt=3, codemodel="default"
    )


def object_file(machine: Any) -> bytes:
    """For WebAssembly it has no data and calls nothing outside itself, and so needs no linker."""
    module, *others = map(llvm.parse_assembly, _assemblies())
    for part in (module, *others):
        part.triple, part.data_layout = machine.triple, str(machine.target_data)
    for part in others:
        module.link_in(part)
    exported = {each.name for each in KERNELS}
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name not in exported:
            value.linkage = "internal"
    for helper in (helper for helper, is_inlined in HELPERS.items() if not is_inlined):
        for function in module.functions:
            if f"{len(helper.__name__)}{helper.__name__}B" in function.name:  # as Numba mangles it
                function.add_function_attribute("noinline")
    options = llvm.create_pipeline_tuning_options(speed_level=3)
    options.loop_vectorization = options.slp_vectorization = True
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    code: bytes = machine.emit_object(module)
    return code


@cache
def _assemblies() -> list[str]:
    for helper, is_inlined in HELPERS.items():
        register_jitable(forceinline=is_inlined, **_OPTIONS)(helper)
    return [text for kernel in KERNELS for text in _with_its_entry(kernel)]


def _with_its_entry(kernel: Kernel[...]) -> tuple[str, str]:
    signature = tuple(_numba_type(each.type) for each in kernel.parameters)
    compiled: Any = numba.njit(signature, **_OPTIONS)(kernel.function)
    text = re.sub(r"\b(optnone|noinline)\b", "nounwind", compiled.inspect_llvm(signature))
    name = compiled.overloads[signature].fndesc.mangled_name
    kinds = [str(each.type) for each in llvm.parse_assembly(text).get_function(name).arguments]
    return text, _entry(kernel.name, name, kinds[2:])


def _entry(name: str, inner: str, kinds: list[str]) -> str:
    """A function that calls the kernel with the arguments at an address. The two that Numba puts
    first are for a result and an exception."""
    loads = "".join(
        f"%at{n} = getelementptr i64, ptr %slots, i32 {n}\n%a{n} = load {kind}, ptr %at{n}\n"
        for n, kind in enumerate(kinds)
    )
    passed = ", ".join(f"{kind} %a{n}" for n, kind in enumerate(kinds))
    return f"""declare i32 @"{inner}"(ptr, ptr, {", ".join(kinds)})
        define void @{name}(ptr %slots) "wasm-export-name"="{name}" {{
        %result = alloca ptr
        %exception = alloca ptr
        {loads}
        call i32 @"{inner}"(ptr %result, ptr %exception, {passed})
        ret void
        }}"""


def _numba_type(kind: Type) -> Any:
    if isinstance(kind, TupleType):
        return types.BaseTuple.from_types([*map(_numba_type, kind.fields)], kind.cls)
    if isinstance(kind, ArrayType):
        return types.Array(numba.from_dtype(kind.dtype), kind.axes, "C")
    return types.boolean if kind is bool else types.int64
