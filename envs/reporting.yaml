channels:
  - conda-forge
dependencies:
  - python=3.12
  - matplotlib-base=3.11.2
  - pandas=2.3.3
  - pyarrow=25.0.0
  - safetensors=0.8.0
  - seaborn-base=0.13.2
