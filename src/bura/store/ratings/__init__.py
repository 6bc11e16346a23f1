"""Ratings, the results that they come from, and the work that is still to do on them."""
