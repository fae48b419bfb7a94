"""Solvers and computer players. Importing this package does not load Numba; its kernel modules do."""
