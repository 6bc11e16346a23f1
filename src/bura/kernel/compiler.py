"""Compiling: the one place that knows Numba."""

from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, cast

import numba
import numba.core.caching
import numba.extending

from bura.kernel import bits
from bura.kernel.compilable import Function, listen

# Numba is typed in part, and differently in each release.
_numba: Any = numba
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
# The files that compiled code takes constants from.
_CONSTANTS = ("kernel/*.py", "rules/*.py")
_CALLED_ONLY = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
_CACHE_FAILURES = (OSError, EOFError, UnpicklingError)


class _Cache(_numba.core.caching.FunctionCache):  # type: ignore[misc]
    """Numba's own fails the call on a full disk, and for good on a file that was cut short."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except _CACHE_FAILURES:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, code: Any) -> None:
        with suppress(*_CACHE_FAILURES):
            super().save_overload(signature, code)


def compiled(function: Function) -> Function:
    """Compile at the first call, and keep the code on disk. It runs without the GIL.

    It may not allocate: without that, Numba counts no references to the arrays passed around.
    """
    # Numba looks only at the function's own file to see whether its cache is stale. It names
    # the cache after the function, so we put a digest of what it may call into the name.
    function.__qualname__ += "_" + _digest(Path(__file__).parents[1])
    dispatcher = _numba.njit(nogil=True, **_OPTIONS)(function)
    with suppress(RuntimeError):  # nowhere to write: compile in each process instead
        dispatcher._cache = _Cache(function)
    return cast(Function, dispatcher)


@cache
def _digest(package: Path) -> str:
    """Of every file that marks a function as compilable, and those with their constants."""
    constants = {path for pattern in _CONSTANTS for path in package.glob(pattern)}
    sources = {path: path.read_bytes() for path in sorted(package.rglob("*.py"))}
    used = (text for path, text in sources.items() if path in constants or b"kernel.compil" in text)
    return sha256(b"".join(used)).hexdigest()[:8]


def _register(function: Any, is_inlined: bool) -> None:
    _numba.extending.register_jitable(forceinline=is_inlined, **_OPTIONS, **_CALLED_ONLY)(function)


def _emit_count(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.ctpop(arguments[0])


def _emit_lowest_index(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return builder.cttz(arguments[0], context.get_constant(_numba.boolean, False))


def _use_instruction(function: Any, emit: Any) -> None:
    """Have compiled code use one machine instruction for a function of one integer."""
    signature = _numba.int64(_numba.int64)
    instruction = _numba.extending.intrinsic(lambda context, cards: (signature, emit))
    _numba.extending.overload(function)(lambda cards: lambda cards: instruction(cards))


_use_instruction(bits.count, _emit_count)
_use_instruction(bits.lowest_index, _emit_lowest_index)
listen(_register)
