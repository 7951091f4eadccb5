# Other models' test MAE, in each table's own unit.
#
# crabnet: Wang et al., npj Comput. Mater. 7, 77 (2021), from the per-row predictions in
#   github.com/anthony-wang/CrabNet.
# matbench: Matbench v0.1, means of its five folds, from github.com/materialsproject/matbench.
# leaderboard: JARVIS-Leaderboard, from github.com/usnistgov/jarvis_leaderboard.
published:
  CritExam__Ed:
    suite: crabnet
    published: {Roost: 0.06693, CrabNet: 0.06319, HotCrab: 0.06556, ElemNet: 0.07867, Random forest: 0.0759}
  CritExam__Ef:
    suite: crabnet
    published: {Roost: 0.05466, CrabNet: 0.05926, HotCrab: 0.05904, ElemNet: 0.07064, Random forest: 0.09969}
  OQMD_Bandgap:
    suite: crabnet
    published: {Roost: 0.08766, CrabNet: 0.04916, HotCrab: 0.04815, ElemNet: 0.1477, Random forest: 0.06006}
  OQMD_Energy_per_atom:
    suite: crabnet
    published: {Roost: 0.03248, CrabNet: 0.03282, HotCrab: 0.03273, ElemNet: 0.06248, Random forest: 0.1411}
  OQMD_Formation_Enthalpy:
    suite: crabnet
    published: {Roost: 0.03153, CrabNet: 0.03115, HotCrab: 0.03101, ElemNet: 0.0489, Random forest: 0.08341}
  OQMD_Volume_per_atom:
    suite: crabnet
    published: {Roost: 0.2965, CrabNet: 0.2766, HotCrab: 0.2783, ElemNet: 0.4419, Random forest: 0.5443}
  aflow__Egap:
    suite: crabnet
    published: {Roost: 0.337, CrabNet: 0.3015, HotCrab: 0.3157, ElemNet: 0.3717, Random forest: 0.3844}
  aflow__ael_bulk_modulus_vrh:
    suite: crabnet
    published: {Roost: 8.82, CrabNet: 8.692, HotCrab: 9.103, ElemNet: 12.12, Random forest: 11.91}
  aflow__ael_debye_temperature:
    suite: crabnet
    published: {Roost: 37.17, CrabNet: 33.46, HotCrab: 35.75, ElemNet: 45.72, Random forest: 36.48}
  aflow__ael_shear_modulus_vrh:
    suite: crabnet
    published: {Roost: 9.983, CrabNet: 9.082, HotCrab: 9.43, ElemNet: 13.32, Random forest: 10.09}
  aflow__agl_thermal_conductivity_300K:
    suite: crabnet
    published: {Roost: 2.703, CrabNet: 2.318, HotCrab: 2.254, ElemNet: 3.322, Random forest: 2.658}
  aflow__agl_thermal_expansion_300K:
    suite: crabnet
    published: {Roost: 0.000003692, CrabNet: 0.000003847, HotCrab: 0.000003879, ElemNet: 0.000005421, Random forest: 0.000005441}
  aflow__energy_atom:
    suite: crabnet
    published: {Roost: 0.08639, CrabNet: 0.09292, HotCrab: 0.09378, ElemNet: 0.1223, Random forest: 0.2238}
  mp_bulk_modulus:
    suite: crabnet
    published: {Roost: 11.39, CrabNet: 11.21, HotCrab: 11.92, ElemNet: 15.14, Random forest: 14.36}
  mp_e_hull:
    suite: crabnet
    published: {Roost: 0.0938, CrabNet: 0.08864, HotCrab: 0.09233, ElemNet: 0.1096, Random forest: 0.1257}
  mp_elastic_anisotropy:
    suite: crabnet
    published: {Roost: 8.082, CrabNet: 8.263, HotCrab: 8.126, ElemNet: 8.191, Random forest: 11.69}
  mp_mu_b:
    suite: crabnet
    published: {Roost: 2.507, CrabNet: 2.105, HotCrab: 2.18, ElemNet: 2.694, Random forest: 2.732}
  mp_shear_modulus:
    suite: crabnet
    published: {Roost: 12.8, CrabNet: 12.79, HotCrab: 12.85, ElemNet: 15.1, Random forest: 12.78}
  expt_gap:
    suite: matbench
    unit: eV
    pretraining: {suite: matbench, name: mp_gap}
    published: {Darwin: 0.2865, CrabNet (tuned): 0.3310, CrabNet: 0.3463}
  steels_yield:
    suite: matbench
    published: {TPOT: 79.95, Auto-sklearn: 82.30, CrabNet: 107.3}
  ssub:
    suite: leaderboard
    unit: eV/atom
    pretraining: {suite: crabnet, name: CritExam__Ef}
    published: {ElemNet2 (pre-trained): 0.0924, BRNet: 0.1143, BNet: 0.1286, IRNet: 0.1319}
