"""Kernels' machine code on disk, behind a checksum. This is built on Numba's private classes.

Numba's public cache runs whatever it finds, so a damaged file crashes the process. It also sets up its whole
compiler first, which takes longer than most searches, and which code that never allocates does not need.
"""

import hashlib
import os
import pickle
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_CHECKSUM_BYTES = hashlib.sha256().digest_size
# In place of machine code, this sends later starts to the cache that took over.
_NOT_SAVED = b""
_TOOLS = (numba.__version__, llvmlite.__version__, sys.implementation.cache_tag, getattr(sys, "abiflags", ""))


class KernelCache(NullCache):  # type: ignore[misc]
    """A file for each signature of one kernel, in the first of the folders that can be written.

    Where Numba does not behave as expected, `fall_back` gives the kernel another cache, which takes over.
    """

    def __init__(
        self,
        kernel: Any,
        folders: Sequence[Path],
        warn: Callable[[str], None],
        fall_back: Callable[[Exception], None],
    ) -> None:
        self._kernel, self._folders, self._warn, self._fall_back = kernel, folders, warn, fall_back

    def install(self) -> None:
        """Raises AttributeError if Numba has renamed what this cache needs or overrides."""
        usual = self._kernel._cache
        _ = usual.load_overload, usual.save_overload, self._kernel.targetctx, CompileResult._rebuild
        self._kernel._cache = self

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            if (code := self._read(self._file_name(signature, context.codegen()))) is None:
                return None
            if code == _NOT_SAVED:
                raise RuntimeError("it could not save a kernel")
            return CompileResult._rebuild(context, *pickle.loads(code))
        except Exception as error:  # The file is as it was written, so the fault is in how Numba is called.
            return self._successor(error).load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            if compiled.library.has_dynamic_globals:
                raise ValueError("the machine code holds addresses in this process")
            code = dumps(compiled._reduce())
        except Exception as error:
            code = _NOT_SAVED
            with suppress(OSError):
                self._successor(error).save_overload(signature, compiled)
        self._write(self._file_name(signature, self._kernel.targetctx.codegen()), code)

    def _successor(self, error: Exception) -> Any:
        self._kernel._cache = NullCache()
        self._fall_back(error)
        return self._kernel._cache

    def _file_name(self, signature: Any, codegen: Any) -> str:
        function = self._kernel.py_func
        key = repr((_TOOLS, codegen.magic_tuple(), str(signature)))
        module = function.__module__.rpartition(".")[2]
        return f"{module}.{function.__name__}-{hashlib.sha256(key.encode()).hexdigest()[:16]}.nbc"

    def _read(self, name: str) -> bytes | None:
        for folder in self._folders:
            with suppress(OSError):
                content = (folder / name).read_bytes()
                checksum, code = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
                if checksum == _checksum(name, code):
                    return code
                self._warn(f"{folder / name} is damaged, so that part of the solver is compiled again.")
        return None

    def _write(self, name: str, code: bytes) -> None:
        reasons = []
        for folder in self._folders:
            try:
                _replace(folder / name, _checksum(name, code) + code)
            except OSError as error:
                reasons.append(error.strerror)
            else:
                return
        self._warn(
            f"The compiled solvers cannot be kept in {self._folders[0].parent} ({reasons[0]}), so every start "
            "compiles them. Set NUMBA_CACHE_DIR to a folder that can be written."
        )


def _checksum(name: str, code: bytes) -> bytes:
    """It covers the name, as sound code for another signature or processor would crash too."""
    return hashlib.sha256(name.encode() + code).digest()


def _replace(path: Path, content: bytes) -> None:
    """Other processes see the old file or the whole new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
