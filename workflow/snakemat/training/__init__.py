"""Loops, schedules, engines and checkpoints. Knows no chemistry."""
