# Snakemake loads this for every run.
rerun-incomplete: true  # the same command finishes an interrupted run
scheduler: greedy  # the default solver costs more time than it saves here
