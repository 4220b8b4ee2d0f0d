"""The small study that the tests of the whole pipeline share."""

MARKUP = "<img src=x onerror=alert(1)>"
RARE = "a zither in ulaanbaatar"
SETTINGS = {
    "posts": "posts.csv",
    "users": "users.csv",
    "new_posts": "new.csv",
    "group_by": "age_band",
    "min_posts": 10,
    "k": 32,
    "network": {"encoder_size": 16, "classifier_size": 32, "max_epochs": 8, "learning_rate": 0.02},
}
