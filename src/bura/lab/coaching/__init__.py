"""Measuring the coach, and mining its puzzles."""
