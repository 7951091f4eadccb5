channels:
  - conda-forge
dependencies:
  - python=3.12
  - matminer=0.10.1
  - numpy=2.4.6
  - openpyxl=3.1.5
  - pandas=2.3.3
  - pip
  - pyarrow=25.0.0
  - pymatgen=2026.9.24
  - requests=2.34.2
  - scikit-learn=1
  - scipy=1.17.1
  - tenacity=9
