channels:
  - conda-forge
dependencies:
  - python=3.12
  - mp-api=0.46.4
  - pandas=2.3.3
  - pyarrow=25.0.0
  - tenacity=9
