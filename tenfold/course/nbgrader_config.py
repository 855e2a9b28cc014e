"""The settings that nbgrader itself would find in a course, read without importing nbgrader."""

from contextlib import suppress

import sqlalchemy as sql
from jupyter_core.paths import jupyter_config_path
from traitlets.config import Config
from traitlets.config.loader import ConfigFileNotFound, PyFileConfigLoader

from grader.errors import InputError
from tenfold.course.folder import NBGRADER_CONFIG, Course


def nbgrader_config(course: Course) -> Config:
    config = Config()
    for folder in [*reversed(jupyter_config_path()), str(course.root)]:
        try:
            with suppress(ConfigFileNotFound):
                config.merge(PyFileConfigLoader(NBGRADER_CONFIG, path=folder).load_config())
        except Exception as error:  # It is the user's own Python.
            raise InputError(f"{NBGRADER_CONFIG} in {folder} fails: {error}. Mend it.") from None
    config.CourseDirectory.root = str(course.root)
    url = sql.make_url(config.CourseDirectory.get("db_url", "sqlite:///gradebook.db"))
    if url.get_backend_name() == "sqlite":
        config.CourseDirectory.db_url = f"sqlite:///{course.root / (url.database or '')}"
    return config
