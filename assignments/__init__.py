"""The tasks: one sheet per topic, in jupytext's percent format."""
