"""Corrections that make scores obey the ontology, with their normalisation and tuning."""
