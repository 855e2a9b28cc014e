"""What holds for every template. `tenfold verify` runs the same checks on more seeds."""

import os
import subprocess
import sys

import pytest

from question_bank import draw, draw_batch
from question_bank.catalogue import entries
from question_bank.verify import verify

DIGESTS = """
import hashlib
from question_bank import draw
from question_bank.catalogue import entries
from question_bank.display.record import record
for name, entry in entries().items():
    shown = [record(draw(entry, seed), {}) for seed in (0, 1)]
    print(name, hashlib.sha256(repr(shown).encode()).hexdigest())
"""


@pytest.mark.parametrize("name", entries())
def test_is_sound(name):
    assert verify(name, seeds=4).problems == ()


def test_variants_do_not_depend_on_the_process():
    runs = [
        subprocess.run(
            [sys.executable, "-c", DIGESTS],
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            capture_output=True,
            check=True,
        ).stdout.splitlines()
        for hash_seed in ("1", "2")
    ]
    assert runs[0] == runs[1]
    assert len(runs[0]) == len(entries())


def test_variants_of_one_batch_do_not_collide():
    batch = draw_batch("bayes_choice", 10, 150)
    assert len({variant.fingerprint for variant in batch}) == 150
    assert batch[0].seed == 10
    assert batch[-1].seed > 159
    assert draw("bayes_choice", batch[-1].seed) == batch[-1]


def test_a_fixed_question_makes_a_batch_of_one():
    assert len(draw_batch("oral_bayes_error", 0, 3)) == 1
