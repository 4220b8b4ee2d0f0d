# Needs nothing. Makes the posts and users of the demo, which runs when no data is set.


rule demo_posts:
    """Generate people with planted habits, profiles, dates and invalid posts."""
    output:
        posts="results/demo/posts.parquet",
        users="results/demo/users.parquet",
    log:
        "logs/demo_posts.log",
    threads: 1
    resources:
        mem_mb=memory(500),
        runtime=minutes(5),
    params:
        settings=demo_for("posts", "demo_posts", "seed"),
    script:
        "../scripts/demo_posts.py"
