"""How kernels are compiled and where their machine code is cached.

No kernel allocates: callers pass in every array. That lets Numba drop reference counting, which would
otherwise dominate small functions, and it puts the memory cap in one place.
"""

import contextlib
import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba import types
from numba.core.caching import (
    CompileResultCacheImpl,
    FunctionCache,
    InTreeCacheLocator,
    UserProvidedCacheLocator,
)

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
    with contextlib.suppress(RuntimeError):  # No folder is writable, so every start compiles.
        compiled._cache = _KernelCache(function)
    return cast(Function, compiled)


class _KernelLocator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Finds a kernel's cache by the content of its sources, wherever they are installed."""

    def __init__(self, function: Any, file: str) -> None:
        super().__init__(function, file)
        self._cache_path = str(_cache_folder(Path(file).parent))

    def get_source_stamp(self) -> None:
        """The folder's name is the stamp."""

    @classmethod
    def from_function(cls, function: Any, file: str) -> Any:
        locator = cls(function, file)
        try:
            locator.ensure_cache_path()
        except OSError:
            return None
        return locator


class _KernelFiles(CompileResultCacheImpl):  # type: ignore[misc]
    _locator_classes = (_KernelLocator, InTreeCacheLocator)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that it starts fast and that a damaged or full one only costs a compilation."""

    _impl_class = _KernelFiles

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Numba would first import its whole compiler, which takes longer than most searches. Code that
        # never allocates runs without it.
        try:
            return self._load_overload(signature, context)
        except Exception:  # Unpickling a damaged file can raise anything.
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(signature, compiled)


@cache
def _cache_folder(package: Path) -> Path:
    # Numba notices a change only in a kernel's own file, and would run stale code after a change to a
    # helper in another. A folder named after all the sources that a kernel can use closes that gap.
    digest = hashlib.sha256()
    for source in [*sorted(package.glob("*.py")), Path(__file__), Path(__file__).with_name("simd.py")]:
        digest.update(source.read_bytes())
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_dir("gridclaim", appauthor=False)
    return Path(root, f"kernels-{package.name}-{digest.hexdigest()[:16]}")


def _with_wide_arguments(compiled: Any) -> Any:
    """Pass every integer as 64 bits. Numba would compile the helper again for each width and each literal."""
    template_for = compiled.get_call_template

    def widened(kind: Any) -> Any:
        return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)

    compiled.get_call_template = lambda kinds, keywords: template_for(tuple(map(widened, kinds)), keywords)
    return compiled
