"""The check that every stored format makes on opening."""

from doings.errors import InputError


def check_version(found: object, *, latest: int, source: object) -> None:
    """Every version from 1 to the `latest` opens."""
    if found not in range(1, latest + 1):
        raise InputError(
            f"{source} has format version {found}, and this doings reads up to version {latest}. "
            "Upgrade doings, or check that this is the right file."
        )
