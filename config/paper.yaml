# The papers' whole protocol. It is meant for a cluster.
scale: paper
source: live
threads: 2

composition:
  energies:
    - oqmd_formation_energy
    - aflow_formation_energy
    - mp_formation_energy
    - jarvis_formation_energy
  properties: &properties
    - oqmd_band_gap
    - oqmd_stability
    - oqmd_volume
    - oqmd_energy
    - aflow_band_gap
    - aflow_volume
    - aflow_energy
    - aflow_moment
    - aflow_bulk_modulus
    - aflow_shear_modulus
    - mp_band_gap
    - mp_stability
    - mp_volume
    - mp_energy
    - mp_moment
    - mp_bulk_modulus
    - mp_shear_modulus
    - jarvis_band_gap
    - jarvis_stability
    - jarvis_volume
    - jarvis_energy
    - jarvis_moment
    - jarvis_bulk_modulus
    - jarvis_shear_modulus
    - measured_band_gap
    - measured_formation_enthalpy
  attributes: *properties
  max_rows: null
  seeds: [0, 1, 2]
  max_epochs: 3000
  baseline_patience: 100
  ibrnet_patience: [45, 50]
  sweep: [
    [5, 10], [10, 15], [15, 20], [20, 25], [25, 30], [30, 35], [35, 40], [40, 45], [45, 50],
    [50, 55], [55, 60], [60, 65], [65, 70], [70, 75], [75, 80], [80, 85], [85, 90], [90, 95],
    [95, 100],
  ]
  peers: {datasets: null, most_epochs: null}
  on_request: []

nanotube:
  members: 50
  epochs: 20000000
  transfer_members: 50
  transfer_epochs: 20000000
  check_every: 100
  widths: [16, 32, 64, 128, 256, 512, 1024]
  good_region: {snake: [16, 32, 64, 128], relu: [64, 128]}
  nonperiodic_percents: [1, 2, 5, 10, 20, 40]
