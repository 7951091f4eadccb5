include: "workflow/Snakefile"


# Snakemake ignores an included file's default target.
rule default:
    default_target: True
    input:
        rules.all.input,
