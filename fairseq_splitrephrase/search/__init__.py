"""Searches that drive a decoder: the order of a target's segments, and decoding."""
