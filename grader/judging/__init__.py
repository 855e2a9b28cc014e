"""From outputs to verdicts: comparison, partial credit and diagnosis."""
