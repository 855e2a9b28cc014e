"""Notebooks: made from a sheet, filled in for samples, and rebuilt around a student's answers."""
