"""Correct and evaluate scores that come from anywhere, for the command and for Python."""
