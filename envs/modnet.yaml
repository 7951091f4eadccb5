channels:
  - conda-forge
dependencies:
  - python=3.10
  - numpy=1.26
  - pandas=1.5.0
  - pip
  - pip:
      - matminer==0.9.3
      - modnet==0.4.5
      - pyarrow==17.0.0
      - pymatgen==2024.5.1
      - scikit-learn==1.7.2
      - tensorflow==2.15.1
