"""Documents whose sentences are labelled as deleted or kept, or with their discourse roles."""
