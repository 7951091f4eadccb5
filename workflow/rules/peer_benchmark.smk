FOLD = "{name}/fold{fold}"
FOLD_RUN = f"{FOLD}/{{start}}-{{rows}}/seed{{seed}}"
RACE_ROWS = f"{peer_benchmark.RACE}/fold0"
PRETRAINING = "{name}/pretraining-{start}"


rule published_split:
    input:
        receipts=lambda w: peer_benchmark.receipts(config, config["published"][w.name]["suite"]),
    output:
        **benchmark_data(FOLD),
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


rule pretraining_rows:
    input:
        unpack(pretraining_inputs),
    output:
        **benchmark_data(PRETRAINING),
    log:
        f"{LOGS}/benchmark/{PRETRAINING}/rows.log",
    localrule: True
    conda:
        environment("data")
    params:
        task=lambda w: peer_benchmark.pretraining_rows_task(config, w.name),
        command=command(),
    shell:
        JOB


use rule train_fast_recipe as pretrain with:
    input:
        **benchmark_data(PRETRAINING),
        descriptors=DESCRIPTORS,
    output:
        **run_files(f"{BENCHMARK}/runs/{PRETRAINING}"),
    log:
        f"{LOGS}/benchmark/{PRETRAINING}/train.log",
    benchmark:
        f"{LOGS}/benchmark/{PRETRAINING}/train.benchmark.tsv"
    params:
        task=peer_benchmark.train_task(config),
        command=training_command(f"benchmark/{PRETRAINING}"),


use rule train_fast_recipe as train_set_network with:
    input:
        unpack(pretrained_weights),
        **benchmark_data(FOLD),
        descriptors=DESCRIPTORS,
    output:
        **run_files(f"{BENCHMARK}/runs/{FOLD_RUN}"),
    log:
        f"{LOGS}/benchmark/{FOLD_RUN}.log",
    benchmark:
        f"{LOGS}/benchmark/{FOLD_RUN}.benchmark.tsv"
    params:
        task=lambda w: peer_benchmark.run_task(config, w),
        command=training_command(f"benchmark/{FOLD_RUN}"),


for item, runs in BENCHMARK_RUNS.items():

    rule:
        name:
            f"benchmark_{item}"
        input:
            **scored_files(f"{BENCHMARK}/runs/{run.folder}" for run in runs),
        output:
            **item_files(BENCHMARK, item),
        log:
            f"{LOGS}/benchmark/{item}.log",
        localrule: True
        conda:
            environment("reporting")
        params:
            task=peer_benchmark.item_task(config, item, runs),
            command=command(),
        shell:
            JOB


rule benchmark:
    input:
        study_files(BENCHMARK, BENCHMARK_RUNS),


use rule train_fast_recipe as race_set_network with:
    input:
        **benchmark_data(RACE_ROWS),
        descriptors=DESCRIPTORS,
    output:
        **run_files(f"{BENCHMARK}/race/setnet"),
    log:
        f"{LOGS}/benchmark/race/setnet.log",
    benchmark:
        f"{LOGS}/benchmark/race/setnet.benchmark.tsv"
    params:
        task=peer_benchmark.race_task(config, "setnet"),
        command=training_command("race", gpus=0),


use rule train_peer as race_roost with:
    input:
        **{name: benchmark_data(RACE_ROWS)[name] for name in ("rows", "summary")},
    output:
        **peer_files(f"{BENCHMARK}/race/roost"),
    log:
        f"{LOGS}/benchmark/race/roost.log",
    benchmark:
        f"{LOGS}/benchmark/race/roost.benchmark.tsv"
    conda:
        environment("roost")
    threads: 1
    resources:
        **resources.placement(config),
        mem_mb=resources.memory(6000),
        runtime=resources.growing(60),
        gpu=0,
    params:
        task=peer_benchmark.race_task(config, "roost"),
        command=command(lambda w, threads: {"threads": threads}),


rule benchmark_roost:
    input:
        ours=rules.race_set_network.output.card,
        predictions=rules.race_set_network.output.predictions,
        roost=rules.race_roost.output.card,
    output:
        **item_files(BENCHMARK, "roost"),
    log:
        f"{LOGS}/benchmark/roost.log",
    localrule: True
    conda:
        environment("reporting")
    params:
        task=peer_benchmark.race_table_task(config),
        command=command(),
    shell:
        JOB
