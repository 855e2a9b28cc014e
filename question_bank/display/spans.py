"""Where formulas stand in Markdown."""

import re

# A match without a group is code or an escaped dollar sign, in which there is no formula.
SPANS = re.compile(
    r"```.*?```|`[^`]*`|\\\$"
    r"|\$\$(?P<display>.+?)\$\$"
    r"|\$(?P<inline>[^\s$](?:[^$]*[^\s$])?)\$(?![0-9])",
    re.DOTALL,
)
