"""The shipped weights, held to the accuracy that they have reached on real photos."""

import shlex
import subprocess
import sys

import pytest

from tests.support import COMMAND

# A photo or so is left to spare, as processors and JPEG decoders round differently.
BOUNDS = {
    "photos": "--min cards=0.9965 tables=0.97 clean=0.88 decided=0.96 "
    "--max phantoms=0 silent=0 wrong_verdicts=0",
    "game": "--min tables=1 decided=1 clean=0.96",
}


@pytest.mark.parametrize("folder", BOUNDS)
def test_real_photos(shared, folder):
    score = [sys.executable, shared / "bench/score.py", shared / "bench" / folder / "labels.json"]
    options = [
        "-v",
        "--command",
        shlex.join([*COMMAND, "solve", "--json"]),
        *BOUNDS[folder].split(),
    ]
    done = subprocess.run([*score, *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
