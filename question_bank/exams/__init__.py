"""Whole exams: blueprint → exams → manifest → papers and platform files."""
