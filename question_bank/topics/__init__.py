"""The built-in questions: `<topic>/<name>.py` holds the template `name`."""
