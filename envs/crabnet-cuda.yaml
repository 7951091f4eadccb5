channels:
  - conda-forge
dependencies:
  - python=3.10
  - pip
  - pip:
      - crabnet==2.0.8
      - numpy==1.26.4
      - pandas==1.5.3
      - pyarrow==17.0.0
      - torch==2.5.1
