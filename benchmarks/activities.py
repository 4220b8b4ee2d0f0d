"""Posts to valid activities, beside Polars reading, lower-casing and splitting the same text.

The baseline does far less, so here a ratio of 0.25x means four times its time.
"""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import Options, Result, clock, main


def measure(options: Options) -> Iterator[Result]:
    os.environ["POLARS_MAX_THREADS"] = str(options.threads)
    from doings.queries.lists import build_queries, bundled_lists, read_events

    lists = {"bundled lists": bundled_lists()}
    if options.data:
        lists["Event2Mind"] = {"events": read_events([options.data / "event2mind/event2mind.zip"])}
    for corpus, file, size in _corpora(options):
        baseline, _ = clock(partial(_split_into_sentences, file), repeats=2)
        for name, entries in lists.items():
            queries, _ = build_queries(entries)
            ours, found = clock(partial(_extract, file, queries), repeats=2)
            matched = found["query"].count()
            quality = f"{found.height:,} valid phrases, {matched:,} matched"
            yield Result(f"Posts to valid activities: {corpus}, {name}", size, ours, baseline, quality)


main(measure)
