"""The paper's two baselines. Each gives a label for every test review."""

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from doings.yelp.dictionary import count_keywords


def classify_by_svm(train: pl.DataFrame, test: pl.DataFrame, *, seed: int) -> np.ndarray:
    """A linear SVM on TF-IDF. The paper names neither its kernel nor its features."""
    tfidf = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    svm = LinearSVC(class_weight="balanced", random_state=seed)
    svm.fit(tfidf.fit_transform(train["words"].to_list()), train["label"].to_numpy())
    return svm.predict(tfidf.transform(test["words"].to_list()))


def classify_by_keywords(
    train: pl.DataFrame, test: pl.DataFrame, dictionary: pl.DataFrame
) -> np.ndarray:
    """The class with most keywords in the review. Ties go to the larger class."""
    sizes = np.bincount(train["label"].to_numpy())
    return (count_keywords(test["words"], dictionary, len(sizes)) + sizes / sizes.sum()).argmax(1)
