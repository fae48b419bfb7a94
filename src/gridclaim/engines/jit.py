"""How kernels are compiled and where their machine code is cached.

No kernel allocates: callers pass in every array. That lets Numba drop reference counting, which would
otherwise dominate small functions, and it puts the memory cap in one place.
"""

import hashlib
import inspect
import logging
import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba import types

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SHARED_SOURCES = ("jit.py", "kernel_cache.py", "simd.py")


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
    folders = _cache_folders(Path(inspect.getfile(function)).parent)
    fall_back = partial(_use_public_cache, compiled, folders)
    try:
        from gridclaim.engines.kernel_cache import KernelCache

        KernelCache(compiled, folders, _warn_once, fall_back).install()
    except Exception as error:  # It rests on Numba's private parts, which can change in any way.
        fall_back(error)
    return cast(Function, compiled)


def _use_public_cache(compiled: Any, folders: tuple[Path, ...], reason: Exception) -> None:
    _warn_once(
        f"The solvers' own cache does not work with Numba {numba.__version__} ({reason!r}). "
        "Numba's cache is used instead, which starts more slowly and does not notice damage."
    )
    # Numba reads this as the cache is made. Other users of Numba in this process keep their own folder.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folders[0])
    try:
        compiled.enable_caching()
    except RuntimeError as error:
        _warn_once(f"Numba cannot cache the solvers, so every start compiles them: {error}")
    finally:
        numba.config.CACHE_DIR = usual


@cache
def _warn_once(message: str) -> None:
    logging.getLogger("gridclaim").warning(message)


@cache
def _cache_folders(package: Path) -> tuple[Path, ...]:
    """The user's cache, and one beside the sources in case that cannot be written."""
    # A kernel's machine code includes helpers from other files. A folder named after all the sources that it
    # can use is never stale, wherever they are installed.
    digest = hashlib.sha256()
    for source in [*sorted(package.glob("*.py")), *map(Path(__file__).with_name, _SHARED_SOURCES)]:
        digest.update(source.read_bytes())
    name = f"kernels-{package.name}-{digest.hexdigest()[:16]}"
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("gridclaim", appauthor=False)
    return Path(root, name), package / "__pycache__" / name


def _with_wide_arguments(compiled: Any) -> Any:
    """Pass every integer as 64 bits. Numba would compile the helper again for each width and each literal."""
    template_for = compiled.get_call_template

    def widened(kind: Any) -> Any:
        return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)

    compiled.get_call_template = lambda kinds, keywords: template_for(tuple(map(widened, kinds)), keywords)
    return compiled
