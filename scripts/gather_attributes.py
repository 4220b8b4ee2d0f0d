import job

from doings.predict.paper.attributes import gather_attributes

users, values = job.read("users"), job.read("scores")
attributes = gather_attributes(users, values, job.settings.attributes)
job.write(attributes=attributes)
job.log.info("Attributes: %s", ", ".join(attributes.columns[1:]))
