import job

from pathlib import Path

from doings.corpus.collect.estimate import worst_case
from doings.corpus.collect.ledger import Ledger
from doings.corpus.collect.searches import searches_for
from doings.settings.collect import CollectSettings

settings = CollectSettings(**job.settings.collect)
searches = searches_for(job.read("queries")["query"])
spent = Ledger(Path(job.settings.store), max_usd=settings.max_usd).spent / 1e6
cost = worst_case(settings, searches=len(searches), spent_usd=spent)
job.write(cost=cost, decimals=3)
usd = {item: f"${amount:,.2f}" for item, amount in cost.iter_rows()}
job.log.warning(
    f"The next run costs at most {usd['most_for_next_run']}. The cap is {usd['cap']}, of which "
    f"{usd['spent']} is spent. Without a cap, the {len(searches):,} searches and their authors "
    f"could cost {usd['without_cap']}."
)
