"""A sentence as tokens, and as a dependency tree."""
