"""The oral rehearsal: its rules, and its dialogue in the terminal."""
