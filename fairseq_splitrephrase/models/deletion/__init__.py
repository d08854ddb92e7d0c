"""The models of Zhang et al. 2022: which sentences to delete, and their discourse roles."""
