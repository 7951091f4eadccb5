"""Reproduce two materials-property papers, and fit their models to your own table."""
