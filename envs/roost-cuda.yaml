channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - aviary-models==1.2.1
      - numpy==2.4.6
      - pandas==2.3.3
      - pyarrow==27.0.0
      - torch==2.13.0
