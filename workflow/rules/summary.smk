ITEMS = config["report_items"] or usual_items()
for item in set(ITEMS) - {rule.name.replace("_", "/", 1) for rule in workflow.rules}:
    raise WorkflowError(f"Bad setting report_items: {item!r} is no table or figure.")
ITEM_FILES = [path for item in ITEMS for path in study_files(RESULTS, [item])]
SCORES = [summary.score_file(RESULTS, name) for name in summary.scored_items(config, ITEMS)]


rule score_runs:
    input:
        unpack(lambda w: composition_inputs("metrics", STUDIES["composition"].runs[w.item])),
    output:
        csv=f"{COMPOSITION}/scores/{{item}}.csv",
    log:
        f"{LOGS}/composition/scores/{{item}}.log",
    localrule: True
    conda:
        environment("reporting")
    params:
        task=lambda w: composition_task("metrics", STUDIES["composition"].runs[w.item]),
        command=command(),
    shell:
        JOB


rule claims:
    input:
        scores=SCORES,
    output:
        **item_files(RESULTS, "claims"),
    log:
        f"{LOGS}/claims.log",
    localrule: True
    conda:
        environment("reporting")
    params:
        task=summary.claims_task(config, ITEMS),
        command=command(),
    shell:
        JOB


rule report:
    input:
        claims=rules.claims.output.csv,
        shown=[path for path in ITEM_FILES if path.endswith((".md", ".png"))],
        captions=str(WORKFLOW / "report/captions.yaml"),
    output:
        page=f"{RESULTS}/report.html",
    log:
        f"{LOGS}/report.log",
    localrule: True
    conda:
        environment("reporting")
    params:
        task=summary.report_task(config, ROOT / "envs/pinned.txt"),
        command=command(),
    shell:
        JOB


# The copies are no declared output, so that Snakemake never deletes them, and always runs this.
rule publish:
    input:
        files=[*dict.fromkeys([*ITEM_FILES, *SCORES])],
        scores=[
            summary.score_file(RESULTS, f"composition/{item}")
            for item in STUDIES["composition"].runs
            if f"composition/{item}" in ITEMS
        ],
        captions=rules.report.input.captions,
    log:
        f"{LOGS}/publish.log",
    localrule: True
    conda:
        environment("reporting")
    params:
        task=summary.publish_task(config, PUBLISHED, ROOT / "envs/pinned.txt"),
        command=command(lambda w, threads: {"source": RESULTS}),
    shell:
        JOB


rule redraw_figure:
    input:
        numbers=f"{PUBLISHED}/{{figure}}.csv",
    output:
        **{ending: f"{config['results']}/redrawn/{{figure}}.{ending}" for ending in FIGURE_ENDINGS},
    log:
        f"{config['results']}/redrawn/logs/{{figure}}.log",
    localrule: True
    conda:
        environment("reporting")
    params:
        task=task("reporting.redrawing.redraw"),
        command=command(),
    shell:
        JOB


rule redraw:
    input:
        collect(
            rules.redraw_figure.output.pdf,
            figure=glob_wildcards(f"{PUBLISHED}/{{figure}}.pdf").figure,
        ),
