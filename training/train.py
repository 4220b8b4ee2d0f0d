"""Train the classifier of `doings.extraction.clauses`, and write its weights into the package.

    python training/train.py DATA   # a folder with blogs/, deeds/ and happydb/

Teachers learn from the labels. The student learns from those and from the teachers' judgement of
many more posts, which gives it most of their accuracy at a tenth of their cost.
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
from networks import AFTER, BEFORE, Student, Teacher
from word_vectors import choose_words, word_vectors

TEACHERS = 2
UNLABELLED_POSTS = 60_000
# How much more often the student sees a labelled verb, which is all that it sees of tweets.
LABELLED_REPEATS = 2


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
    network: nn.Module, tokens: pl.Series, targets: torch.Tensor, *, epochs: int, batch: int
) -> nn.Module:
    coded = torch.tensor(tokens.to_numpy())
    batches = [rows for _ in range(epochs) for rows in torch.randperm(len(coded)).split(batch)]
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 5e-3, len(batches), pct_start=0.1)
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
    blocks = []
    for coded in torch.tensor(tokens.to_numpy()).split(1024):
        with torch.autocast("cpu"):
            logits = torch.stack([teacher(coded // 2, coded % 2) for teacher in teachers])
        label, subject = logits.float().unflatten(-1, (2, 3)).softmax(-1).mean(0).unbind(1)
        blocks.append(torch.hstack([label, subject * (1 - label[:, :1])]))
    return torch.cat(blocks)


def main(data: Path) -> None:
    torch.manual_seed(0)
    blogs, tweets = (read_source(data, source) for source in ("blog", "tweet"))
    words = choose_words(pl.concat([blogs, tweets]))
    vectors, lexicon = word_vectors(pl.concat([blogs, tweets]), words), Lexicon(words)
    posts, labels = read_labelled(data)
    labelled = with_labels(find_verbs(posts.filter(pl.col("split") != "test"), lexicon), labels)
    targets = targets_of(labelled)
    teachers = [
        fit(Teacher(vectors), labelled["teacher"], targets, epochs=4, batch=256)
        for _ in range(TEACHERS)
    ]
    others = blogs.join(posts, on="text", how="anti").sort("post_id")
    unlabelled = find_verbs(others.sample(UNLABELLED_POSTS, seed=0), lexicon)
    targets = (targets + judge(teachers, labelled["teacher"])) / 2
    tokens = pl.concat([labelled["student"]] * LABELLED_REPEATS + [unlabelled["student"]])
    targets = torch.cat([targets] * LABELLED_REPEATS + [judge(teachers, unlabelled["teacher"])])
    student = fit(Student(vectors, tokens.dtype.size), tokens, targets, epochs=3, batch=512)
    np.savez_compressed(WEIGHTS, **student.quantise(words))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
