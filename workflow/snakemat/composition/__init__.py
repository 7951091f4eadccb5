"""Properties from composition: formulas, features, cleaning, splitting and networks."""
