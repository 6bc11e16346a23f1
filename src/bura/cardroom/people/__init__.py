"""Players, accounts, tokens, names and ratings."""
