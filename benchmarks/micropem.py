"""The MicroPEM branch, by whole commands: cleaning a large batch, the experiments and the demo."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from doings.demo.monitors import wear
from doings.io.tsv import read_tsv
from doings.parts import count_rows
from harness import Options, Result, Timing, clock_workflow, main

EXPORTS = 300
WITH_DIARY = 60
READINGS = "results/micropem/readings.parquet"
SCORES = "results/micropem/scores.tsv"


def write_batch(study: Path, count: int) -> int:
    """Three-day exports, every second one without pauses, and a diary. Returns their size."""
    (study / "exports").mkdir(parents=True)
    diaries, size = [], 0
    for number in range(count):
        wearer = wear(number, seed=1, days=3, always_on=number % 2 == 0)
        size += (study / f"exports/{number}.csv").write_bytes(wearer.export.encode())
        diaries.append(wearer.diary)
    pl.concat(diaries[:WITH_DIARY]).write_csv(study / "diary.csv")
    return size


def describe(study: Path) -> str:
    scores = read_tsv(study / "results/private/micropem/scores.tsv")
    unseen = dict(scores.filter(split="participant")["features", "balanced_accuracy"].rows())
    paper = scores.filter(features="statistical", split="rows")["accuracy"].item()
    return (
        f"balanced on unseen participants: windows {unseen['windows']:.1f}, "
        f"clock {unseen['clock']:.1f}; the paper's protocol {paper:.1f}"
    )


def measure(options: Options) -> Iterator[Result]:
    def run(study: Path, target: str, **settings: str) -> Timing:
        return clock_workflow(study, target, cores=options.threads, **settings)

    batch, count = options.scratch / "batch", max(3, round(EXPORTS * options.scale))
    size = f"{count} three-day exports, {write_batch(batch, count) / 1e6:.0f} MB"
    cleaning = run(batch, READINGS, micropem="exports")
    readings = count_rows(pl.scan_parquet(batch / READINGS))
    yield Result("MicroPEM cleaning", size, cleaning, quality=f"{readings:,} readings")
    yield Result("MicroPEM time lines", size, run(batch, "micropem"))
    if options.scale < 1:
        return

    clock_workflow(batch, READINGS, cores=options.threads, micropem="exports", diary="diary.csv")
    size = f"{count} exports, {WITH_DIARY} with a diary"
    yield Result("MicroPEM experiments", size, run(batch, SCORES), quality=describe(batch))
    demo = options.scratch / "demo"
    yield Result("MicroPEM demo", "17 exports", run(demo, "micropem"), quality=describe(demo))
    if options.data:
        cooking = options.scratch / "cooking"
        timing = run(cooking, SCORES, micropem=str(options.data / "cooking/readings.csv"))
        yield Result("MicroPEM on cooking", "36 households", timing, quality=describe(cooking))


if __name__ == "__main__":
    main(measure)
