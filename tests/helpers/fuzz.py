"""Coverage-guided fuzzing: `python tests/helpers/fuzz.py SECONDS [TARGET...]`, after `pip install atheris`.

Each target gets that long. An input that fails is saved in the present folder, as `crash-TARGET-...`.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

LONGEST_INPUT = 4096
PATIENCE_SECONDS = 20


def fuzz(name, seconds, folder):
    os.environ["GRIDCLAIM_HOME"] = folder
    corpus = Path(folder, "corpus")
    corpus.mkdir()
    with atheris.instrument_imports(include=["gridclaim"]):
        from fuzz_targets import TARGETS

    for number, sample in enumerate(TARGETS[name].samples):
        (corpus / str(number)).write_bytes(sample)
    limits = f"-max_total_time={seconds}", f"-max_len={LONGEST_INPUT}", f"-timeout={PATIENCE_SECONDS}"
    atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix=crash-{name}-", *limits], TARGETS[name])
    atheris.Fuzz()


def main(seconds, *names):
    """libFuzzer ends the process when it is done, so each target has its own."""
    from fuzz_targets import TARGETS

    failed = False
    for name in names or TARGETS:
        with tempfile.TemporaryDirectory() as folder:
            command = [sys.executable, __file__, "--one", name, seconds, folder]
            result = subprocess.run(
                command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
            )
        print(
            f"{name}:",
            *result.stdout.splitlines()[-25 if result.returncode else -1 :],
            sep="\n  ",
            flush=True,
        )
        failed |= bool(result.returncode)
    return int(failed)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        fuzz(*sys.argv[2:])
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
