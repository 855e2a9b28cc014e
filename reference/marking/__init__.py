"""The mark schemes: cases, points, known mistakes and other right answers."""
