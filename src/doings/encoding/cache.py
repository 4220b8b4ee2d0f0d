"""Converted encoders, kept for all of a user's studies, since converting one imports torch."""

import hashlib
import tempfile
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from doings.io.files import find_files
from doings.workflow.fingerprints import code_fingerprint, files_fingerprint

_LIBRARIES = ("sentence-transformers", "transformers", "onnxruntime")


def cached_encoder(source: str, *, threads: int) -> Path:
    """The prepared form of a model's name or folder, which is made on first use."""
    if (local := Path(source).expanduser()).is_dir():
        source = str(local.resolve())
    folder = user_cache_path("doings") / "encoders" / _key(source)
    if folder.is_dir():
        return folder

    from doings.encoding.converting import save_encoder
    from doings.encoding.stock import open_model

    model = open_model(source, threads=threads, device="cpu")
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch) / "encoder"
        save_encoder(model, draft)
        try:
            draft.rename(folder)
        except OSError:
            if not folder.is_dir():  # Otherwise another study got there first.
                raise
    return folder


def _key(source: str) -> str:
    files = find_files(source, setting="encoder") if Path(source).is_dir() else []
    code = code_fingerprint(Path(__file__).with_name("converting.py"))
    parts = [source, files_fingerprint(files), code, *map(version, _LIBRARIES)]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
