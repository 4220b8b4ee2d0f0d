"""Published figures, from other data: Wilson and Mihalcea 2019, Tables 10 and 11."""

from doings.settings.models import NETWORK_VARIANTS

CLASSES = {"top50": 50, "all": 806}

_ACRS = {
    "top50": (46.22, 46.12, 42.24, 41.51, 47.40, 46.17, 46.23, 42.70, 47.98, 47.83, 49.28),
    "all": (44.10, 42.61, 41.14, 40.82, 45.98, 45.99, 42.64, 44.56, 47.94, 46.94, 48.15),
}
ACR = {task: dict(zip(NETWORK_VARIANTS, row, strict=True)) for task, row in _ACRS.items()}

# Per-class accuracy of the best variant, full_T-ap, by the number of guesses.
ACCURACY = {
    "top50": {1: 4.29, 2: 7.76, 3: 10.67, 5: 15.92, 10: 29.12, 25: 61.03},
    "all": {1: 0.41, 2: 0.70, 3: 1.10, 5: 1.66, 10: 3.03, 25: 6.88, 50: 12.89}
    | {75: 17.86, 100: 22.76, 200: 38.61, 300: 52.38},
}
