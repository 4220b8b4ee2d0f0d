"""The settings of a study."""

import codecs
from typing import Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator, model_validator

from doings.settings.base import Names, Paths, Section
from doings.settings.clustering import ClusteringSettings
from doings.settings.collect import CollectSettings
from doings.settings.models import DEFAULT_MODELS, MODELS
from doings.settings.monitor import MonitorSettings
from doings.settings.network import NetworkSettings
from doings.settings.yelp import YelpSettings

SWEEP = tuple(2**power for power in range(3, 14))


class Settings(Section):
    posts: Paths = []
    """File, folder or glob of posts, or a list of them. Without any data, the demo runs."""
    users: str | None = None
    """Table of `user_id` with optional `profile`, `split` (train, dev, test) and further columns.
    Without it, profiles are the bios found in the posts."""
    columns: dict[Literal["post_id", "user_id", "text", "created_at"], str] = {}
    """Maps `post_id`, `user_id`, `text` and `created_at` to a table's own names. The usual names
    are found without it, in any letter case."""
    keep_columns: Names = []
    """Further columns of the posts to carry along, such as the subreddit."""
    date_order: Literal["dmy", "mdy"] | None = None
    """`dmy` or `mdy`, for files in which nothing shows whether the day or the month comes first."""
    encoding: str = "utf-8"
    """Text encoding of your files, such as `cp1252`."""
    shards: PositiveInt | None = None
    """How many parts the corpus is cut into, which changes no result. By default it follows the
    size of the input."""

    events: str | None = None
    """Events in Event2Mind's notation (CSV or its zip), or `event2mind` to download that. Giving
    `events` or `survey` replaces both bundled lists."""
    survey: str | None = None
    """Activities as people type them, one a line."""
    match: Literal["queries", "any"] = "queries"
    """`queries`, or `any` for every valid "I <past tense>" phrase. That suits small studies."""
    hits_per_query: PositiveInt | None = None
    """Only this many of a query's newest matches count. By default all do."""

    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    """Name or folder of a sentence-transformers model."""
    pairs: str | None = None
    """Folder of rated phrase pairs, or `wilson2017` to download them. Tunes and scores the
    encoder."""
    k: PositiveInt | None = None
    """The clustering of the sweep that is described and predicted: a power of two from 8 to 8192.
    By default the largest, up to 1024, with 100 phrases a cluster."""
    quote_min_users: PositiveInt = 3
    """How many people must have written the words that a shareable file quotes."""

    min_posts: NonNegativeInt = 25
    """Posts that a user's usable history must hold."""
    min_activities: NonNegativeInt = 5
    """Activities that a user's usable history must hold."""
    require_profile: bool = False
    """Whether a user must have a profile."""
    targets_per_user: PositiveInt = 3
    """How many of a user's latest matched posts are to be predicted."""
    history: Literal["earlier", "any"] = "earlier"
    """`earlier`: only posts at least 24 hours older than the user's first target. `any`: all but
    the targets, as in the paper."""
    min_count: PositiveInt | None = None
    """Classes with fewer training targets become "other". By default half the mean class size, at
    most 100."""
    folds: int = Field(1, ge=1, le=20)
    """Above 1, cross-validate by user, so that each is tested once. Not together with a `split`
    column."""
    models: Names = list(DEFAULT_MODELS)
    """Comma-separated names of the models to score, or `all`."""
    word_vectors: str | None = None
    """GloVe text file or zip for the paper's network and the values. By default 100 dimensions are
    derived from the encoder."""
    lexicon: str | None = None
    """Values lexicon, or `wilson2018` to download that. By default a short bundled one."""
    attributes: Names = []
    """Numeric columns of `users` that the paper's network takes as further attributes."""
    group_by: Names = []
    """Columns of `users` to compare activities across."""
    new_posts: Paths = []
    """Posts of other people, to score with the trained model."""

    yelp_reviews: str | None = None
    """Yelp's review file, or the dump's archive."""
    yelp_businesses: str | None = None
    """Yelp's business file. Not needed beside an archive that holds both."""
    yelp_per_class: PositiveInt = 2000
    """Most reviews drawn for a class."""

    micropem: Paths = []
    """MicroPEM exports or a tidy table of readings: file, folder or glob, or a list of them."""
    diary: str | None = None
    """Activity diary: `participant`, `start`, `end`, `activity`."""
    deployments: str | None = None
    """Table that ties each monitor file to its participant, times, clock offset and calibration."""

    seed: int = Field(0, ge=0, lt=2**31)
    """Every random choice follows from it."""

    collect: CollectSettings | None = None
    """Collection from X, which is off without this section."""
    clustering: ClusteringSettings = ClusteringSettings()
    """The k-means sweep."""
    network: NetworkSettings = NetworkSettings()
    """The paper's network."""
    yelp: YelpSettings = YelpSettings()
    """The Yelp branch."""
    monitor: MonitorSettings = MonitorSettings()
    """The MicroPEM branch."""

    @property
    def has_posts(self) -> bool:
        return bool(self.posts or self.collect)

    @property
    def dataset(self) -> Literal["demo", "study"]:
        return "study" if self.has_posts or self.yelp_reviews or self.micropem else "demo"

    @field_validator("k")
    @classmethod
    def _k_is_swept(cls, k: int | None) -> int | None:
        if k is not None and k not in SWEEP:
            raise ValueError(f"it must be one of the sweep's sizes: {', '.join(map(str, SWEEP))}")
        return k

    @field_validator("models")
    @classmethod
    def _models_exist(cls, names: list[str]) -> list[str]:
        if not names or not set(names) <= {*MODELS, "all"}:
            raise ValueError(f"choose `all` or some of {', '.join(MODELS)}")
        return [model for model in MODELS if model in names or "all" in names]

    @field_validator("encoding")
    @classmethod
    def _encoding_exists(cls, name: str) -> str:
        try:
            return codecs.lookup(name).name
        except LookupError:
            raise ValueError("name a text encoding such as utf-8, utf-16 or cp1252") from None

    @model_validator(mode="after")
    def _demo_stays_apart(self) -> Self:
        needs = {
            "users": ("posts", self.has_posts),
            "yelp_businesses": ("yelp_reviews", self.yelp_reviews),
            "diary": ("micropem", self.micropem),
            "deployments": ("micropem", self.micropem),
        }
        for setting, (needed, given) in needs.items():
            if getattr(self, setting) and not given:
                raise ValueError(f"`{setting}` is set but `{needed}` is not. Set `{needed}` too")
        return self
