"""Sentences, words and subwords. Nothing here imports torch or fairseq."""
