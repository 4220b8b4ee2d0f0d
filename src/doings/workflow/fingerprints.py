"""Short values that change when a step's code or the user's files do."""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^ *(?:from|import) (doings[\w.]*)(?: import (\([^)]*\)|.*))?", re.MULTILINE)


def code_fingerprint(script: Path) -> str:
    """Hash a script, the library modules that it imports however indirectly, and their data."""
    found, waiting = {script}, [script]
    while waiting:
        new = _dependencies(waiting.pop()) - found
        found |= new
        waiting += new
    return _digest("".join(sorted(map(_file_digest, found))).encode())


def files_fingerprint(files: Iterable[Path]) -> str:
    """Hash names, sizes and times, which also notices a file replaced by an older one."""
    stats = [(str(file), (stat := file.stat()).st_size, stat.st_mtime_ns) for file in files]
    return _digest(repr(stats).encode())


@cache
def _dependencies(file: Path) -> set[Path]:
    if file.suffix != ".py":
        return set()
    source = file.read_text(encoding="utf-8")
    # A script writes its tables through `job`.
    modules = ["doings.io.tsv", "doings.io.parquet"] if source.startswith("import job") else []
    for module, names in _IMPORT.findall(source):
        modules += [module, *(f"{module}.{name}" for name in re.findall(r"\w+", names))]
    stems = [_SOURCE_ROOT / module.replace(".", "/") for module in modules]
    code = [path for stem in stems for path in (stem.with_suffix(".py"), stem / "__init__.py")]
    data = list(file.parent.glob("data/*")) if '"data' in source else []
    return {path for path in code + data if path.is_file()}


@cache
def _file_digest(file: Path) -> str:
    return _digest(file.read_bytes())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
