"""Exact values, stable random draws, bounded evaluation, and when two answers agree."""
