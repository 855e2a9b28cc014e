"""Practice for students: spaced repetition, mock exams and oral rehearsals, and their page."""
