"""The mark scheme of `reinforcement`."""
