"""Public code that a sheet's cases need: its own comparisons and function arguments."""
