"""The findings in plain words, as pairs of a lead-in and its sentences."""

from collections.abc import Iterator

import polars as pl

from doings.clusters.stability import RECURS
from doings.report.results import Results

_NAMED_CLUSTERS = 5


def findings(results: Results) -> Iterator[tuple[str, str]]:
    if "clusters" in results:
        yield "The data", _data(results)
        yield "What people do", _activities(results)
    if "acr" in results:
        yield "Prediction", _prediction(results)
    if "groups" in results.tables:
        yield "Groups", _groups(results)
    if "yelp_accuracy" in results:
        yield "Reviews", _reviews(results)
    if "monitor_funnel" in results:
        yield "Air monitors", _monitors(results)
    if "skipped" in results:
        skipped = results["skipped"].group_by("reason", maintain_order=True).agg("name")
        for reason, names in skipped.iter_rows():
            yield f"Skipped: {', '.join(names)}", reason
    if "values" in results.tables and "values" not in results:
        yield "Skipped: values", "They are read from profiles, and too few people have one."


def _data(results: Results) -> str:
    return (
        f"Of {results.count('corpus', 'read'):,} posts read, {results.count('corpus'):,} were "
        f"usable, by {results.count('users', 'read'):,} people. They report "
        f"{results.count('activities'):,} activities, in "
        f"{results['clusters']['phrases'].sum():,} different wordings."
    )


def _activities(results: Results) -> str:
    clusters = results["clusters"].sort("users", "cluster", descending=[True, False])
    mixed = clusters.filter("mixed")
    sentences = [f"The activities were sorted into {len(clusters):,} kinds."]
    if named := [
        f"“{row['name']}” ({row['users']:,} people; the name fits {row['coverage']:.0%})"
        for row in clusters.filter(~pl.col("mixed")).head(_NAMED_CLUSTERS).to_dicts()
    ]:
        listed = " and ".join(filter(None, [", ".join(named[:-1]), named[-1]]))
        sentences.append(f"The most widely reported {'are' if named[1:] else 'is'} {listed}.")
    if len(mixed):
        share = int(mixed["activities"].sum()) / int(clusters["activities"].sum())
        sentences.append(
            f"That leaves out the mixed kinds, which no name fits: {len(mixed):,}, with "
            f"{share:.0%} of the activities."
            if named
            else "All are mixed: no name fits most of a kind's activities."
        )
    recur = (clusters["stability"] > RECURS).sum()
    return " ".join([*sentences, f"Under another seed, {recur:,} of the {len(clusters):,} recur."])


def _prediction(results: Results) -> str:
    row = results.leading_score()
    score = (
        f"On {row['users']:,} people whom it had not seen, the model {row['model']} has an average "
        f"comparison rank of {row['acr']:.1f} (95% interval {row['ci_low']:.1f} to "
        f"{row['ci_high']:.1f}), where chance is 50 and lower is better."
    )
    if row["ci_low"] > 50:
        return f"{score} That is worse than chance."
    if row["ci_high"] >= 50:
        return f"{score} That cannot be told from chance."
    meaning = (
        f"{score} That is {50 - row['acr']:.1f} points better than chance: it ranks someone who "
        f"reports a kind of activity above someone who does not {100 - row['acr']:.0f} times "
        "in 100."
    )
    if row["history"] == "any":
        return f"{meaning} It also read later posts, so this is not a forecast."
    return meaning


def _groups(results: Results) -> str:
    if "groups" not in results:
        return "No group was large enough to compare."
    groups = results["groups"]
    found = int((groups["q_value"] < 0.05).sum())
    mixed = found - int((results.without_mixed("groups")["q_value"] < 0.05).sum())
    return (
        f"Of {len(groups):,} comparisons by {' and '.join(groups['variable'].unique().sort())}, "
        f"{found or 'none'} showed a difference at a false discovery rate of 5%."
    ) + f" Mixed kinds, which no name fits, account for {mixed:,} of them." * bool(mixed)


def _reviews(results: Results) -> str:
    scores = results["yelp_accuracy"].filter(split="business")
    scores = scores.filter(classes=scores["classes"].max())
    row = (scores.filter(model="semantic").to_dicts() or scores.to_dicts())[0]
    return (
        f"For businesses that it had not seen, the model {row['model']} names the right one of "
        f"{row['classes']} activities in {row['accuracy']:.1f}% of {row['reviews']:,} reviews."
    )


def _monitors(results: Results) -> str:
    cleaning = results["monitor_funnel"].filter(stage="monitor_cleaning")
    counts = dict(cleaning.select("reason", "count").iter_rows())
    cleaned = f"Of {counts['read']:,} PM2.5 readings, {counts['kept']:,} are usable."
    if "monitor_scores" not in results.tables:
        return f"{cleaned} Recognition was skipped, since there is no diary."
    scores = results["monitor_scores"]
    unseen = dict(scores.filter(split="participant")["features", "balanced_accuracy"].iter_rows())
    if unseen.get("windows") is None:
        return f"{cleaned} There are too few participants for scores that can be shared."
    return (
        f"{cleaned} For participants whom it had not seen, the model recognises their activity "
        f"with a balanced accuracy of {unseen['windows']:.1f}%; the time of day alone gives "
        f"{unseen['clock']:.1f}%."
    )
