# Use with `--workflow-profile slurm`. See docs/slurm.md.
executor: slurm
jobs: 100
local-cores: 2
rerun-incomplete: true
scheduler: greedy
latency-wait: 60  # shared file systems show new files late
retries: 1  # a second try gets twice the memory and time
