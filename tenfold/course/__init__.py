"""A course folder: an nbgrader course with `tenfold.toml` and a private folder."""
