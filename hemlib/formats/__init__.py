"""Files to plain objects, and back."""
