"""Benchmarks of the site, each beside a bare server in the same run. All stay on loopback."""
