"""The sentence encoder, and the vectors of the phrases.

Needs `activities.parquet`. Makes `encoder/model`, `embeddings.parquet` and, where `pairs` is set,
`encoder/relatedness.tsv`.
"""

ENCODER_FILES = ("encoder",) if Path(SETTINGS.encoder).expanduser().is_dir() else ()


rule prepare_encoder:
    """Fetch the encoder and convert it for fast work on a CPU."""
    output:
        encoder=directory("results/encoder/model"),
    params:
        settings=tracked("prepare_encoder", "encoder", files=ENCODER_FILES),
    log:
        "logs/prepare_encoder.log",
    localrule: True
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(20),
    script:
        "../scripts/prepare_encoder.py"


rule embed_phrases:
    """Encode each distinct phrase once."""
    input:
        activities="results/activities.parquet",
        encoder="results/encoder/model",
    output:
        embeddings="results/embeddings.parquet",
    params:
        settings=tracked("embed_phrases"),
    log:
        "logs/embed_phrases.log",
    benchmark:
        "logs/benchmarks/embed_phrases.tsv"
    threads: 16
    resources:
        mem_mb=memory(1000, 4),
        runtime=minutes(15, 120),
    script:
        "../scripts/embed_phrases.py"
