"""Learning to play: self-play, and best responses to a fixed bot."""
