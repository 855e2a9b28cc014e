"""One blueprint for each section of the page."""
