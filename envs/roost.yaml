channels:
  - conda-forge
dependencies:
  - python=3.12
  - numpy=2.4.6
  - pandas=2.3.3
  - pip
  - pyarrow=25.0.0
  - pymatgen=2026.9.24
  - pytorch-cpu=2.13.0
  - scikit-learn=1
  - pip:
      - aviary-models==1.2.1
