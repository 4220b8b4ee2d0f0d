import job

from doings.encoding.pairs import load_pairs

pairs = load_pairs(job.settings.pairs, encoding=job.settings.encoding)
job.write(pairs=pairs)
job.log.info("Rated pairs: %s", dict(pairs["split"].value_counts().sort("split").iter_rows()))
