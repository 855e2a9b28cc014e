"""What the tests of both kinds of paper look for."""

import re

RAW_LATEX = re.compile(r"\\[a-zA-Z(\[]|\$|[_^]\{")
TITLE = r"<b>#x</b> *$1$* & \alpha"
