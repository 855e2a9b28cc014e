"""Typed text to tokens, to entries, to expression trees. Nothing typed is ever executed."""
