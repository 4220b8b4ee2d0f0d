"""What the workflow does to make `results/model`, on frames that fit in memory."""

import polars as pl

from doings.clusters.describing import describe_clustering, sizes_to_try
from doings.clusters.fitting import fit_sweep
from doings.clusters.labels import label_activities
from doings.corpus.building import Corpus
from doings.corpus.users import join_users
from doings.encoding.cache import cached_encoder
from doings.encoding.embeddings import embed_phrases
from doings.encoding.encoder import load_encoder
from doings.extraction.extractor import Extractor
from doings.extraction.queries.sources import load_queries
from doings.extraction.selection import check_yield, select_activities, selection_funnel
from doings.predict.bundle.contents import Bundle
from doings.predict.bundle.manifest import Manifest
from doings.predict.features import user_features
from doings.predict.protocol.classes import label_targets
from doings.predict.protocol.feasibility import account_for_tasks, plan_tasks, split_participants
from doings.predict.protocol.history import select_history
from doings.predict.protocol.splits import reserved_users
from doings.predict.protocol.visibility import ADDITIONAL, visible_posts
from doings.predict.semantic.training import train
from doings.schemas import ACTIVITY_KEY
from doings.settings.stages import SWEEP, ModelSettings


def fit_bundle(
    corpus: Corpus, users_table: pl.DataFrame | None, settings: ModelSettings, *, threads: int
) -> tuple[Bundle, pl.DataFrame, pl.DataFrame]:
    """The bundle, the labelled activities and the funnel."""
    queries, query_funnel = load_queries(settings)
    posts, extractor = pl.concat(corpus.shards()), Extractor(queries, settings.extraction)
    users = join_users(corpus.authors(), users_table)
    phrases = extractor.extract(posts).sort(ACTIVITY_KEY)
    check_yield(extractor.funnel(), match=settings.match)
    activities = pl.concat(select_activities(phrases.lazy(), settings))
    found = selection_funnel(extractor.funnel(), match=settings.match, selected=len(activities))

    encoder = load_encoder(
        folder := cached_encoder(settings.encoder, threads=threads), threads=threads
    )
    embeddings = pl.concat(embed_phrases(activities.lazy(), encoder))
    # Each clustering grows from the one before, so the sweep can stop at the one that is wanted.
    largest = sizes_to_try(settings.k, SWEEP, len(embeddings), settings.extraction)[-1]
    sizes = [k for k in SWEEP if k <= largest]
    sweep = fit_sweep(embeddings.lazy(), sizes, seed=settings.seed, match=settings.match)
    assignments = pl.concat(sweep.assignments(embeddings.lazy())).lazy()
    clusters, _ = describe_clustering(
        activities.lazy(), embeddings.lazy(), assignments, sweep.centroids(), encoder, settings
    )
    labelled = pl.concat(label_activities(activities.lazy(), assignments, clusters, posts.lazy()))

    selection = select_history(posts, phrases, activities, users, settings)
    splits, plan, funnel = split_participants(
        selection.participants, users, selection.funnel, settings
    )
    tasks = label_targets(selection.targets, splits, assignments, len(clusters), settings)
    plan = plan_tasks(plan, tasks)
    predictor = None
    if not plan.problem:
        centroids = clusters["centroid"].to_numpy()
        additional = embed_phrases(selection.visible.lazy().filter(kind=ADDITIONAL), encoder)
        features = user_features(
            visible_posts(posts, selection.history, selection.participants),
            selection.visible,
            pl.concat([embeddings, *additional]).lazy(),
            centroids,
        )
        targets, held_out = tasks["all"][0].examples, reserved_users(users)
        predictor = train(
            [features.lazy()], centroids, encoder, targets, held_out=held_out, seed=settings.seed
        )
    manifest = Manifest.of(settings, dataset="study", no_predictor=plan.problem)
    funnel = pl.concat(
        [query_funnel, corpus.funnel(), found, funnel, account_for_tasks(plan, tasks)]
    )
    return Bundle(manifest, queries, clusters, folder, predictor), labelled, funnel
