"""The split-rephrase command: one module per subcommand."""
