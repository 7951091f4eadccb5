"""Nanotube band gaps: geometry, DFTB, empirical formulas, networks and transfer."""
