import job

from pathlib import Path

from doings.encoding.converting import save_encoder
from doings.encoding.encoder import STOCK, load_encoder
from doings.encoding.relatedness import relatedness_table
from doings.encoding.stock import open_model
from doings.encoding.tuning import tune

pairs = job.read("pairs")
model = open_model(str(Path(job.input.base) / STOCK), threads=job.threads)
tune(model, pairs.filter(split="train"), pairs.filter(split="dev"), seed=job.settings.seed)
save_encoder(model, Path(job.output.encoder))

folders = {"base": job.input.base, "tuned": job.output.encoder}
encoders = {name: load_encoder(folder, threads=job.threads) for name, folder in folders.items()}
job.write(relatedness=relatedness_table(encoders, pairs))
