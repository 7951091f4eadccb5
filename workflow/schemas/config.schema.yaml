$schema: https://json-schema.org/draft/2020-12/schema
description: snakemat's settings. config/README.md explains them.

$defs:
  count: &count {type: integer, minimum: 1}
  seed: &seed {type: integer, minimum: 0}
  seeds: &seeds {type: array, items: *seed, minItems: 1, uniqueItems: true}
  positive: &positive {type: number, exclusiveMinimum: 0}
  name: &name {type: string, pattern: "^[A-Za-z0-9_]+$"}
  names: &names {type: array, items: *name, minItems: 1, uniqueItems: true}
  text: &text {type: string, minLength: 1}
  bounds: &bounds {type: array, items: {type: [number, "null"]}, minItems: 2, maxItems: 2}
  patience_pair: &patience_pair {type: array, items: *count, minItems: 2, maxItems: 2}
  source: &source {enum: [snapshot, live]}
  url: &url {type: string, pattern: "^https?://"}
  route: &route
    type: object
    required: [source]
    anyOf: [{required: [files]}, {required: [services]}]
    properties: {source: *name, files: *names, services: *names, unit: *text}
  widths: &widths {type: array, items: {<<: *count, maximum: 4096}, minItems: 1, uniqueItems: true}
  grid: &grid {type: object, additionalProperties: false, properties: {snake: *widths, relu: *widths}}
  comparisons: &comparisons
    type: array
    minItems: 1
    items:
      type: object
      additionalProperties: false
      required: [score, of]
      oneOf: [{required: [below]}, {required: [above]}]
      properties:
        score: *name
        over_score: *name
        of: {type: object}
        over: {type: object}
        summary: {enum: [mean, best, worst]}
        below: *positive
        above: *positive

