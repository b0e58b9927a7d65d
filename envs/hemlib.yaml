# The libraries of the Python rules. hemlib itself comes from where Snakemake found it.
channels:
  - conda-forge
dependencies:
  - python >=3.11
  - biopython >=1.85
  - jinja2 >=3.1
  - jsonschema >=4.18
  - matplotlib-base >=3.9
  - networkx >=3.3
  - numba >=0.61
  - numpy >=2.0
  - pandas >=2.2
  - platformdirs >=4
  - pyarrow >=17
  - python-isal >=1.6
  - py-xgboost-cpu >=2.1
  - pyyaml >=6
  - requests >=2.32
  - scikit-learn >=1.8
  - scipy >=1.14
  - tqdm >=4.66
  - urllib3 >=2
  - xopen >=2.0
  - pip
  - pip:
      - obonet >=1.1
