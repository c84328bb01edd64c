"""The laboratory: judging a heuristic, and comparing methods over many problems."""
