rule fetch:
    output:
        receipt=f"{config['results']}/downloads/{{file}}-{{digest}}/receipt.json",
    log:
        f"{config['results']}/downloads/logs/{{file}}-{{digest}}.log",
    wildcard_constraints:
        file=r"\w+",
        digest="[0-9a-f]{12}",
    localrule: True
    conda:
        environment("data")
    params:
        task=lambda w: data.fetch_task(config, w.file),
        command=command(lambda w, threads: data.fetch_extras(config, w.file)),
    shell:
        JOB


rule fetch_live:
    output:
        receipt=f"{data.service_folder(config, '{service}')}/receipt.json",
    log:
        f"{config['results']}/downloads/logs/{{service}}.log",
    wildcard_constraints:
        service=r"\w+",
    localrule: True
    conda:
        lambda w: environment(data.service_environment(config, w.service))
    params:
        task=jobs.download_task("sources.pages.fetch"),
        command=command(lambda w, threads: data.service_extras(config, w.service)),
    shell:
        JOB


rule tidy:
    input:
        unpack(lambda w: data.tidy_inputs(config, w.dataset)),
    output:
        tidy=f"{COMPOSITION}/data/{{dataset}}/tidy.parquet",
        provenance=f"{COMPOSITION}/data/{{dataset}}/provenance.json",
    log:
        f"{LOGS}/tidy/{{dataset}}.log",
    localrule: True
    conda:
        environment("data")
    params:
        task=lambda w: data.tidy_task(config, w.dataset),
        command=command(),
    shell:
        JOB


rule clean_and_split:
    input:
        **rules.tidy.output,
    output:
        rows=f"{COMPOSITION}/data/{{dataset}}/rows.parquet",
        set_aside=f"{COMPOSITION}/data/{{dataset}}/set_aside.parquet",
        summary=f"{COMPOSITION}/data/{{dataset}}/summary.json",
    log:
        f"{LOGS}/clean_and_split/{{dataset}}.log",
    group:
        "prepare"
    conda:
        environment("data")
    resources:
        **resources.placement(config),
        mem_mb=resources.memory(1000, 40),
        runtime=resources.growing(10),
    params:
        task=lambda w: data.clean_task(config, w.dataset),
        command=command(),
    shell:
        JOB


rule featurize:
    input:
        rows=rules.clean_and_split.output.rows,
    output:
        matrix=f"{COMPOSITION}/data/{{dataset}}/{{features}}.npy",
    log:
        f"{LOGS}/featurize/{{dataset}}-{{features}}.log",
    group:
        "prepare"
    conda:
        environment("data")
    resources:
        **resources.placement(config),
        mem_mb=resources.memory(1000, 60),
        runtime=resources.growing(10),
    params:
        task=lambda w: task("composition.features.write_matrix", features=w.features),
        command=command(),
    shell:
        JOB


rule element_descriptors:
    output:
        descriptors=DESCRIPTORS,
    log:
        f"{LOGS}/featurize/element_descriptors.log",
    localrule: True
    conda:
        environment("data")
    params:
        task=task("composition.descriptors.write"),
        command=command(),
    shell:
        JOB
