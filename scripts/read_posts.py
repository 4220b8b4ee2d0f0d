import job

from pathlib import Path

from doings.corpus.building import build_corpus
from doings.corpus.options import ReadOptions
from doings.files import find_files
from doings.sharing import write_tsv

job.protect_study()
folder = Path(job.output.posts)
folder.mkdir(parents=True, exist_ok=True)
corpus = build_corpus(
    find_files(job.input.posts, setting="posts"),
    [folder / f"part-{shard}.parquet" for shard in job.settings.shards],
    ReadOptions.of(job.settings),
)
corpus.authors.write_parquet(job.output.authors)
write_tsv(corpus.funnel, job.output.funnel)
