channels:
  - conda-forge
dependencies:
  - python=3.10
  - libblas=*=*openblas
  - numpy=1.26
  - pandas=1.5
  - pip
  - pytorch-cpu=2.5
  - pip:
      - crabnet==2.0.8
      - numpy==1.26.4
      - pyarrow==17.0.0
