"""Metrics, tables and figures, made from files alone."""
