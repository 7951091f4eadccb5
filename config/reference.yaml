# The part of the protocol that fits on two cores at full size. results/published holds its results.
scale: reference
report_items: [
  composition/table1, composition/table2, composition/table3, composition/table4,
  composition/table5, composition/table6, composition/fast, composition/fig1, composition/fig2,
  composition/fig3, composition/fig4, composition/fig5,
  nanotube/table1, nanotube/table2, nanotube/table3, nanotube/metrics, nanotube/fig1,
  nanotube/fig2, nanotube/fig3, nanotube/fig4, nanotube/fig5, nanotube/figS1, nanotube/figS2,
  nanotube/figS4, nanotube/figS5, nanotube/figS6,
  benchmark/table1, benchmark/table2, benchmark/fig1, benchmark/fig2, benchmark/roost,
  benchmark/intervals, benchmark/step, benchmark/features, benchmark/ensemble,
  benchmark/commands, benchmark/defaults, benchmark/engines,
]

composition:
  energies: [jarvis_formation_energy, ssub]
  properties: [mp_bulk_modulus, mp_shear_modulus]
  attributes: [ssub]
  max_rows: null
  seeds: [0, 1, 2]
  seeds_by_item: {table4: [0, 1, 2, 3, 4], table5: &six [0, 1, 2, 3, 4, 5], fig3: *six}
  max_epochs: 3000
  baseline_patience: 100
  ibrnet_patience: [45, 50]
  sweep: [
    [5, 10], [10, 15], [15, 20], [20, 25], [25, 30], [30, 35], [35, 40], [40, 45], [45, 50],
    [50, 55], [55, 60], [60, 65], [65, 70], [70, 75], [75, 80], [80, 85], [85, 90], [90, 95],
    [95, 100],
  ]
  swept: [ssub]
  peers:
    datasets: [ssub, aflow_bulk_modulus]
    most_epochs: null
  fast: {models: [ibrnet], datasets: [jarvis_formation_energy], seeds: [0]}
  on_request: []

nanotube:
  members: 5
  epochs: 500000
  transfer_members: 30
  transfer_epochs: 100000
  check_every: 100
  widths: [16, 32, 64]
  grid: &region {snake: [16, 32, 64], relu: [64]}
  good_region: *region
  nonperiodic_percents: [10]

benchmark:
  seeds: [0, 1, 2, 3, 4]
  first_seed_only:
    - OQMD_Bandgap
    - OQMD_Energy_per_atom
    - OQMD_Formation_Enthalpy
    - OQMD_Volume_per_atom
    - expt_gap
    - steels_yield
    - ssub
  transfer_seeds: [0]
  curve_rows: [100, 300]
  intervals: {most_epochs: 10}
  defaults: {workflows: [run, run --use-conda]}
