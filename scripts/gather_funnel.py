import job

from doings.funnel import add_up
from doings.io.tsv import read_tsv

job.write(funnel=add_up(map(read_tsv, job.input.funnels)))
