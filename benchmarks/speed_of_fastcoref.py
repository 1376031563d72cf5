"""Prints the seconds that fastcoref takes over a JSON list of texts, with two sizes of batch.

speed.py runs this in fastcoref's own environment. The network is `FCorefModel` with untrained
weights, on six layers of RoBERTa, which is the shape of distilroberta-base.
"""

import json
import logging
import sys
import tempfile
import time

import datasets
import spacy
import torch
from fastcoref import FCoref
from fastcoref.coref_models.modeling_fcoref import FCorefModel
from transformers import AutoConfig, AutoTokenizer

ENCODER = "FacebookAI/roberta-base"

logging.disable(logging.INFO)
datasets.disable_progress_bars()
torch.set_num_threads(int(sys.argv[1]))
torch.manual_seed(0)
texts = json.load(sys.stdin)
config = AutoConfig.from_pretrained(ENCODER, num_hidden_layers=6)
config.coref_head = {
    "max_span_length": 30,
    "top_lambda": 0.25,
    "ffnn_size": 1024,
    "dropout_prob": 0.3,
    "max_segment_len": 512,
}
with tempfile.TemporaryDirectory() as folder:
    FCorefModel(config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(ENCODER).save_pretrained(folder)
    model = FCoref(folder, device="cpu", nlp=spacy.blank("en"), enable_progress_bar=False)
    model.predict(texts[:1])
    seconds = []
    # Its default batch, and one so small that long texts run alone.
    for batch in (10_000, 512):
        started = time.perf_counter()
        model.predict(texts, max_tokens_in_batch=batch)
        seconds.append(time.perf_counter() - started)
print(*seconds)
