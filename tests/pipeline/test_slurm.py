"""Run by tests/one_node_slurm.sh, or by `pytest -m slurm` on a cluster."""

import pytest

from studies import Study

pytestmark = pytest.mark.slurm


def test_slurm_gives_the_tables_of_a_local_run(tmp_path_factory):
    local, cluster = (Study(tmp_path_factory.mktemp(name)) for name in ("local", "cluster"))
    local.run("results/acr.tsv")
    printed = cluster.run(
        "results/acr.tsv",
        *("--workflow-profile", "slurm", "--slurm-no-account"),
        *("--slurm-status-command", "squeue", "--slurm-init-seconds-before-status-checks", "2"),
    )
    assert "submitted with SLURM jobid" in printed
    for table in ("acr", "per_class_accuracy", "comparisons", "funnel", "clusters/clusters"):
        assert cluster.table(f"{table}.tsv").equals(local.table(f"{table}.tsv")), table
