# For conda, mamba, micromamba and Binder. Run it from the folder that holds this file.
name: aisearch
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget
  - ipywidgets>=8.1
  - jupyterlab>=4.2
  - matplotlib-base>=3.8
  - nbval
  - networkx>=3.4
  - python-graphviz
  - pip
  - pip:
      - .
