"""Where the data comes from. Every source gives the same tidy table."""
