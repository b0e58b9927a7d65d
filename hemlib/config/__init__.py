"""A config file, read, checked and turned into what the workflow's rules need to know."""
