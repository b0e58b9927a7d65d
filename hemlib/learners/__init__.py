"""Flat learners: feature selection, the classifiers, and training one for each term."""
