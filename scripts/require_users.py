import job

from doings.errors import InputError
from doings.predict.protocol.plan import Plan

if problem := Plan.read(job.input.outlook).problem:
    raise InputError(problem)
