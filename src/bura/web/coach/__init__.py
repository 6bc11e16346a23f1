"""The coach on the site: replays, reviews, hints, puzzles, the lesson and progress."""
