channels:
  - conda-forge
dependencies:
  - python=3.12
  - keras=3.15.1
  - numba=0.68.0
  - pandas=2.3.3
  - pyarrow
  - safetensors=0.8.0
  - tensorflow-cpu=2.19.1
