# docs/cluster.md explains how to choose the account and the partition, and how to ask for a GPU.
executor: slurm
jobs: 200
local-cores: 2
retries: 2  # Each retry gets twice the memory and time.
latency-wait: 60
rerun-incomplete: true
keep-going: true
scheduler: greedy
slurm-init-seconds-before-status-checks: 10

# A correction takes seconds, so several go into one SLURM job.
groups:
  evaluate: corrections
group-components:
  corrections: 4
