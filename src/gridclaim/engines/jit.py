"""How kernels are compiled and where their machine code is cached.

No kernel allocates: callers pass in every array. That lets Numba drop reference counting, which would
otherwise dominate small functions, and it puts the memory cap in one place.
"""

import inspect
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba import types

from gridclaim.engines.kernel_files import cache_folders, warn_once

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def helper(function: Function) -> Function:
    """Compile a function that only kernels call."""
    return cast(Function, _with_wide_arguments(numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function)))


def inlined(function: Function) -> Function:
    """Compile a helper into each caller, which saves copying its tuples of arrays in a hot loop."""
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function)
    return cast(Function, _with_wide_arguments(compiled))


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL, and is cached on disk where possible."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    folders = cache_folders(Path(inspect.getfile(function)).parent)
    fall_back = partial(_use_public_cache, compiled, folders)
    try:
        from gridclaim.engines.kernel_cache import KernelCache

        KernelCache(compiled, folders, fall_back).install()
    except Exception as error:  # It rests on Numba's private parts, which can change in any way.
        fall_back(error)
    return cast(Function, compiled)


def _use_public_cache(compiled: Any, folders: tuple[Path, ...], reason: Exception) -> None:
    warn_once(
        f"The solvers' own cache does not work with Numba {numba.__version__} ({reason!r}). "
        "Numba's cache is used instead, which starts more slowly and does not notice damage."
    )
    # Numba reads this as the cache is made. Other users of Numba in this process keep their own folder.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folders[0])
    try:
        compiled.enable_caching()
    except RuntimeError as error:
        warn_once(f"Numba cannot cache the solvers, so every start compiles them: {error}")
    finally:
        numba.config.CACHE_DIR = usual


def _with_wide_arguments(compiled: Any) -> Any:
    """Pass every integer as 64 bits. Numba would compile the helper again for each width and each literal."""
    template_for = compiled.get_call_template

    def widened(kind: Any) -> Any:
        return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)

    compiled.get_call_template = lambda kinds, keywords: template_for(tuple(map(widened, kinds)), keywords)
    return compiled
