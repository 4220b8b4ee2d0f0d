"""Tiny sentence-transformers models with random weights."""

import string

import torch
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Pooling, Transformer
from transformers import AutoConfig, AutoModel, BertTokenizer

_SPECIAL = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]"]


def toy_model(folder, family="bert", pooling="mean", **config):
    """A model that reads letter by letter, saved in `folder`."""
    letters = string.ascii_lowercase + string.digits
    tokens = [*_SPECIAL, *letters, *(f"##{letter}" for letter in letters), *string.punctuation]
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4}
    sizes["hidden_dim" if family == "distilbert" else "intermediate_size"] = 64
    torch.manual_seed(0)
    network = AutoModel.from_config(
        AutoConfig.for_model(
            family, vocab_size=len(tokens), pad_token_id=1, initializer_range=0.1, **sizes, **config
        )
    )
    for name, weights in network.named_parameters():
        if name.endswith("bias"):
            torch.nn.init.normal_(weights, std=0.05)
    network.save_pretrained(folder)
    BertTokenizer(vocab={token: at for at, token in enumerate(tokens)}).save_pretrained(folder)
    modules = [Transformer(str(folder), max_seq_length=64), Pooling(32, pooling)]
    model = SentenceTransformer(modules=modules, device="cpu")
    model.save(str(folder), create_model_card=False)
    return model
