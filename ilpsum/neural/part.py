"""One network with its tokenizer: building it, running it, and its folder."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from peft import LoraConfig, get_peft_model
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from ilpsum.analysis.document import Sentence
from ilpsum.decode.problem import Floats
from ilpsum.errors import first_line
from ilpsum.features.format1.token_table import token_table
from ilpsum.features.targets import stemmed_tokens
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.neural.devices import mixed_precision
from ilpsum.neural.items import Item, Windows
from ilpsum.neural.networks import Extractor, Network, SpanModel, in_encoder
from ilpsum.neural.settings import Architecture
from ilpsum.support import pretrained
from ilpsum.support.folders import reading_model, write_metadata

_BATCH_PIECES = 2_048
_OWN_ENCODER = "encoder"

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def load_tokenizer(architecture: Architecture) -> Any:
    return pretrained.load_tokenizer(architecture.encoder, architecture.revision)


def section_items(
    windows: Windows, section: list[Sentence], vocabulary: Vocabulary | None, read: list[Sentence] | None = None
) -> list[Item]:
    """The extractor's windows over the sentences to `read`, or over all. Side features describe the whole section."""
    tokens = stemmed_tokens(section)
    if not tokens or read == []:
        return []
    items = windows.of_sentences(read or section)
    if vocabulary:
        table = token_table(section, vocabulary)
        row_of = {token.index: row for row, token in enumerate(tokens)}
        for item in items:
            item.side = table[[row_of[key] for key in item.word_keys]].astype(np.float16)
    return items


@dataclass
class Part:
    name: str
    architecture: Architecture
    network: Network
    tokenizer: Any
    vocabulary: Vocabulary | None = None

    @classmethod
    def build(cls, name: str, architecture: Architecture) -> "Part":
        tokenizer = load_tokenizer(architecture)
        encoder = pretrained.load_encoder(architecture.encoder, architecture.revision)
        if getattr(encoder, "pooler", None) is not None:
            encoder.pooler = None
        limit = min(tokenizer.model_max_length, getattr(encoder.config, "max_position_embeddings", 512))
        revision = architecture.revision or _revision(architecture.encoder)
        architecture = replace(architecture, revision=revision, window=min(architecture.window, limit))
        if rank := architecture.lora_rank:
            encoder = get_peft_model(encoder, LoraConfig(r=rank, lora_alpha=2 * rank, target_modules="all-linear"))
        network = Extractor(encoder, architecture.side_features) if name == "extractor" else SpanModel(encoder)
        return cls(name, architecture, network, tokenizer)

    @classmethod
    def load(cls, folder: Path, name: str) -> "Part":
        with reading_model(folder, name) as stored:
            architecture = Architecture(**stored["architecture"])
            if (folder / _OWN_ENCODER).is_dir():
                architecture = replace(architecture, encoder=str(folder / _OWN_ENCODER), revision=None)
            part = cls.build(name, architecture)
            try:
                part.restore(load_file(folder / "weights.safetensors"))
            except (SafetensorError, RuntimeError) as error:
                raise ValueError(first_line(error)) from error
            if name == "extractor" and architecture.side_features:
                part.vocabulary = Vocabulary.load(folder / "vocabulary.json.gz")
        return part

    def learned(self) -> dict[str, torch.Tensor]:
        """What training changes: the heads, and the adapter or the whole encoder."""
        trained = {name for name, parameter in self.network.named_parameters() if parameter.requires_grad}
        return {
            name: tensor.detach().cpu().clone()
            for name, tensor in self.network.state_dict().items()
            if name in trained or not in_encoder(name)
        }

    def restore(self, weights: dict[str, torch.Tensor]) -> None:
        """Take back what `learned` gave. Other keys would leave some weights random, and are refused."""
        if weights.keys() != self.learned().keys():
            raise ValueError("its weights do not match its architecture")
        self.network.load_state_dict(weights, strict=False)

    def save(self, folder: Path, training: dict[str, Any]) -> None:
        """An encoder from the hub is named with its revision. One from a folder is copied in."""
        architecture = self.architecture
        if Path(architecture.encoder).is_dir():
            pretrained.load_encoder(architecture.encoder).save_pretrained(folder / _OWN_ENCODER)
            self.tokenizer.save_pretrained(folder / _OWN_ENCODER)
            architecture = replace(architecture, encoder=_OWN_ENCODER)
        write_metadata(folder, self.name, architecture=asdict(architecture), training=training)
        save_file(self.learned(), folder / "weights.safetensors")
        if self.vocabulary:
            self.vocabulary.save(folder / "vocabulary.json.gz")

    @cached_property
    def windows(self) -> Windows:
        return Windows(self.tokenizer, self.architecture.window)

    def frozen(self, device: torch.device) -> "Part":
        """Ready to score: the adapter is folded into the encoder, which can then no longer be saved."""
        if self.architecture.lora_rank:
            self.network.encoder = self.network.encoder.merge_and_unload()
        self.network.to(device).eval()
        return self

    def predict(self, items: Sequence[Item]) -> list[tuple[Floats, Floats]]:
        """For each item, the probabilities of its spans and of its words."""
        results: dict[int, tuple[Floats, Floats]] = {}
        with torch.inference_mode(), mixed_precision(self.network.encoder.device):
            for numbers in _by_length(items):
                batch = [items[i] for i in numbers]
                span_logits, word_logits = self.network(batch)
                spans = _probabilities(span_logits, [len(item.spans) for item in batch])
                words = _probabilities(word_logits, [len(item.words) for item in batch])
                for i, own_spans, own_words in zip(numbers, spans, words, strict=True):
                    results[i] = own_spans, own_words
        return [results[i] for i in range(len(items))]


def _probabilities(logits: torch.Tensor, counts: list[int]) -> list[Floats]:
    """A batch's logits as probabilities, split into each item's own."""
    probabilities = logits.float().sigmoid().cpu().numpy().astype(float)
    return np.split(probabilities, np.cumsum(counts)[:-1])


def _revision(encoder: str) -> str | None:
    """The commit that a hub name resolved to, which names its folder in the hub's cache."""
    if Path(encoder).is_dir():
        return None
    return Path(transformers.utils.cached_file(encoder, "config.json", local_files_only=True)).parent.name


def _by_length(items: Sequence[Item]) -> Iterator[list[int]]:
    """Batches of similar length, so that little of the work is padding."""
    batch: list[int] = []
    for i in sorted(range(len(items)), key=lambda i: len(items[i].ids)):
        length = len(items[i].ids)
        overflows = length * (len(batch) + 1) > _BATCH_PIECES
        if batch and (overflows or length > 1.4 * len(items[batch[0]].ids) + 8):
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch
