"""Train the classifier of `doings.extraction.clauses`, and write its weights into the package.

    python training/train.py DATA   # a folder with blogs/, deeds/ and happydb/

LSTMs and a transformer learn from the labels. The student learns from those and from these
teachers' judgement of many more posts, which gives it much of their accuracy at a small part of
their cost. It takes about half an hour.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl
import torch
from torch import nn
from torch.nn.functional import cross_entropy, one_hot

from doings.extraction.clauses.classifier import SUBJECTS, WEIGHTS
from doings.extraction.clauses.tokens import Tokens
from doings.extraction.clauses.verbs import Lexicon
from doings.extraction.text_buffer import TextBuffer
from labelled import read_labelled, read_source, with_labels
from networks import AFTER, BEFORE, Lstms, Student, Transformer
from word_vectors import choose_words, word_vectors

UNLABELLED_POSTS, SPLICED_TWEETS = 40_000, 60_000
# How much more often the student sees a labelled verb than another.
LABELLED_REPEATS = 2
# The transformer is slow, so it judges only the verbs whose P(no) the LSTMs put in this range.
IN_DOUBT = (0.04, 0.96)


def find_verbs(posts: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    """`post_id`, `position`, and the tokens of each verb for the `teacher` and the `student`.

    A token is twice its id, and one more if it is capitalised.
    """
    parts = []
    for part in posts.iter_slices(5000):
        buffer = TextBuffer(part["text"])
        tokens = Tokens.of(buffer, range(len(part)))
        ids = tokens.ids(lexicon.vocabulary)
        verbs, coded = lexicon.find_verbs(tokens, ids), 2 * ids + tokens.capitalised
        rows = np.searchsorted(tokens.edges, verbs.at) - 1
        window = tokens.within_post(verbs.at, verbs.at[:, None] + np.arange(-BEFORE, AFTER))
        found = part.select("post_id")[rows].with_columns(
            position=buffer.positions(rows, tokens.starts[verbs.at]),
            teacher=coded[np.column_stack([window, verbs.context[:, -1]])],
            student=coded[verbs.context],
        )
        parts.append(found)
    return pl.concat(parts)


def targets_of(verbs: pl.DataFrame) -> torch.Tensor:
    """One-hot label and subject. A verb that is no activity has no subject to learn."""
    labels = verbs["label"].replace_strict({"unscored": 1, "yes": 2}, default=0)
    subjects = verbs["subject"].replace_strict(SUBJECTS, [0, 1, 2], default=3)
    return torch.hstack([one_hot(each.to_torch(), 4)[:, :3] for each in (labels, subjects)]).float()


def fit(
    network: nn.Module,
    tokens: pl.Series,
    targets: torch.Tensor,
    *,
    epochs: int,
    batch: int,
    rate: float = 5e-3,
) -> nn.Module:
    coded = torch.tensor(tokens.to_numpy())
    batches = [rows for _ in range(epochs) for rows in torch.randperm(len(coded)).split(batch)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, len(batches), pct_start=0.1)
    for rows in batches:
        logits = network(coded[rows] // 2, coded[rows] % 2).view(-1, 3)
        optimiser.zero_grad()
        cross_entropy(logits, targets[rows].view(-1, 3)).backward()
        optimiser.step()
        schedule.step()
    return network.eval()


@torch.no_grad()
def judge(teachers: list[nn.Module], tokens: pl.Series) -> torch.Tensor:
    """Soft targets: the mean probabilities, with the subject's weighted by P(activity)."""
    coded, blocks = torch.tensor(tokens.to_numpy()), []
    order = (coded > 1).sum(1).argsort()  # Rows of like length need least padding.
    for block in coded[order].split(256):
        with torch.autocast("cpu"):
            logits = torch.stack([teacher(block // 2, block % 2) for teacher in teachers])
        label, subject = logits.float().unflatten(-1, (2, 3)).softmax(-1).mean(0).unbind(1)
        blocks.append(torch.hstack([label, subject * (1 - label[:, :1])]))
    return torch.cat(blocks)[order.argsort()]


def train_teachers(
    verbs: pl.DataFrame, words: list[str], vectors: np.ndarray
) -> tuple[list[nn.Module], nn.Module]:
    tokens, targets = verbs["teacher"], targets_of(verbs)
    lstms = [fit(Lstms(vectors), tokens, targets, epochs=4, batch=256) for _ in range(2)]
    hard = (judge(lstms, tokens)[:, 0] < 0.98) | (targets[:, 0] == 0)
    tokens, targets = tokens.filter(hard.numpy()), targets[hard]
    return lstms, fit(Transformer(words).train(), tokens, targets, epochs=2, batch=48, rate=2e-4)


def soft_targets(
    verbs: pl.DataFrame, lstms: list[nn.Module], transformer: nn.Module
) -> torch.Tensor:
    targets = judge(lstms, verbs["teacher"])
    doubted = (targets[:, 0] > IN_DOUBT[0]) & (targets[:, 0] < IN_DOUBT[1])
    second = judge([transformer], verbs["teacher"].filter(doubted.numpy()))
    targets[doubted] = 0.3 * targets[doubted] + 0.7 * second
    return targets


def splice(tweets: pl.DataFrame, lexicon: Lexicon, lstms: list[nn.Module]) -> pl.DataFrame:
    """New tweets, since all are labelled: one up to a likely verb, and another from one on."""
    verbs = find_verbs(tweets, lexicon)
    likely = verbs.filter((judge(lstms, verbs["teacher"])[:, 0] < 0.99).numpy())
    halves = likely.join(tweets, on="post_id", maintain_order="left").select(
        start=pl.col("text").str.slice(0, "position"),
        end=pl.col("text").str.slice("position"),
        is_ing=pl.col("text").str.slice("position").str.contains(r"(?i)^\w+ing\b"),
    )
    drawn = halves.sample(SPLICED_TWEETS, with_replacement=True, seed=0)
    text = pl.col("start") + pl.col("end").shuffle(0).over("is_ing")
    return drawn.select(post_id=pl.lit("spliced"), text=text)


def train_student(
    labelled: pl.DataFrame, others: pl.DataFrame, soft: torch.Tensor, vectors: np.ndarray
) -> Student:
    """`soft` has the teachers' targets for `labelled` and then for `others`."""
    blended = (targets_of(labelled) + soft[: len(labelled)]) / 2
    tokens = pl.concat([labelled["student"]] * LABELLED_REPEATS + [others["student"]])
    targets = torch.cat([blended] * LABELLED_REPEATS + [soft[len(labelled) :]])
    return fit(Student(vectors, tokens.dtype.size), tokens, targets, epochs=4, batch=512)


def unlabelled_verbs(
    blogs: pl.DataFrame, posts: pl.DataFrame, lexicon: Lexicon, lstms: list[nn.Module]
) -> pl.DataFrame:
    others = blogs.join(posts, on="text", how="anti").sort("post_id")
    spliced = splice(posts.filter(source="tweet", split="train"), lexicon, lstms)
    drawn = others.sample(UNLABELLED_POSTS, seed=0).select(spliced.columns)
    return find_verbs(pl.concat([drawn, spliced]), lexicon)


def main(data: Path) -> None:
    torch.manual_seed(0)
    blogs, tweets = (read_source(data, source) for source in ("blog", "tweet"))
    words = choose_words(pl.concat([blogs, tweets]))
    vectors, lexicon = word_vectors(pl.concat([blogs, tweets]), words), Lexicon(words)
    posts, labels = read_labelled(data)
    train, dev = (
        with_labels(find_verbs(posts.filter(split=split), lexicon), labels)
        for split in ("train", "dev")
    )
    lstms, transformer = train_teachers(train, words, vectors)
    # The design and the thresholds were chosen on `dev`, before the student was given it too.
    labelled, others = pl.concat([train, dev]), unlabelled_verbs(blogs, posts, lexicon, lstms)
    soft = torch.cat([soft_targets(each, lstms, transformer) for each in (labelled, others)])
    np.savez_compressed(WEIGHTS, **train_student(labelled, others, soft, vectors).quantise(words))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
