"""Variants as JSON, as terminal text, as HTML and as pictures."""
