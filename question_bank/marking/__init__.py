"""Typed answers to marks and feedback."""
