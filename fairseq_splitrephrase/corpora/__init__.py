"""Corpora as they are published, read into plain records. No torch, no fairseq."""
