"""One network with its tokenizer: building it, running it, and its folder."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers
from peft import LoraConfig, get_peft_model
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from ilpsum.decode.problem import Floats
from ilpsum.errors import first_line
from ilpsum.features.vocabulary import Vocabulary
from ilpsum.neural.frozen import Top, frozen_states
from ilpsum.neural.items import Item, Windows
from ilpsum.neural.networks import Extractor, Network, SpanModel, in_encoder
from ilpsum.neural.settings import Architecture
from ilpsum.support import pretrained
from ilpsum.support.folders import reading_model, write_metadata

_BATCH_PIECES = {"cpu": 2_048, "mps": 8_192, "cuda": 16_384}
_STATES_DROPPED = {"extractor": 0.15, "salience": 0.15, "plausibility": 0.3}
# A new part takes the copy that `ilpsum download` has fetched, and that the parts beside it use.
_SHIPPED_REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "facebook/bart-large-cnn": "37f520fa929c961707657b28798b30c003dd100b",
}
_OWN_ENCODER = "encoder"
VOCABULARY = "vocabulary.json.gz"

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()


def load_windows(architecture: Architecture) -> Windows:
    tokenizer = pretrained.load_tokenizer(architecture.encoder, architecture.revision)
    return Windows(tokenizer, architecture.window, running=architecture.frozen)


@dataclass
class Part:
    name: str
    architecture: Architecture
    windows: Windows
    network: Network
    vocabulary: Vocabulary | None = None

    @classmethod
    def build(cls, name: str, architecture: Architecture) -> "Part":
        revision = architecture.revision or _SHIPPED_REVISIONS.get(architecture.encoder)
        source = architecture.encoder, revision
        if architecture.frozen:
            encoder = Top(frozen_states(*source), _STATES_DROPPED[name])
            config = encoder.states.encoder.config
        else:
            encoder = _trainable(pretrained.load_encoder(*source), architecture.lora_rank)
            config = encoder.config
        tokenizer = pretrained.load_tokenizer(*source)
        limit = min(tokenizer.model_max_length, getattr(config, "max_position_embeddings", 512))
        revision = revision or _revision(architecture.encoder)
        architecture = replace(architecture, revision=revision, window=min(architecture.window, limit))
        windows = Windows(tokenizer, architecture.window, running=architecture.frozen)
        if name == "extractor":
            return cls(name, architecture, windows, Extractor(encoder, architecture.side_features))
        return cls(name, architecture, windows, SpanModel(encoder, architecture.edges))

    @classmethod
    def load(cls, folder: Path, name: str) -> "Part":
        with reading_model(folder, name) as stored:
            architecture = Architecture.stored(stored["architecture"])
            if (folder / _OWN_ENCODER).is_dir():
                architecture = replace(architecture, encoder=str(folder / _OWN_ENCODER), revision=None)
            part = cls.build(name, architecture)
            try:
                part.restore(load_file(folder / "weights.safetensors"))
            except (SafetensorError, RuntimeError) as error:
                raise ValueError(first_line(error)) from error
            if name == "extractor" and architecture.side_features:
                part.vocabulary = Vocabulary.load(folder / VOCABULARY)
        return part

    def learned(self) -> dict[str, torch.Tensor]:
        """What training changes: the heads, and the adapter, the layers on top or the whole encoder."""
        trained = {name for name, parameter in self.network.named_parameters() if parameter.requires_grad}
        return {
            name: tensor.detach().cpu().clone()
            for name, tensor in self.network.state_dict().items()
            if name in trained or not in_encoder(name) or self.architecture.frozen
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
            pretrained.copy_encoder(architecture.encoder, folder / _OWN_ENCODER)
            self.windows.tokenizer.save_pretrained(folder / _OWN_ENCODER)
            architecture = replace(architecture, encoder=_OWN_ENCODER)
        write_metadata(folder, self.name, architecture=asdict(architecture), training=training)
        weights = self.learned()
        if architecture.frozen or architecture.lora_rank:  # fine-tuning a whole encoder moves it too little for this
            weights = {name: tensor.half() for name, tensor in weights.items()}
        save_file(weights, folder / "weights.safetensors")
        if self.vocabulary:
            self.vocabulary.save(folder / VOCABULARY)

    def ready(self, device: torch.device) -> "Part":
        """Ready to score: the adapter is folded into the encoder, which can then no longer be saved."""
        if self.architecture.lora_rank:
            self.network.encoder = self.network.encoder.merge_and_unload()
        self.network.to(device).eval()
        return self

    def predict(self, items: Sequence[Item]) -> list[tuple[Floats, Floats]]:
        """For each item, the probabilities of its spans and of its words."""
        results: dict[int, tuple[Floats, Floats]] = {}
        with torch.no_grad():
            for numbers in _by_length(items, _BATCH_PIECES[self.network.device.type]):
                batch = [items[i] for i in numbers]
                span_logits, word_logits = self.network(batch)
                spans = _probabilities(span_logits, [len(item.spans) for item in batch])
                words = _probabilities(word_logits, [len(item.words) for item in batch])
                for i, own_spans, own_words in zip(numbers, spans, words, strict=True):
                    results[i] = own_spans, own_words
        return [results[i] for i in range(len(items))]


def _trainable(encoder: Any, lora_rank: int) -> Any:
    if getattr(encoder, "pooler", None) is not None:
        encoder.pooler = None
    if not lora_rank:
        return encoder
    return get_peft_model(encoder, LoraConfig(r=lora_rank, lora_alpha=2 * lora_rank, target_modules="all-linear"))


def _probabilities(logits: torch.Tensor, counts: list[int]) -> list[Floats]:
    """A batch's logits as probabilities, split into each item's own."""
    probabilities = logits.sigmoid().cpu().numpy().astype(float)
    return np.split(probabilities, np.cumsum(counts)[:-1])


def _revision(encoder: str) -> str | None:
    """The commit that a hub name resolved to, which names its folder in the hub's cache."""
    if Path(encoder).is_dir():
        return None
    return Path(transformers.utils.cached_file(encoder, "config.json", local_files_only=True)).parent.name


def _by_length(items: Sequence[Item], most_pieces: int) -> Iterator[list[int]]:
    """Batches of similar length, so that little of the work is padding."""
    batch: list[int] = []
    for i in sorted(range(len(items)), key=lambda i: len(items[i].ids)):
        length = len(items[i].ids)
        overflows = length * (len(batch) + 1) > most_pieces
        if batch and (overflows or length > 1.4 * len(items[batch[0]].ids) + 8):
            yield batch
            batch = []
        batch.append(i)
    if batch:
        yield batch
