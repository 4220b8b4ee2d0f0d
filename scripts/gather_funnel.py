import job

from doings.funnel import add_up

job.write(funnel=add_up(job.read("funnels")))
