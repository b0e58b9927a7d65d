usage:
  mandatory-flags:
    desc: Install hemlib beside Snakemake first, since the workflow reads its config with it. See the README.
  software-stack-deployment:
    conda: true
  report: false