type: object
additionalProperties: false
properties:
  scale:
    type: string
    pattern: "^[A-Za-z0-9_-]+$"
    not: {enum: [published, downloads, redrawn]}
  results: {type: string, pattern: "^[^{}]+$"}
  source: *source
  mirror: {type: [string, "null"]}
  downloads:
    type: object
    additionalProperties: false
    properties:
      tries: *count
      first_wait: {type: number, minimum: 0}

  engine: {enum: [torch, tensorflow]}
  device: {enum: [auto, cpu, cuda]}
  threads: *count
  checkpoint_seconds: {type: number, minimum: 0}
  longest_job_minutes: *count
  slurm:
    type: object
    additionalProperties: false
    properties:
      account: {type: [string, integer, "null"]}
      partition: {type: [string, "null"]}
      gpu_partition: {type: [string, "null"]}
  report_items: {type: [array, "null"], items: *text, minItems: 1, uniqueItems: true}

  tables:
    type: object
    propertyNames: *name
    additionalProperties:
      type: object
      additionalProperties: false
      required: [path, target]
      dependentRequired: {test_folds: [folds]}
      properties:
        path: *text
        target: *text
        formula: *text
        property: *text
        unit: *text
        bounds: *bounds
        polymorphs: {type: boolean}
        leave_systems_out: {type: boolean}
        folds: *text
        test_folds: {type: array, items: {type: [string, integer]}, minItems: 1, uniqueItems: true}

  composition:
    type: object
    additionalProperties: false
    properties:
      energies: *names
      properties: *names
      attributes: *names
      max_rows:
        type: [object, "null"]
        additionalProperties: {type: [integer, "null"], minimum: 10}
      energy_bounds: *bounds
      split_seed: *seed
      seeds: *seeds
      seeds_by_item:
        type: object
        propertyNames: {enum: [table2, table3, table4, table5, fig1, fig2, fig3, fig4, fig5]}
        additionalProperties: *seeds
      baselines: {<<: *names, contains: {const: brnet}}
      learning_rate: *positive
      max_epochs: *count
      baseline_patience: *count
      ibrnet_patience: *patience_pair
      sweep: {type: array, items: *patience_pair, minItems: 1, uniqueItems: true}
      swept: {<<: *names, type: [array, "null"]}
      peers:
        type: object
        additionalProperties: false
        properties:
          models: {<<: *names, items: {enum: [roost, crabnet, modnet, trees]}}
          datasets: {<<: *names, type: [array, "null"]}
          seeds: {<<: *seeds, type: [array, "null"]}
          most_epochs: {type: [integer, "null"], minimum: 1}
      fast:
        type: object
        additionalProperties: false
        properties:
          models: *names
          datasets: {<<: *names, type: [array, "null"]}
          seeds: {<<: *seeds, type: [array, "null"]}
      on_request: {type: array, items: {enum: [table6, fast]}}
      reuse_published: {type: boolean}

  nanotube:
    type: object
    additionalProperties: false
    properties:
      dftb_table: {type: [string, "null"]}
      accurate_table: {type: [string, "null"]}
      largest_n: {type: integer, minimum: 10, maximum: 200}
      split_seed: *seed
      seed: *seed
      members: *count
      epochs: *count
      transfer_members: *count
      transfer_epochs: *count
      check_every: *count
      widths: *widths
      grid: *grid
      good_region: *grid
      nonperiodic_percents: {<<: *seeds, items: {type: integer, minimum: 1, maximum: 100}}
      fast:
        type: object
        additionalProperties: false
        properties: {splits: *count, members: *count, epochs: *count}

  benchmark:
    type: object
    additionalProperties: false
    properties:
      threads: *count
      tasks: {<<: *names, type: [array, "null"]}
      seeds: *seeds
      most_epochs: {type: [integer, "null"], minimum: 1}
      first_seed_only: {<<: *names, minItems: 0}
      frozen_blocks: {type: integer, minimum: 0, maximum: 4}
      curve_rows: {<<: *seeds, items: {type: integer, minimum: 10}}
      transfer_seeds: *seeds
      intervals:
        type: object
        additionalProperties: false
        properties: {tasks: *names, splits: *count, most_epochs: {type: [integer, "null"], minimum: 1}}
      race_epochs:
        type: object
        additionalProperties: false
        properties: {roost: *count, setnet: *count}
      models: *names
      architectures: {<<: *names, items: {type: string, pattern: '^(relu|snake|sine)\d+(-relu\d+)?$'}}
      rounds: *count
      steps: *count
      formulas: *count
      matminer_formulas: *count
      commands:
        type: object
        additionalProperties: false
        properties:
          cases: {type: [array, "null"], minItems: 1, items: {type: string}}
          rows: {type: integer, minimum: 1000}
      defaults:
        type: object
        additionalProperties: false
        properties:
          formulas: {type: array, minItems: 1, items: {type: integer, minimum: 10}}
          workflows: {type: array, items: {type: string, pattern: '^run( |$)'}}
      engine_seeds: *seeds
      engine_max_epochs: *count

  claims:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [claim, paper, scores, comparisons]
      properties:
        claim: *text
        paper: *text
        scores: {type: string, pattern: '^(composition/\w+|nanotube/metrics)$'}
        among: {type: object}
        needs: {enum: [all, most]}
        comparisons: *comparisons
        as_published: *comparisons

  published:
    type: object
    propertyNames: *name
    additionalProperties:
      type: object
      additionalProperties: false
      required: [suite, published]
      properties:
        suite: {enum: [crabnet, matbench, leaderboard]}
        unit: *text
        pretraining:
          type: object
          additionalProperties: false
          required: [suite, name]
          properties: {suite: {enum: [crabnet, matbench]}, name: *name}
        published: {type: object, minProperties: 1, additionalProperties: *positive}

  databases:
    type: object
    additionalProperties:
      type: object
      additionalProperties: false
      required: [label, licence, citation]
      properties: {label: *text, licence: *text, citation: *text}

  datasets:
    type: object
    propertyNames: *name
    additionalProperties:
      type: object
      additionalProperties: false
      required: [database, property, unit, bounds]
      anyOf: [{required: [snapshot]}, {required: [live]}]
      properties:
        database: *name
        property: *text
        unit: *text
        bounds: *bounds
        is_energy: {type: boolean}
        source: *source
        snapshot: *route
        live: *route
        stand_in: *name

  services:
    type: object
    propertyNames: *name
    additionalProperties:
      type: object
      additionalProperties: false
      required: [name, database, listing, url, page_size]
      properties: {name: *text, database: *name, listing: *text, url: *url, page_size: *count}

  files:
    type: object
    propertyNames: *name
    additionalProperties:
      type: object
      additionalProperties: false
      required: [version, sha256, credit]
      oneOf: [{required: [url]}, {required: [wheel]}]
      properties:
        url: *url
        wheel: *text
        version: *text
        sha256: {type: string, pattern: "^[0-9a-f]{64}$"}
        credit: *text
