"""The copy architectures and their parts."""
