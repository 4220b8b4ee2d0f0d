# The sentence encoder, and the vectors of the phrases.
#
# Needs `activities.parquet`. Makes `encoder/model`, `embeddings.parquet` and, where `pairs` is set,
# `encoder/relatedness.tsv`.

ENCODER_FILES = ("encoder",) if Path(SETTINGS.encoder).expanduser().exists() else ()


def pairs_settings(wildcards):
    if not SETTINGS.pairs:
        stop("This target needs `pairs`: a folder of rated phrase pairs, or wilson2017.")
    return tracked("read_pairs", "encoding", files=("pairs",))(wildcards)


rule prepare_encoder:
    """Fetch the encoder and convert it for fast work on a CPU."""
    output:
        encoder=directory("results/encoder/base" if SETTINGS.pairs else "results/encoder/model"),
    log:
        "logs/prepare_encoder.log",
    localrule: True
    threads: 1
    resources:
        mem_mb=memory(2000),
        runtime=minutes(20),
    params:
        settings=tracked("prepare_encoder", "encoder", files=ENCODER_FILES),
    script:
        "../scripts/prepare_encoder.py"


rule read_pairs:
    """Read or download the rated pairs."""
    output:
        pairs="results/encoder/pairs.parquet",
    log:
        "logs/read_pairs.log",
    localrule: True
    threads: 1
    resources:
        mem_mb=memory(400),
        runtime=minutes(5),
    params:
        settings=pairs_settings,
    script:
        "../scripts/read_pairs.py"


rule tune_encoder:
    """Tune the encoder on the rated pairs, and score it before and after."""
    input:
        pairs="results/encoder/pairs.parquet",
        base=rules.prepare_encoder.output.encoder,
    output:
        # Without `pairs` nothing is tuned, and `model` is the prepared encoder.
        encoder=directory("results/encoder/model") if SETTINGS.pairs else [],
        relatedness="results/encoder/relatedness.tsv",
    log:
        "logs/tune_encoder.log",
    benchmark:
        "logs/benchmarks/tune_encoder.tsv"
    threads: 1  # The last digits of torch's sums, and so the weights, change with the threads.
    resources:
        mem_mb=memory(1500, 5),
        runtime=minutes(30, 200),
    params:
        settings=tracked("tune_encoder", "seed"),
    script:
        "../scripts/tune_encoder.py"


rule embed_phrases:
    """Encode each distinct phrase once."""
    input:
        activities="results/activities.parquet",
        encoder="results/encoder/model",
    output:
        embeddings="results/embeddings.parquet",
    log:
        "logs/embed_phrases.log",
    benchmark:
        "logs/benchmarks/embed_phrases.tsv"
    threads: 16
    resources:
        mem_mb=memory(1000, 4),
        runtime=minutes(15, 120),
    params:
        settings=tracked("embed_phrases"),
    script:
        "../scripts/embed_phrases.py"
