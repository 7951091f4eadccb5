# The whole workflow on real data, in about a minute.
scale: tiny
device: cpu

composition:
  energies: [ssub]
  properties: [mp_bulk_modulus]
  attributes: [mp_bulk_modulus]
  max_rows: {ssub: 120, mp_bulk_modulus: 80}
  baselines: [elemnet, brnet]
  max_epochs: 4
  baseline_patience: 2
  ibrnet_patience: [1, 2]
  sweep: [[1, 2], [2, 3]]

nanotube:
  largest_n: 16
  members: 2
  epochs: 60
  transfer_members: 3
  transfer_epochs: 40
  widths: [16]
  grid: {snake: [16], relu: [16]}
  good_region: {snake: [16], relu: [16]}
  nonperiodic_percents: [10]
  fast: {splits: 1, members: 2, epochs: 100}

benchmark:
  tasks: [aflow__ael_bulk_modulus_vrh]
  seeds: [0, 1]
  most_epochs: 2
  architectures: [snake16]
  models: [bnet]
  rounds: 1
  steps: 2
  formulas: 300
  matminer_formulas: 20
  commands: {cases: [predict ibrnet], rows: 1000}
  defaults:
    formulas: [12]
    workflows: ["run nanotube_fig5 --config 'nanotube={largest_n: 12}'"]
