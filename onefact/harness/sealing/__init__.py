"""Seals a run's inputs, runs it once, and verifies what it left."""
