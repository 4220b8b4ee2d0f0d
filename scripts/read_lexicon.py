import job

from doings.errors import InputError
from doings.io.files import find_files
from doings.measure.values.lexicon import BUNDLED, WILSON2018, read_lexicon

if not job.settings.lexicon:
    lexicon = read_lexicon(BUNDLED)
elif job.settings.lexicon == "wilson2018":
    lexicon = read_lexicon(WILSON2018.fetch(setting="lexicon"))
else:
    file, *further = find_files(job.settings.lexicon, setting="lexicon")
    if further:
        raise InputError(f"`lexicon` names {1 + len(further)} files. Set it to one of them.")
    lexicon = read_lexicon(file, encoding=job.settings.encoding)
lexicon.write_parquet(job.output.lexicon)
job.log.info("%d terms for %d values", len(lexicon), lexicon["value"].n_unique())
