import job

from doings.errors import InputError
from doings.predict.protocol.plan import Plan

if problem := Plan.load(job.input.feasibility).problem:
    raise InputError(f"{problem}\nThe clusters can still be built: ask for the default target.")
