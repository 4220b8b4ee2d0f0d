"""What is known of a user before the targets, and whether that is enough to predict from."""

from dataclasses import dataclass
from datetime import timedelta

import polars as pl

from doings.funnel import KEPT, account, first_failed, tally
from doings.predict.protocol.targets import OLDEST_FIRST, choose_targets, find_copies
from doings.predict.schemas import HISTORY, HISTORY_ACTIVITIES, PARTICIPANTS
from doings.schemas import ACTIVITY_KEY, POST_KEY
from doings.settings.stages import ProtocolSettings

_GAP = timedelta(hours=24)
_USER_DROPPED = "user_dropped"


@dataclass(frozen=True)
class Selection:
    """The users who pass the filter, their targets and history, and an account of the rest."""

    participants: pl.DataFrame
    targets: pl.DataFrame
    history: pl.DataFrame
    activities: pl.DataFrame
    funnel: pl.DataFrame


def has_profile() -> pl.Expr:
    return pl.col("profile").fill_null("").str.strip_chars() != ""


def select_history(
    posts: pl.DataFrame,
    phrases: pl.DataFrame,
    matches: pl.DataFrame,
    users: pl.DataFrame,
    protocol: ProtocolSettings,
) -> Selection:
    """Apply the protocol to some users' posts, given all of them.

    `phrases` holds every valid phrase, and `matches` the keys of those that can be targets.
    """
    phrases = _mark(phrases, matches.select(ACTIVITY_KEY), "matched")
    matched = phrases.filter("matched")
    usable = matched.drop_nulls("created_at") if protocol.history == "earlier" else matched
    targets = choose_targets(usable, per_user=protocol.targets_per_user)

    post_checks = _post_checks(protocol)
    posts = _relate_to_targets(posts, phrases, targets).with_columns(first_failed(post_checks))
    phrases = phrases.join(posts.select(*POST_KEY, "verdict"), on=POST_KEY)

    user_checks = _user_checks(protocol)
    people = _count_history(posts, phrases, users).with_columns(first_failed(user_checks))
    participants = people.filter(verdict=KEPT).select(PARTICIPANTS.names()).cast(PARTICIPANTS)
    posts, phrases = (_drop_others(table, participants) for table in (posts, phrases))

    reasons = [*post_checks, _USER_DROPPED]
    funnels = [
        account("users", "users", tally(people["verdict"], user_checks)),
        account("history", "posts", tally(posts["verdict"], reasons)),
        account("history_activities", "activities", tally(phrases["verdict"], reasons)),
    ]
    return Selection(
        participants=participants.sort("user_id"),
        targets=targets.join(participants, on="user_id", how="semi", maintain_order="left"),
        history=posts.filter(verdict=KEPT).sort(OLDEST_FIRST).select(HISTORY.names()),
        activities=phrases.filter(verdict=KEPT)
        .sort(*OLDEST_FIRST, "position")
        .select(HISTORY_ACTIVITIES.names()),
        funnel=pl.concat(funnels),
    )


def _post_checks(protocol: ProtocolSettings) -> dict[str, pl.Expr]:
    checks = {"user_has_no_target": ~pl.col("has_target"), "target": pl.col("is_target")}
    if protocol.history == "earlier":
        checks["undated"] = pl.col("created_at").is_null()
        checks["too_late"] = pl.col("created_at") > pl.col("first_target") - _GAP
    return checks | {"copy_of_target": pl.col("is_copy")}


def _user_checks(protocol: ProtocolSettings) -> dict[str, pl.Expr]:
    checks = {"no_match": ~pl.col("has_match")}
    if protocol.history == "earlier":
        checks["no_dated_match"] = ~pl.col("has_target")
    if protocol.require_profile:
        checks["no_profile"] = ~has_profile()
    for unit, least in (("posts", protocol.min_posts), ("activities", protocol.min_activities)):
        checks[f"no_{unit}"] = pl.col(unit) < min(1, least)
        checks[f"too_few_{unit}"] = pl.col(unit) < least
    return checks


def _relate_to_targets(
    posts: pl.DataFrame, phrases: pl.DataFrame, targets: pl.DataFrame
) -> pl.DataFrame:
    starts = targets.group_by("user_id").agg(first_target=pl.min("created_at"))
    return (
        posts.pipe(_mark, targets.select(POST_KEY), "is_target")
        .pipe(_mark, find_copies(posts, phrases, targets), "is_copy")
        .pipe(_mark, starts.select("user_id"), "has_target")
        .join(starts, on="user_id", how="left")
    )


def _count_history(posts: pl.DataFrame, phrases: pl.DataFrame, users: pl.DataFrame) -> pl.DataFrame:
    usable = pl.col("verdict") == KEPT
    written = (
        posts.with_columns(length=pl.col("text").str.len_chars().cast(pl.UInt64) * usable)
        .group_by("user_id")
        .agg(pl.first("has_target"), posts=usable.sum(), characters=pl.sum("length"))
    )
    done = phrases.group_by("user_id").agg(
        has_match=pl.col("matched").any(), activities=usable.sum()
    )
    return (
        written.join(done, on="user_id", how="left")
        .join(users.select("user_id", "profile"), on="user_id", how="left")
        .with_columns(pl.col("has_match").fill_null(False), pl.col("activities").fill_null(0))
    )


def _drop_others(judged: pl.DataFrame, participants: pl.DataFrame) -> pl.DataFrame:
    outside = ~pl.col("user_id").is_in(participants["user_id"].implode())
    dropped = pl.when(outside & (pl.col("verdict") == KEPT)).then(pl.lit(_USER_DROPPED))
    return judged.with_columns(verdict=dropped.otherwise("verdict"))


def _mark(table: pl.DataFrame, keys: pl.DataFrame, name: str) -> pl.DataFrame:
    """Add the column `name`: whether a row is among the distinct `keys`."""
    marked = table.join(keys.with_columns(pl.lit(True).alias(name)), on=keys.columns, how="left")
    return marked.with_columns(pl.col(name).fill_null(False))
