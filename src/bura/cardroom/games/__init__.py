"""Offers, pairing, play, clocks, settlement, history and the audit."""
