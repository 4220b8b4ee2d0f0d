"""Settings of the paper's network."""

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from doings.settings.base import Section


class NetworkSettings(Section):
    encoder_size: int = Field(128, ge=2, multiple_of=2)
    """Length of a document's and a profile's vector. Each direction of the LSTM gives half."""
    classifier_size: PositiveInt = 512
    """Width of the classifier's two hidden layers."""
    document_tokens: PositiveInt = 40
    """A longer post is read as several documents of equal length, none longer than this."""
    sample_documents: PositiveInt = 100
    """Documents drawn afresh from a user's history at each training step."""
    test_documents: PositiveInt = 1000
    """Most documents read from a test user's history."""
    batch_size: PositiveInt = 32
    """Users in a training step."""
    learning_rate: PositiveFloat = 0.001
    """Adam's step size."""
    dropout: float = Field(0, ge=0, lt=1)
    """Share of the inputs of each classifier layer that a training step leaves out."""
    max_epochs: PositiveInt = 100
    """Most passes over the training users."""
    patience: PositiveInt = 10
    """Training stops after this many epochs without a better dev per-class accuracy."""
    min_steps: NonNegativeInt = 700
    """Training does not stop early before this many steps, as a small study has short epochs."""
    dev_k: PositiveInt | None = None
    """The epoch is chosen by the dev users' per-class accuracy at this k. By default it is chosen
    by the mean over every k that is reported, which is steadier with few users."""
