"""Asks whether a bank of test queries represents a declared population, not a desired result."""
