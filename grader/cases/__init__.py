"""Frozen cases, and the plain data in which values travel and are stored."""
