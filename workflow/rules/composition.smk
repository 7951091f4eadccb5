RUN = "{dataset}/{features}/{model}{drop}-stop{stop}/seed{seed}"
TRUNK = f"{{dataset}}/fractions/brnet-stop{config['composition']['baseline_patience']}/seed{{seed}}"
FAST_RUN = "{dataset}/{features}/{model}-fast/seed{seed}"
PEER_RUN = "{dataset}/peers/{peer}/seed{seed}"


rule train:
    input:
        unpack(trunk_input),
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
        task=lambda w: composition.train_task(config, w.model, w.features, w.drop, w.stop, w.seed),
        command=training_command(f"composition/{RUN}"),
    shell:
        JOB


# BRNet's own run, from which every other patience forks.
use rule train as train_trunk with:
    input:
        **dataset_files("{dataset}", "fractions"),
    output:
        **run_files(f"{COMPOSITION}/runs/{TRUNK}"),
        forks=directory(f"{COMPOSITION}/forks/{{dataset}}/seed{{seed}}"),
    log:
        f"{LOGS}/train/{TRUNK}.log",
    benchmark:
        f"{LOGS}/train/{TRUNK}.benchmark.tsv"
    wildcard_constraints:
        dataset="|".join(WITH_TRUNKS) or "(?!)",
    params:
        task=lambda w: composition.train_task(
            config, "brnet", "fractions", "", config["composition"]["baseline_patience"], w.seed
        ),
        command=training_command(f"composition/{TRUNK}"),


ruleorder: train_trunk > train


rule train_fast_recipe:
    input:
        **dataset_files("{dataset}", "{features}"),
        descriptors=DESCRIPTORS,
    output:
        **run_files(f"{COMPOSITION}/runs/{FAST_RUN}"),
    log:
        f"{LOGS}/train/{FAST_RUN}.log",
    benchmark:
        f"{LOGS}/train/{FAST_RUN}.benchmark.tsv"
    conda:
        environment("torch", GPUS)
    resources:
        **resources.placement(config, GPUS),
        mem_mb=resources.memory(4000, 5),
        runtime=resources.growing(15, 0.5, config["longest_job_minutes"]),
        gpu=GPUS,
    params:
        task=lambda w: composition.fast_task(config, w),
        command=training_command(f"composition/{FAST_RUN}"),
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


for name, study in STUDIES.items():

    rule:
        name:
            f"{name}_table1"
        input:
            summaries=collect(rules.clean_and_split.output.summary, dataset=study.datasets),
        output:
            **item_files(f"{RESULTS}/{name}", "table1"),
        log:
            f"{LOGS}/{name}/table1.log",
        localrule: True
        conda:
            environment("reporting")
        params:
            task=task(
                "reporting.composition_tables.datasets",
                credits=[data.credits(config, dataset) for dataset in study.datasets],
                scale=config["scale"],
            ),
            command=command(),
        shell:
            JOB

    for item, runs in study.runs.items():

        rule:
            name:
                f"{name}_{item}"
            input:
                **composition_inputs(item, runs),
            output:
                **item_files(f"{RESULTS}/{name}", item),
            log:
                f"{LOGS}/{name}/{item}.log",
            localrule: True
            conda:
                environment("reporting")
            params:
                task=composition_task(item, runs),
                command=command(),
            shell:
                JOB

    rule:
        name:
            name
        input:
            study_files(f"{RESULTS}/{name}", study.usual_items),
