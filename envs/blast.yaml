channels:
  - conda-forge
  - bioconda
  - nodefaults
dependencies:
  - blast >=2.12
  - python >=3.11
