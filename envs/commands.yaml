channels:
  - conda-forge
dependencies:
  - python=3.12
  - joblib=1
  - matminer=0.10.1
  - numba=0.68.0
  - numpy=2.4.6
  - pandas=2.3.3
  - pyarrow=25.0.0
  - pymatgen=2026.9.24
  - pytorch-cpu=2.13.0
  - safetensors=0.8.0
  - scipy=1.17.1
