import job

from doings.funnel import read_funnels
from doings.io.tsv import write_tsv

write_tsv(read_funnels(job.input.funnels), job.output.funnel)
