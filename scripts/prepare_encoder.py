import job

import shutil
from pathlib import Path

from huggingface_hub import snapshot_download

source = snapshot_download(
    job.settings.encoder, allow_patterns=["*.json", "*.txt", "*.safetensors"]
)
shutil.copytree(source, Path(job.output.encoder) / "stock")
