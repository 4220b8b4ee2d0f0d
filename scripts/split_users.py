import job

from doings.funnel import add_up
from doings.predict.protocol.feasibility import split_participants

participants = job.read("participants").sort("user_id")
splits, plan, funnel = split_participants(
    participants,
    job.read("users"),
    add_up(job.read("funnels")),
    job.settings,
)
plan.save(job.output.feasibility)
targets = job.read("targets").sort("user_id", maintain_order=True)
job.write(participants=participants, targets=targets, splits=splits, funnel=funnel)
