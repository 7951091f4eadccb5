TUBE_RUN = nanotube.paper_run("{scheme}", "{architecture}", "{nonperiodic}")


rule nanotube_gaps:
    input:
        unpack(lambda w: tube_table_inputs(w.table)),
    output:
        table=f"{NANOTUBE}/data/{{table}}.csv",
    log:
        f"{LOGS}/nanotube/{{table}}.log",
    wildcard_constraints:
        table="dftb|accurate",
    localrule: True
    conda:
        environment("data")
    params:
        task=lambda w: nanotube.table_task(config, w.table),
        command=command(),
    shell:
        JOB


rule nanotube_split:
    input:
        dftb=f"{NANOTUBE}/data/dftb.csv",
    output:
        rows=f"{NANOTUBE}/data/dftb_rows.csv",
    log:
        f"{LOGS}/nanotube/dftb_rows.log",
    localrule: True
    conda:
        environment("data")
    params:
        task=task("nanotube.sampling.write_dftb_rows", seed=config["nanotube"]["split_seed"]),
        command=command(),
    shell:
        JOB


use rule nanotube_split as nanotube_ranges with:
    input:
        dftb=f"{NANOTUBE}/data/dftb.csv",
        accurate=f"{NANOTUBE}/data/accurate.csv",
    output:
        rows=f"{NANOTUBE}/data/transfer_rows.csv",
    log:
        f"{LOGS}/nanotube/transfer_rows.log",
    localrule: True
    params:
        task=task("nanotube.sampling.write_transfer_rows", seed=config["nanotube"]["split_seed"]),
        command=command(),


rule train_ensemble:
    input:
        unpack(ensemble_inputs),
    output:
        **run_files(f"{NANOTUBE}/runs/{TUBE_RUN}"),
    log:
        f"{LOGS}/nanotube/{TUBE_RUN}.log",
    benchmark:
        f"{LOGS}/nanotube/{TUBE_RUN}.benchmark.tsv"
    wildcard_constraints:
        scheme="dftb|ml|trl|phys|range",
        architecture=r"(relu|snake|sine)\d+(-relu\d+)?",
        nonperiodic=r"\d+",
    conda:
        environment("torch", GPUS)
    threads: config["threads"]
    resources:
        **resources.placement(config, GPUS),
        mem_mb=resources.ensemble_memory(config),
        runtime=resources.ensemble_minutes(config),
        gpu=GPUS,
    params:
        task=lambda w: nanotube.train_task(config, w),
        command=training_command(f"nanotube/{TUBE_RUN}"),
    shell:
        JOB


# The runs below take seconds on one core.
rule train_fast:
    input:
        dftb=f"{NANOTUBE}/data/dftb.csv",
    output:
        **run_files(f"{NANOTUBE}/runs/fast/dftb/{{split}}"),
    log:
        f"{LOGS}/nanotube/fast/{{split}}.log",
    benchmark:
        f"{LOGS}/nanotube/fast/{{split}}.benchmark.tsv"
    wildcard_constraints:
        split=r"all|split\d+",
    localrule: True
    conda:
        environment("torch")
    params:
        task=lambda w: nanotube.fast_task(config, w.split),
        command=command(),
    shell:
        JOB


use rule train_fast as transfer_fast with:
    input:
        **pretrained_files(f"{NANOTUBE}/runs/fast/dftb/all"),
        rows=rules.nanotube_ranges.output.rows,
    output:
        **run_files(f"{NANOTUBE}/runs/fast/transfer"),
    log:
        f"{LOGS}/nanotube/fast/transfer.log",
    benchmark:
        f"{LOGS}/nanotube/fast/transfer.benchmark.tsv"
    localrule: True
    params:
        task=task("nanotube.fast_runs.transfer_to_accurate", seed=config["nanotube"]["seed"]),
        command=command(),


rule least_squares:
    input:
        rows=rules.nanotube_ranges.output.rows,
    output:
        **run_files(f"{NANOTUBE}/runs/least_squares"),
    log:
        f"{LOGS}/nanotube/least_squares.log",
    localrule: True
    conda:
        environment("torch")
    params:
        task=task("nanotube.fast_runs.least_squares"),
        command=command(),
    shell:
        JOB


for item in [*nanotube.DATA_FIGURES, *NANOTUBE_RUNS]:

    rule:
        name:
            f"nanotube_{item}"
        input:
            **nanotube_item_inputs(item),
        output:
            **item_files(NANOTUBE, item),
        log:
            f"{LOGS}/nanotube/{item}.log",
        localrule: True
        conda:
            environment("reporting")
        params:
            task=nanotube.item_task(config, item),
            command=command(),
        shell:
            JOB


rule nanotube:
    input:
        study_files(NANOTUBE, [*nanotube.DATA_FIGURES, *NANOTUBE_RUNS]),
