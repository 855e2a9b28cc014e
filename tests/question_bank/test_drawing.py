import os
import subprocess
import sys

from question_bank import draw, draw_batch
from question_bank.catalogue import entries
from question_bank.display.record import record

SHOW_ALL = """
from question_bank import draw
from question_bank.catalogue import entries
from question_bank.display.record import record
for entry in entries().values():
    print(ascii([record(draw(entry, seed), {}) for seed in (0, 1)]))
"""


def test_variants_do_not_depend_on_the_process(drawn):
    """The other process orders its sets of strings otherwise, and has drawn nothing before."""
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    other = subprocess.check_output(
        [sys.executable, "-c", SHOW_ALL], env=os.environ | {"PYTHONHASHSEED": hash_seed}, text=True
    )
    ours = [ascii([record(drawn(name, seed), {}) for seed in (0, 1)]) for name in entries()]
    assert other.splitlines() == ours


def test_variants_of_one_batch_do_not_collide():
    batch = draw_batch("bayes_choice", 10, 150)
    assert len({variant.fingerprint for variant in batch}) == 150
    assert batch[0].seed == 10
    assert batch[-1].seed > 159
    assert draw("bayes_choice", batch[-1].seed) == batch[-1]


def test_a_fixed_question_makes_a_batch_of_one():
    assert len(draw_batch("oral_bayes_error", 0, 3)) == 1
