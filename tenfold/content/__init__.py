"""Where sheets come from: the toolkit, a course's own folder, or a choice from both."""
