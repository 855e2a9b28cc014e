"""Variants as JSON, as terminal text and as pictures."""
