import job

import shutil

from doings.encoding.cache import cached_encoder
from doings.encoding.encoder import STOCK, read_manifest

prepared = cached_encoder(job.settings.encoder, threads=job.threads)
shutil.copytree(prepared, job.output.encoder, copy_function=shutil.copyfile)

precision = read_manifest(prepared)["precision"]
job.log.info("Prepared the encoder as %s", precision)
if precision == STOCK:
    job.log.warning("This encoder cannot be converted, so it will be slower on a CPU.")
