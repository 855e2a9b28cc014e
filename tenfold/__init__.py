"""The command line, and the course folder that joins sheets, mark schemes and the grader."""
