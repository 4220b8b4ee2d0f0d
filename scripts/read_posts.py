import job

from pathlib import Path

from doings.corpus.building import build_corpus
from doings.corpus.users import check_users, read_users
from doings.io.files import find_files
from doings.io.tsv import write_tsv
from doings.schemas import USERS
from doings.settings.stages import ReadSettings

job.protect_study()
options, study = ReadSettings.of(job.settings), job.params.study
if study.has_posts:
    files = find_files(study.users or [], setting="users")
    users = read_users(files, options) if files else USERS.to_frame()
    check_users(users, group_by=study.group_by, attributes=study.attributes, folds=study.folds)

folder = Path(job.output.posts)
folder.mkdir(parents=True, exist_ok=True)
corpus = build_corpus(
    find_files(job.input.posts, setting="posts"),
    [folder / f"part-{shard}.parquet" for shard in job.settings.shards],
    options,
)
corpus.authors.write_parquet(job.output.authors)
write_tsv(corpus.funnel, job.output.funnel)
