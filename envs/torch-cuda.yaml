# PyPI's Linux wheel is always a CUDA build. conda would pick a CPU build on a login node.
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - numba==0.68.1
      - numpy==2.4.6
      - pandas==2.3.3
      - pyarrow==27.0.0
      - safetensors==0.8.0
      - torch==2.13.0
