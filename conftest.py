"""Lets `pytest assignments/bayes.py` check a sheet that was filled in where it lies."""

from pathlib import Path

from tenfold import catalogue
from tenfold.machine import use_one_thread_for_algebra

use_one_thread_for_algebra()


def cases_for(file: Path, named: bool):
    sheet = catalogue.assignments().get(file.stem)
    return sheet.public_cases if sheet and sheet.sheet_path == file else None


def pytest_configure(config):
    from grader.selfcheck.plugin import SelfCheck

    config.pluginmanager.register(SelfCheck(cases_for))
