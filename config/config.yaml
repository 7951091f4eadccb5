# Every setting with its default: the quick scale. README.md in this folder explains each one.
scale: quick
results: results
source: snapshot
mirror: null
downloads: {tries: 10, first_wait: 2}

engine: torch
device: auto
threads: 1
checkpoint_seconds: 60
longest_job_minutes: 1440
slurm: {account: null, partition: null, gpu_partition: null}
report_items: null

tables: {}

composition:
  energies: [oqmd_formation_energy, aflow_energy, mp_formation_energy, ssub]
  properties: [oqmd_band_gap, aflow_bulk_modulus, mp_shear_modulus]
  attributes: [oqmd_band_gap, aflow_bulk_modulus, mp_shear_modulus]
  max_rows:
    oqmd_formation_energy: 2400
    mp_formation_energy: 2000
    aflow_energy: 1600
    oqmd_band_gap: 1400
    mp_shear_modulus: 1200
    aflow_bulk_modulus: 1000
  energy_bounds: [-6, 5]
  split_seed: 0
  seeds: [0]
  seeds_by_item: {}
  baselines: [elemnet, irnet, bnet, brnet]
  learning_rate: 0.0001
  max_epochs: 60
  baseline_patience: 10
  ibrnet_patience: [3, 5]
  sweep: [[1, 3], [3, 5], [5, 7]]
  swept: null
  peers:
    models: [roost, crabnet, modnet, trees]
    datasets: [ssub]
    seeds: null
    most_epochs: 20
  fast: {models: [elemnet, irnet, bnet, ibrnet], datasets: null, seeds: null}
  on_request: [table6, fast]
  reuse_published: false

nanotube:
  dftb_table: null
  accurate_table: null
  largest_n: 40
  split_seed: 0
  seed: 0
  members: 3
  epochs: 6000
  transfer_members: 3
  transfer_epochs: 6000
  check_every: 20
  widths: [16, 32, 64, 128, 256]
  grid: {snake: [16, 32, 64, 128], relu: [16, 32, 64, 128, 200, 256]}
  good_region: {snake: [16, 32, 64, 128], relu: [64]}
  nonperiodic_percents: [5, 10, 20]
  fast: {splits: 5, members: 5, epochs: 2000}

benchmark:
  tasks: null
  seeds: [0]
  first_seed_only:
    [OQMD_Bandgap, OQMD_Energy_per_atom, OQMD_Formation_Enthalpy, OQMD_Volume_per_atom]
  most_epochs: null
  frozen_blocks: 0
  transfer_seeds: [0]
  curve_rows: [100, 300, 1000]
  race_epochs: {roost: 3, setnet: 10}
  intervals:
    tasks: [steels_yield, ssub, expt_gap, mp_bulk_modulus, aflow__Egap]
    splits: 3
    most_epochs: null
  architectures: [snake16-relu64, snake32-relu64, snake128-relu256, relu64, snake256]
  models: [ibrnet, elemnet, irnet, bnet]
  threads: 2
  rounds: 5
  steps: 100
  formulas: 340000
  matminer_formulas: 10000
  commands: {cases: null, rows: 30000}
  defaults: {formulas: [300, 3000], workflows: [run]}
  engine_seeds: [0, 1, 2]
  engine_max_epochs: 3000
