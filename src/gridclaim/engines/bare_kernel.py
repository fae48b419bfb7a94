"""Kernels that start without importing Numba, which takes as long as solving hundreds of boards.

Numba compiles a kernel into an object file, with an entry that takes Python's objects. A later start gives
that file straight to LLVM. Wherever this cannot be done, the kernel is imported and called in the usual way.
"""

import ctypes
import hashlib
import importlib
import importlib.machinery
import importlib.util
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import llvmlite.binding as llvm

from gridclaim.engines.kernel_files import cache_folders, read_checked, write_checked

# Linking differs between systems and processors, and has been tried on these alone.
_CAN_LINK = sys.platform == "linux" and os.uname().machine == "x86_64"
# C's `PyObject *entry(PyObject *self, PyObject *arguments, PyObject *keywords)`. It releases the GIL itself.
_ENTRY = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.py_object, ctypes.c_void_p)


class _ObjectFile(NamedTuple):
    """Machine code, the names of two things in it, and the names of all that it needs from outside."""

    code: bytes
    entry: str
    environment: str
    needs: tuple[str, ...]


class BareKernel:
    """Stands for a module's `@kernel`. Every call must pass the same types, as nothing checks them."""

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name
        self._call: Callable[..., Any] | None = None
        self._loading = threading.Lock()

    def __call__(self, *arguments: object) -> Any:
        return (self._call or self._load(arguments))(*arguments)

    def _load(self, arguments: tuple[object, ...]) -> Callable[..., Any]:
        with self._loading:
            self._call = self._call or self._from_file() or self._from_numba(arguments)
            return self._call

    def _from_file(self) -> Callable[..., Any] | None:
        with suppress(Exception):  # It rests on Numba's private parts, and only saves time.
            if _CAN_LINK and (content := read_checked(*self._place())):
                return _linked(pickle.loads(content))
        return None

    def _from_numba(self, arguments: tuple[object, ...]) -> Callable[..., Any]:
        import numba

        kernel = getattr(importlib.import_module(self._module), self._name)
        entry: Callable[..., Any] = kernel.compile(tuple(map(numba.typeof, arguments)))
        with suppress(Exception):  # Such as when Numba's own cache has taken over, with a warning.
            if _CAN_LINK:
                write_checked(*self._place(), pickle.dumps(_object_file(kernel)))
        return entry

    def _place(self) -> tuple[tuple[Path, ...], str]:
        file_name = f"{self._module.rpartition('.')[2]}.{self._name}-{_toolchain()}.bare"
        return cache_folders(_source_folder(self._module)), file_name


def _object_file(kernel: Any) -> _ObjectFile:
    (compiled,) = kernel.overloads.values()
    if compiled.environment.consts:
        raise ValueError("the kernel needs Python objects from Numba")
    module = compiled.library._get_module_for_linking()
    needs = (each.name for each in (*module.functions, *module.global_variables) if each.is_declaration)
    return _ObjectFile(
        kernel._cache.object_code,
        compiled.fndesc.llvm_cpython_wrapper_name,
        compiled.fndesc.env_name,
        tuple(name for name in needs if not name.startswith("llvm.")),
    )


def _linked(file: _ObjectFile) -> Callable[..., Any]:
    # LLVM would end the process over a missing symbol, so each is found here first.
    for name in file.needs:
        helper = _numba_helpers().get(name)
        llvm.add_symbol(name, helper or ctypes.addressof(ctypes.c_char.in_dll(ctypes.pythonapi, name)))
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_default_triple().create_target_machine()
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine)
    engine.add_object_file(llvm.ObjectFileRef.from_data(file.code))
    engine.finalize_object()
    environment = engine.get_global_value_address(file.environment)
    address = engine.get_function_address(file.entry)
    if not (environment and address):
        raise LookupError(file.entry)
    # The entry insists on an environment, but reads it only for the constants that these kernels lack.
    ctypes.c_void_p.from_address(environment).value = id(None)
    entry: Any = _ENTRY(address)
    entry.engine = engine  # It owns the code.
    return lambda *arguments: entry(None, arguments, None)


@cache
def _numba_helpers() -> dict[str, int]:
    """The addresses of Numba's C functions, from an extension that needs nothing else of Numba."""
    # Under a name of ours, so that it is not in the way if Numba is imported after all.
    spec = importlib.machinery.PathFinder.find_spec(f"{__name__}._helperlib", [str(_source_folder("numba"))])
    assert spec
    helpers = importlib.util.module_from_spec(spec)
    return {f"numba_{name}": address for name, address in helpers.c_helpers.items()}


@cache
def _toolchain() -> str:
    """A digest of all that decides the machine code, besides our sources."""
    settings = {name: value for name, value in os.environ.items() if name.startswith("NUMBA_")}
    settings.pop("NUMBA_CACHE_DIR", None)
    numba = (_source_folder("numba") / "_version.py").read_bytes()
    processor = llvm.get_process_triple(), llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    python = sys.implementation.cache_tag, getattr(sys, "abiflags", "")
    key = repr((numba, sorted(settings.items()), llvmlite.__version__, processor, python))
    return hashlib.sha256(key.encode()).hexdigest()[:16]


def _source_folder(module: str) -> Path:
    spec = importlib.util.find_spec(module)
    assert spec
    assert spec.origin
    return Path(spec.origin).parent
