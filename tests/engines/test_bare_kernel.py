"""Each start is a process of its own, with a tiny kernel."""

import os
import subprocess
import sys

import pytest

from gridclaim.engines import bare_kernel

pytestmark = pytest.mark.skipif(not bare_kernel._CAN_LINK, reason="here kernels always load through Numba")

KERNEL = """
from gridclaim.engines.jit import kernel

@kernel
def weigh(numbers):
    if not len(numbers):
        raise ValueError("nothing to weigh")
    return numbers[0] * {weight}, len(numbers)
"""
REPORT = """
import sys, numpy as np
from gridclaim.engines.bare_kernel import BareKernel
weigh = BareKernel("tiny_kernel", "weigh")
print(*weigh(np.array([7, 8])), "with Numba" if "numba" in sys.modules else "bare")
"""


@pytest.fixture
def start(tmp_path):
    (tmp_path / "tiny_kernel.py").write_text(KERNEL.format(weight=3))

    def run(first="", then="", **settings):
        done = subprocess.run(
            [sys.executable, "-B", "-c", first + REPORT + then],
            cwd=tmp_path,
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), **settings},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return (done.stdout + done.stderr).splitlines()

    return run


def test_a_warm_start_needs_no_numba_until_a_source_or_a_setting_changes(start, tmp_path):
    assert [start(), start()] == [["21 2 with Numba"], ["21 2 bare"]]
    assert start(NUMBA_CPU_NAME="generic") == ["21 2 with Numba"]
    (tmp_path / "tiny_kernel.py").write_text(KERNEL.format(weight=5))
    assert start() == ["35 2 with Numba"]


def test_a_damaged_file_is_noticed_and_made_again(start, tmp_path):
    start()
    (file,) = tmp_path.glob("cache/*/*.bare")
    file.write_bytes(file.read_bytes()[:-100])
    answer, warning = start()
    assert (answer, warning.startswith(f"{file} is damaged")) == ("21 2 with Numba", True)
    assert start() == ["21 2 bare"]


def test_a_kernel_can_raise_and_numba_can_follow_it(start):
    start()
    then = """
try:
    weigh(np.array([], int))
except ValueError as error:
    print(error)
import numba
print(numba.njit(lambda: np.ones(4).sum())(), *weigh(np.array([1])))
"""
    assert start(then=then) == ["21 2 bare", "nothing to weigh", "4.0 3 1"]


def test_a_missing_symbol_sends_the_kernel_through_numba(start):
    start()
    first = "from gridclaim.engines import bare_kernel; bare_kernel._numba_helpers = dict"
    assert start(first) == ["21 2 with Numba"]


def test_it_works_when_numbas_own_cache_has_taken_over(start):
    change = "from numba.core import caching, ccallback; del caching.NullCache"
    for answer, warning in (start(change), start(change)):
        assert answer == "21 2 with Numba"
        assert warning.startswith("The solvers' own cache does not work")
