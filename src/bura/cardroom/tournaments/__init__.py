"""Swiss tournaments: entries, rounds, standings and prizes."""
