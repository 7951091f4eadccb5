INTERVALS = config["benchmark"]["intervals"]
ENGINE_RUN = "engines/{engine}/seed{seed}"
TIMED = {"mem_mb": 6000, "runtime": 60, **resources.placement(config)}


# A rule that goes by the wall clock takes every core, so that no other job disturbs it.
rule benchmark_step:
    input:
        **dataset_files("ssub", "fractions"),
    output:
        **item_files(BENCHMARK, "step"),
    log:
        f"{LOGS}/benchmark/step.log",
    conda:
        environment("tensorflow")
    threads: ALL_CORES
    resources:
        **TIMED,
    params:
        task=task(
            "benchmarks.step.compare",
            **benchmark_settings("models", "threads", "rounds", "steps"),
        ),
        command=command(),
    shell:
        JOB


rule benchmark_features:
    input:
        tidy=collect(rules.tidy.output.tidy, dataset="oqmd_formation_energy")[0],
    output:
        **item_files(BENCHMARK, "features"),
    log:
        f"{LOGS}/benchmark/features.log",
    conda:
        environment("data")
    threads: ALL_CORES
    resources:
        **TIMED,
    params:
        task=task(
            "benchmarks.features.compare",
            ["commands.featurize"],
            **benchmark_settings("formulas", "matminer_formulas", "threads"),
        ),
        command=command(),
    shell:
        JOB


rule benchmark_commands:
    input:
        tidy=rules.benchmark_features.input.tidy,
    output:
        **item_files(BENCHMARK, "commands"),
    log:
        f"{LOGS}/benchmark/commands.log",
    conda:
        environment("commands")
    resources:
        **TIMED,
    params:
        task=task(
            "benchmarks.commands.compare",
            ["commands.fit", "commands.predict", "commands.featurize"],
            **config["benchmark"]["commands"],
        ),
        command=command(),
    shell:
        JOB


rule benchmark_defaults:
    input:
        tidy=rules.benchmark_features.input.tidy,
    output:
        **item_files(BENCHMARK, "defaults"),
    log:
        f"{LOGS}/benchmark/defaults.log",
    conda:
        environment("commands")
    threads: ALL_CORES
    resources:
        **TIMED,
    params:
        task=task(
            "benchmarks.defaults.measure",
            ["commands.fit", "commands.predict", "commands.run"],
            **config["benchmark"]["defaults"],
            **benchmark_settings("threads"),
        ),
        command=command(lambda w, threads: {"mirror": config["mirror"]}),
    shell:
        JOB


use rule train as train_on_engine with:
    input:
        **dataset_files("ssub_leaderboard", "fractions"),
    output:
        **run_files(f"{BENCHMARK}/{ENGINE_RUN}"),
    log:
        f"{LOGS}/benchmark/{ENGINE_RUN}.log",
    benchmark:
        f"{LOGS}/benchmark/{ENGINE_RUN}.benchmark.tsv"
    conda:
        lambda w: environment(w.engine)
    resources:
        **resources.placement(config),
        mem_mb=resources.memory(3000),
        runtime=resources.growing(60),
        gpu=0,
    params:
        task=lambda w: composition.engine_task(config, w.engine, w.seed),
        command=training_command(ENGINE_RUN, gpus=0),


rule benchmark_engines:
    input:
        **scored_files(
            collect(
                f"{BENCHMARK}/{ENGINE_RUN}",
                engine=["torch", "tensorflow"],
                seed=config["benchmark"]["engine_seeds"],
            )
        ),
    output:
        **item_files(BENCHMARK, "engines"),
    log:
        f"{LOGS}/benchmark/engines.log",
    localrule: True
    conda:
        environment("reporting")
    params:
        task=task("reporting.engine_table.compare_engines", scale=config["scale"]),
        command=command(),
    shell:
        JOB


rule benchmark_ensemble:
    input:
        rows=rules.nanotube_split.output.rows,
    output:
        **item_files(BENCHMARK, "ensemble"),
    log:
        f"{LOGS}/benchmark/ensemble.log",
    conda:
        environment("torch")
    threads: ALL_CORES
    resources:
        **TIMED,
    params:
        task=task(
            "benchmarks.ensemble.compare",
            check_every=config["nanotube"]["check_every"],
            **benchmark_settings("architectures", "rounds", "steps"),
        ),
        command=command(),
    shell:
        JOB


rule benchmark_gpu:
    input:
        **dataset_files("ssub", "fractions"),
        tubes=rules.nanotube_split.output.rows,
    output:
        **item_files(BENCHMARK, "gpu"),
    log:
        f"{LOGS}/benchmark/gpu.log",
    conda:
        environment("torch", gpus=1)
    threads: ALL_CORES
    resources:
        **(TIMED | resources.placement(config, gpu=True)),
        gpu=1,
    params:
        task=task("benchmarks.gpu.compare", device="cuda", **benchmark_settings("rounds", "steps")),
        command=command(),
    shell:
        JOB


rule benchmark_intervals:
    input:
        tables=[benchmark_data(f"{name}/fold0")["rows"] for name in INTERVALS["tasks"]],
    output:
        **item_files(BENCHMARK, "intervals"),
    log:
        f"{LOGS}/benchmark/intervals.log",
    conda:
        environment("commands")
    threads: config["benchmark"]["threads"]
    resources:
        **(TIMED | {"runtime": 240}),
    params:
        task=task(
            "benchmarks.intervals.coverage",
            names=INTERVALS["tasks"],
            splits=INTERVALS["splits"],
            most_epochs=INTERVALS["most_epochs"],
        ),
        command=command(lambda w, threads: {"threads": threads}),
    shell:
        JOB
