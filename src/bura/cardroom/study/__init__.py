"""The workflow of reviews, hints and puzzles."""
