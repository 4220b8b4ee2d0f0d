import job

from doings.io.files import find_files
from doings.io.tables import single_file
from doings.measure.values.lexicon import BUNDLED, WILSON2018, read_lexicon

given = job.settings.lexicon
if given == "wilson2018":
    lexicon = read_lexicon(WILSON2018.fetch(setting="lexicon"))
elif file := single_file(find_files(given or [], setting="lexicon"), setting="lexicon"):
    lexicon = read_lexicon(file, encoding=job.settings.encoding)
else:
    lexicon = read_lexicon(BUNDLED)
job.write(lexicon=lexicon)
job.log.info("%d terms for %d values", len(lexicon), lexicon["value"].n_unique())
