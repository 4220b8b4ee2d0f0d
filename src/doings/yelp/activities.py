"""The paper's 14 activities, and its two experiments."""

import polars as pl

ACTIVITIES = (
    "Eating food",
    "Beauty & spa",
    "Entertainment",
    "Travel",
    "Shopping",
    "Services",
    "Sports",
    "Treating & Health",
    "Car-related activities",
    "Nightlife",
    "Keep pets",
    "Engaged in education",
    "Religious activities",
    "Listening",
)
ACTIVITY = pl.Enum(ACTIVITIES)

_UNCLEAR = {"Entertainment", "Services", "Car-related activities", "Nightlife", "Listening"}
EXPERIMENTS = {
    "all": ACTIVITIES,
    "nine": tuple(activity for activity in ACTIVITIES if activity not in _UNCLEAR),
}
