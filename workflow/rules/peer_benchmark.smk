FOLD = "{name}/fold{fold}"


rule element_properties:
    output:
        properties=f"{BENCHMARK}/data/element_properties.npy",
    log:
        f"{LOGS}/benchmark/element_properties.log",
    localrule: True
    conda:
        environment("data")
    params:
        task=task("composition.published_splits.write_properties"),
        command=command(),
    shell:
        JOB


rule published_split:
    input:
        receipts=lambda w: peer_benchmark.receipts(config, w.name),
    output:
        rows=f"{BENCHMARK}/data/{FOLD}/rows.parquet",
        matrix=f"{BENCHMARK}/data/{FOLD}/elements.npy",
        summary=f"{BENCHMARK}/data/{FOLD}/summary.json",
    log:
        f"{LOGS}/benchmark/{FOLD}/rows.log",
    localrule: True
    conda:
        environment("data")
    params:
        task=lambda w: peer_benchmark.rows_task(config, w.name, w.fold),
        command=command(),
    shell:
        JOB


rule train_set_network:
    input:
        **rules.published_split.output,
        properties=rules.element_properties.output.properties,
    output:
        **run_files(f"{BENCHMARK}/runs/{FOLD}/seed{{seed}}"),
    log:
        f"{LOGS}/benchmark/{FOLD}/seed{{seed}}.log",
    benchmark:
        f"{LOGS}/benchmark/{FOLD}/seed{{seed}}.benchmark.tsv"
    conda:
        environment("torch", GPUS)
    resources:
        **resources.placement(config, GPUS),
        mem_mb=resources.memory(4000, 5),
        runtime=resources.growing(15, 0.5, config["longest_job_minutes"]),
        gpu=GPUS,
    params:
        task=lambda w: peer_benchmark.train_task(config, w.seed),
        command=training_command(f"benchmark/{FOLD}/seed{{seed}}"),
    shell:
        JOB


for item in peer_benchmark.ITEMS:

    rule:
        name:
            f"benchmark_{item}"
        input:
            **scored_files(f"{BENCHMARK}/runs/{run}" for run in peer_benchmark.runs(config)),
        output:
            **item_files(BENCHMARK, item),
        log:
            f"{LOGS}/benchmark/{item}.log",
        localrule: True
        conda:
            environment("reporting")
        params:
            task=peer_benchmark.item_task(config, item),
            command=command(),
        shell:
            JOB


rule benchmark:
    input:
        study_files(BENCHMARK, peer_benchmark.ITEMS),
