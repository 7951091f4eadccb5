"""What the workflow's rules ask for. Imported by Snakemake itself, so it stays light."""
