"""Compiles the kernels for this machine. With --portable, it first makes the portable build."""

import os
import sys

from filelock import FileLock

import cutcard.analysis.kernel
import cutcard.simulation.kernel
import cutcard.simulation.trip_kernel  # noqa: F401
from cutcard.kernels import native
from cutcard.kernels.fingerprint import fingerprint
from cutcard.kernels.portable import MODULE_PATH, module_bytes

# Numba must leave its code untuned, for LLVM to optimise once the target is known.
UNTUNED = {"OPT": "0", "CPU_NAME": "generic", "CPU_FEATURES": "", "LOOP_VECTORIZE": "0"}
PLAIN = {"DISABLE_JIT": "0", "BOUNDSCHECK": "0", "DEBUGINFO": "0"}  # whatever the user has set


def main() -> None:
    os.environ.update({f"NUMBA_{name}": value for name, value in (UNTUNED | PLAIN).items()})
    if hasattr(os, "nice"):
        os.nice(10)  # play goes on meanwhile
    if "--portable" in sys.argv:
        from cutcard.kernels.compiling import object_file, webassembly_machine

        MODULE_PATH.write_bytes(object_file(webassembly_machine()) + fingerprint())
    if not module_bytes().endswith(fingerprint()):
        sys.exit("The kernels have been edited. Run scripts/build-kernels.")
    native.folder().mkdir(parents=True, exist_ok=True)
    with FileLock(native.folder() / "compiling.lock"):
        if not native.load_native():
            from cutcard.kernels.compiling import object_file

            native.native_path().write_bytes(native.with_hash(object_file(native.this_machine())))


if __name__ == "__main__":
    main()
