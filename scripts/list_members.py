import job

from doings.measure.groups.members import list_members

job.write(members=list_members(job.read("users"), job.settings.group_by))
