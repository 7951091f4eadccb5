# Account and partitions are the `slurm` settings of config/config.yaml. See docs/cluster.md.
executor: slurm
jobs: 100
local-cores: 4
software-deployment-method: [conda]
config: [device=cuda]

# A job that meets its time limit is sent again with more time, and resumes from its checkpoint.
retries: 6
rerun-incomplete: true
keep-going: true
latency-wait: 60
