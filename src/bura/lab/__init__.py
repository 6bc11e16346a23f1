"""Measurements: the arena, training and benchmarks."""
