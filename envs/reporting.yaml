channels:
  - conda-forge
dependencies:
  - python=3.12
  - jinja2=3.1
  - markdown-it-py=4
  - matplotlib-base=3.11.2
  - pandas=2.3.3
  - pyarrow=25.0.0
  - pyyaml=6
  - safetensors=0.8.0
  - scipy=1.17.1
  - seaborn-base=0.13.2
