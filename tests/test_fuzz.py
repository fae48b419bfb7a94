"""The targets of tests/helpers/fuzz.py, on seeded damage to their samples."""

import json
import re
from contextlib import suppress

import pytest
from fuzz_targets import TARGETS
from hypothesis import given, settings
from hypothesis import strategies as st

from gridclaim import GridclaimError

AWKWARD = [
    "",
    "0",
    "-1",
    "65",
    "9" * 5000,
    "1e999",
    "nan",
    "²",
    "\u0663",
    "ß",
    "İ",
    "\0",
    "\x1b",
    "\n",
    "\ud800",
]
scraps = st.sampled_from([*AWKWARD, *",;:#\"'(){}[]x ×\t"]).map(
    lambda text: text.encode(errors="surrogatepass")
)
scalars = st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from([*AWKWARD, 10**400])
values = scalars | st.lists(scalars, max_size=2) | st.dictionaries(st.text(max_size=2), scalars, max_size=1)


@st.composite
def damaged(draw, samples):
    """A sample with a few words or marks replaced, repeated or lost."""
    tokens = re.findall(rb"\w+|\W", draw(st.sampled_from(samples)))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(tokens) - 1))
        tokens[at] = draw(scraps | st.binary(max_size=3) | st.sampled_from(tokens))
    return b"".join(tokens)


def slots(value):
    """Each container in the JSON, with each of its keys."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [slot for key in keys for slot in [(value, key), *slots(value[key])]]


@st.composite
def retyped(draw, samples):
    """Valid JSON with one wrong value, which gets past the parser to the code behind it."""
    document = json.loads(draw(st.sampled_from(samples)))
    container, key = draw(st.sampled_from(slots(document)))
    container[key] = draw(values)
    return json.dumps(document).encode()


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_accepts_one_of_its_samples(name):
    for sample in TARGETS[name].samples:
        with suppress(GridclaimError):
            TARGETS[name].parse(sample)
            return
    pytest.fail("fuzzing would only try its first check")


@pytest.mark.parametrize("name", TARGETS)
@settings(max_examples=120)
@given(data=st.data())
def test_only_our_own_errors_come_out(name, data):
    samples = TARGETS[name].samples
    inputs = damaged(samples)
    if documents := [sample for sample in samples if sample.startswith(b"{") and b"}\n{" not in sample]:
        inputs |= retyped(documents)
    TARGETS[name](data.draw(inputs))
