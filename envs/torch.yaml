channels:
  - conda-forge
dependencies:
  - python=3.12
  - numba=0.68.0
  - numpy=2.4.6
  - pandas=2.3.3
  - pyarrow=25.0.0
  - pytorch-cpu=2.13.0
  - safetensors=0.8.0
  - scipy=1.17.1
