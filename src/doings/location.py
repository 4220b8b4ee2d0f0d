"""Where the workflow's files are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package; in a checkout they are at its root.
_IN_WHEEL = (_PACKAGE / "workflow/Snakefile").exists()
WORKFLOW = _PACKAGE / "workflow" if _IN_WHEEL else _PACKAGE.parent.parent
SNAKEFILE = str(WORKFLOW / "Snakefile")
