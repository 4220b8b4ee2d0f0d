"""What each of the paper's variants reads. The workflow imports this, so it stays light."""


def input_paths(variant: str) -> dict[str, str]:
    """The paths under `results/` of a variant's inputs, by name. The history's has a `{shard}`.

    The letters after the variant's hyphen are the initials of the parts that it leaves out.
    """
    full, _, left_out = variant.partition("-")
    kind = "activities" if full == "full_A" else "posts"
    parts = {
        "history": f"networks/inputs/{kind}/part-{{shard}}",
        "profile": "networks/inputs/profiles",
        "attributes": "networks/inputs/attributes.parquet",
    }
    kept = {part: path for part, path in parts.items() if part[0] not in left_out}
    return kept | {"word_vectors": "words", "participants": "study/participants.parquet"}
