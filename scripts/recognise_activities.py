import job

import polars as pl
from threadpoolctl import threadpool_limits

from doings.io.dates import for_spreadsheets
from doings.io.tsv import write_tsv
from doings.micropem import shareable
from doings.micropem.recognition.experiment import Experiment
from doings.micropem.recognition.scores import confusion, headline, score
from doings.privacy import MIN_GROUP_USERS

# Models are fitted side by side, each on one thread, so that no sum depends on the cores.
threadpool_limits(1)
labelled = pl.read_parquet(job.input.labelled)
experiment = Experiment(labelled, seed=job.settings.seed)
outcomes = experiment.outcomes(threads=job.threads)
write_tsv(for_spreadsheets(experiment.predicted_time_line()), job.output.predicted)

scores = score(outcomes, seed=job.settings.seed).with_columns(dataset=pl.lit(job.settings.dataset))
write_tsv(scores, job.output.all_scores)
write_tsv(confusion(outcomes), job.output.all_confusion)
write_tsv(shareable.blank_small_groups(scores), job.output.scores)
pooled = shareable.pool_rare(outcomes, shareable.common_activities(labelled), "actual", "predicted")
write_tsv(shareable.large_groups(confusion(pooled)), job.output.confusion)

job.log.warning(headline(scores))
if shareable.large_groups(scores).height < scores.height:
    job.log.warning(
        "Scores of fewer than %d participants are left blank in %s, which is for sharing. "
        "They are in %s.",
        MIN_GROUP_USERS,
        job.output.scores,
        job.output.all_scores,
    )
