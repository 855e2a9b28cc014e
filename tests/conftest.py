import os

import pytest
from hypothesis import settings

from tenfold.machine import use_one_thread_for_algebra

use_one_thread_for_algebra()
settings.register_profile(
    "tenfold", derandomize=True, deadline=None, database=None, max_examples=25
)
settings.load_profile("tenfold")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI every tool is there, so a skipped test is a failed one."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
    return report
