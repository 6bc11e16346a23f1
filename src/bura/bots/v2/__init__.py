"""What the second versions need: a network for each game and seat count, which also raises."""
