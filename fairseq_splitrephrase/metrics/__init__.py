"""Scores for system output. No torch, no fairseq."""
