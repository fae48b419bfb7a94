"""Each start is a process of its own, with a tiny kernel that uses a helper from another file."""

import os
import subprocess
import sys
from typing import NamedTuple

import pytest

HELPER = """
from gridclaim.engines.jit import helper

@helper
def weight():
    return {weight}
"""
KERNEL = """
from gridclaim.engines.jit import kernel
from tiny_helper import weight

@kernel
def weigh(number):
    return number * weight()
"""
REPORT = """
import logging, sys
logging.basicConfig(format="%(name)s: %(message)s")
from tiny_kernel import weigh
print(weigh(7), weigh(0.5), len(weigh.stats.cache_misses), "numba.np.linalg" in sys.modules)
"""
# Each leaves Numba working, as a release that changed its private parts would.
CHANGED_NUMBAS = {
    "a class has moved": "from numba.core import caching, ccallback; del caching.NullCache",
    "a method is renamed": """
from numba.core import caching
from numba.core.compiler import CompileResult
CompileResult._restore = CompileResult._rebuild
del CompileResult._rebuild
caching.CompileResultCacheImpl.rebuild = lambda _, context, data: CompileResult._restore(context, *data)
""",
    "a hook is renamed": """
import inspect, textwrap
from numba.core import caching, dispatcher
for kind in (caching._Cache, caching.NullCache, caching.Cache):
    kind.store = kind.save_overload
    del kind.save_overload
source = textwrap.dedent(inspect.getsource(dispatcher.Dispatcher.compile))
exec(source.replace("save_overload", "store"), vars(dispatcher), scope := {})
dispatcher.Dispatcher.compile = scope["compile"]
""",
    "saving has another parameter": """
from numba.core import caching
from numba.core.compiler import CompileResult
reduce = CompileResult._reduce
CompileResult._reduce = lambda result, version: reduce(result)
caching.CompileResultCacheImpl.reduce = lambda _, result: reduce(result)
""",
}
LOADING_HAS_ANOTHER_PARAMETER = """
from numba.core import caching
from numba.core.compiler import CompileResult
rebuild = CompileResult._rebuild
CompileResult._rebuild = lambda *arguments, version: rebuild(*arguments)
caching.CompileResultCacheImpl.rebuild = lambda _, context, data: rebuild(context, *data)
"""


class Start(NamedTuple):
    answers: str
    compiled: int
    set_up_the_compiler: bool
    log: list[str]


WARM = Start("21 1.5", 0, False, [])


@pytest.fixture
def start(tmp_path):
    (tmp_path / "tiny_helper.py").write_text(HELPER.format(weight=3))
    (tmp_path / "tiny_kernel.py").write_text(KERNEL)

    def run(first=""):
        done = subprocess.run(
            [sys.executable, "-B", "-c", first + REPORT],
            cwd=tmp_path,
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        answers, compiled, set_up = done.stdout.rsplit(maxsplit=2)
        return Start(answers, int(compiled), set_up == "True", done.stderr.splitlines())

    return run


def test_a_warm_start_needs_no_compiler_until_a_helper_changes(start, tmp_path):
    assert start() == Start("21 1.5", 2, True, [])
    assert start() == WARM
    (tmp_path / "tiny_helper.py").write_text(HELPER.format(weight=5))
    assert start() == Start("35 2.5", 2, True, [])


def zero_the_machine_code(file, _other):
    content = file.read_bytes()
    at = (len(content) - 4096) // 2
    assert at > 0
    file.write_bytes(content[:at] + bytes(4096) + content[at + 4096 :])


@pytest.mark.parametrize(
    "damage",
    [
        zero_the_machine_code,
        lambda file, _other: file.write_bytes(b""),
        lambda file, other: file.write_bytes(other.read_bytes()),
    ],
    ids=["zeroed", "emptied", "swapped"],
)
def test_a_damaged_kernel_is_noticed_and_compiled_again(start, tmp_path, damage):
    start()
    file, other = tmp_path.glob("cache/*/*.nbc")
    damage(file, other)
    warning = f"gridclaim: {file} is damaged, so that part of the solver is compiled again."
    assert start() == Start("21 1.5", 1, True, [warning])
    assert start() == WARM


def test_without_a_cache_folder_kernels_are_kept_beside_their_sources(start, tmp_path):
    (tmp_path / "cache").touch()  # A file in the way stops root too, as permissions would not.
    assert start().log == []
    assert start() == WARM


def test_with_nowhere_to_write_kernels_work_and_that_is_said_once(start, tmp_path):
    (tmp_path / "cache").touch()
    (tmp_path / "__pycache__").touch()
    answers, compiled, _, (warning,) = start()
    assert (answers, compiled) == ("21 1.5", 2)
    assert warning.startswith(f"gridclaim: The compiled solvers cannot be kept in {tmp_path / 'cache'}")


@pytest.mark.parametrize("change", CHANGED_NUMBAS)
def test_numbas_own_cache_takes_over_when_its_private_parts_change(start, change):
    start(CHANGED_NUMBAS[change])
    answers, compiled, _, (warning,) = start(CHANGED_NUMBAS[change])
    assert (answers, compiled) == ("21 1.5", 0)
    assert warning.startswith("gridclaim: The solvers' own cache does not work with Numba")


def test_numbas_own_cache_takes_over_when_a_sound_file_cannot_be_loaded(start):
    starts = [start(LOADING_HAS_ANOTHER_PARAMETER) for _ in range(3)]
    assert [(each.compiled, len(each.log)) for each in starts] == [(2, 0), (2, 1), (0, 1)]


def test_numbas_own_cache_is_not_stale_after_a_helper_changes(start, tmp_path):
    change = CHANGED_NUMBAS["a class has moved"]
    start(change)
    (tmp_path / "tiny_helper.py").write_text(HELPER.format(weight=5))
    assert start(change).answers == "35 2.5"
