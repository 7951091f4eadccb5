"""Other people's models, each behind an adapter that runs in its own environment.

Two of those environments have Python 3.10, so nothing here or in `job` may need a later one.
"""
