import job

from pathlib import Path

import polars as pl

from doings.corpus.collect.campaign import Campaign, Wanted
from doings.corpus.collect.export import export_pages
from doings.corpus.collect.hits import HitFilter
from doings.corpus.collect.ledger import Ledger
from doings.corpus.collect.searches import searches_for
from doings.errors import InputError
from doings.io.tsv import write_tsv
from doings.settings.collect import CollectSettings

job.protect_study()
settings = CollectSettings(**job.settings.collect)
queries = pl.read_parquet(job.input.queries)
ledger = Ledger(Path(job.settings.store), max_usd=settings.max_usd)
wanted = Wanted(HitFilter(queries).valid_authors, job.settings.min_posts, job.settings.require_bio)

campaign = Campaign(settings, ledger, wanted, seed=job.settings.seed)
write_tsv(campaign.run(searches_for(queries["query"])), job.output.funnel)
Path(job.output.posts).mkdir(parents=True)
if not export_pages(ledger, Path(job.output.posts, "pages.jsonl")):
    raise InputError(
        "Collection gave no posts. Raise `collect.max_usd`, set `collect.search: all`, or widen "
        "`events` and `survey`."
    )
