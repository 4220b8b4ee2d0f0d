import job

from doings.demo.reviews import generate_businesses, generate_reviews

job.log.warning("No `yelp_reviews` are set, so this is the DEMO: generated reviews.")
generate_businesses().write_ndjson(job.output.businesses)
generate_reviews(seed=job.settings.seed).write_ndjson(job.output.reviews)
