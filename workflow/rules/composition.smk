RUN = "{dataset}/{features}/{model}{drop}-stop{stop}/seed{seed}"
PEER_RUN = "{dataset}/peers/{peer}/seed{seed}"


rule train:
    input:
        **dataset_files("{dataset}", "{features}"),
    output:
        **run_files(f"{COMPOSITION}/runs/{RUN}"),
    log:
        f"{LOGS}/train/{RUN}.log",
    benchmark:
        f"{LOGS}/train/{RUN}.benchmark.tsv"
    conda:
        environment(config["engine"], GPUS)
    threads: config["threads"]
    resources:
        **resources.placement(config, GPUS),
        mem_mb=resources.memory(4000, 7),
        runtime=resources.training_minutes(config),
        gpu=GPUS,
    params:
        task=lambda w: composition.train_task(config, w),
        command=training_command(f"composition/{RUN}"),
    shell:
        JOB


rule train_peer:
    input:
        unpack(peer_inputs),
    output:
        **peer_files(f"{COMPOSITION}/runs/{PEER_RUN}"),
    log:
        f"{LOGS}/train/{PEER_RUN}.log",
    benchmark:
        f"{LOGS}/train/{PEER_RUN}.benchmark.tsv"
    conda:
        peer_environment
    threads: config["threads"]
    resources:
        **resources.placement(config, GPUS),
        mem_mb=resources.memory(6000, 1000),
        runtime=config["longest_job_minutes"],
        gpu=peer_gpus,
    params:
        task=lambda w: composition.peer_task(config, w),
        command=command(lambda w, threads: {"threads": threads, "claim_gpu": claims(peer_gpus(w))}),
    shell:
        JOB


rule composition_table1:
    input:
        summaries=collect(
            rules.clean_and_split.output.summary, dataset=composition.datasets(config)
        ),
    output:
        **item_files(COMPOSITION, "table1"),
    log:
        f"{LOGS}/composition/table1.log",
    localrule: True
    conda:
        environment("reporting")
    params:
        task=task(
            "reporting.composition_tables.datasets",
            credits=[data.credits(config, name) for name in composition.datasets(config)],
            scale=config["scale"],
        ),
        command=command(),
    shell:
        JOB


for item, runs in COMPOSITION_RUNS.items():

    rule:
        name:
            f"composition_{item}"
        input:
            **scored_files(f"{COMPOSITION}/runs/{run.folder}" for run in runs),
        output:
            **item_files(COMPOSITION, item),
        log:
            f"{LOGS}/composition/{item}.log",
        localrule: True
        conda:
            environment("reporting")
        params:
            task=composition.item_task(config, item, runs),
            command=command(),
        shell:
            JOB


rule composition:
    input:
        study_files(COMPOSITION, ["table1", *COMPOSITION_RUNS]),
