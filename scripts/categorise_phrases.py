import job

from doings.encoding.embeddings import embedding_blocks
from doings.yelp.phrases import categorise_clusters, label_phrases

learnt_from = map(job.read, ("reviews", "vectors", "examples"))
phrases = label_phrases(embedding_blocks(job.scan("embeddings")), *learnt_from, **job.settings.yelp)
job.write(phrases=phrases)

names = job.read("centroids").select("cluster", "name")
clusters = categorise_clusters(phrases, job.scan("assignments"), names)
job.write(clusters=clusters, decimals=1)
