import job

from itertools import chain
from pathlib import Path

import polars as pl

from doings.funnel import account
from doings.yelp.archives import find_tables
from doings.yelp.categories import label_businesses
from doings.yelp.dump import read_businesses, read_reviews
from doings.yelp.label_files import BUNDLED, read_categories
from doings.yelp.sampling import draw_sample
from doings.yelp.splits import prepare_reviews

job.protect_study()
settings = job.settings
if job.input.categories:
    table = read_categories(Path(job.input.categories[0]), encoding=settings.encoding)
else:
    table = read_categories(BUNDLED, encoding="utf-8")

given = job.paths("reviews")
review_tables = find_tables(given, "review", setting="yelp_reviews")
given = job.paths("businesses") or given
business_tables = find_tables(given, "business", setting="yelp_businesses")

businesses, verdicts = label_businesses(
    pl.concat(read_businesses(file, encoding=settings.encoding) for file in business_tables),
    table,
    mixed=settings.yelp["mixed"],
)
drawn, classes, review_verdicts = draw_sample(
    chain.from_iterable(read_reviews(file, encoding=settings.encoding) for file in review_tables),
    businesses,
    per_class=settings.yelp_per_class,
    seed=settings.seed,
)
reviews = prepare_reviews(
    drawn, date_order=settings.date_order, source=review_tables[0], seed=settings.seed
)
funnels = [
    account("yelp_businesses", "businesses", verdicts),
    account("yelp_reviews", "reviews", review_verdicts),
]
job.write(reviews=reviews, classes=classes, funnel=pl.concat(funnels))
