"""Hugging Face tokenizers and encoders, by name or from a folder.

A copy on this machine is tried first, so that it works offline and starts at once. transformers makes up whatever
it does not find: a tokenizer that knows no words, or random weights. Here such a copy counts as missing.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ilpsum.errors import ModelError, first_line, needing, require

_TOKENIZER_FILE = "tokenizer.json"
_UNUSED_WEIGHTS = ("pooler.", "decoder.")  # a checkpoint may leave these out, since nothing here reads them
_DECODER_DEPTHS = ("decoder_layers", "num_decoder_layers")  # as BART's family and T5's call it


def load_tokenizer(name: str, revision: str | None = None) -> Any:
    transformers = require("transformers", "tokens", "reading this tokenizer")

    def load(local: bool) -> Any:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=revision, local_files_only=local)
        ids = tokenizer("the 1", add_special_tokens=False)["input_ids"]
        if not tokenizer.decode(ids, skip_special_tokens=True).strip():
            raise ValueError("its vocabulary files are missing")
        return tokenizer

    return _local_first(load, "tokenizer", name)


def load_encoder(name: str, revision: str | None = None, *, with_classifier: bool = False) -> Any:
    """The encoder in float32, with every weight read from its checkpoint. A decoder, if there is one, is left out."""
    model = _load_model(name, revision, with_classifier)
    return model.get_encoder() if model.config.is_encoder_decoder else model


def copy_encoder(source: str, folder: Path) -> None:
    _load_model(source, None, with_classifier=False).save_pretrained(folder)


def _load_model(name: str, revision: str | None, with_classifier: bool) -> Any:
    transformers = require("transformers", "neural", "an encoder")
    loader = transformers.AutoModelForSequenceClassification if with_classifier else transformers.AutoModel

    def load(local: bool) -> Any:
        config = transformers.AutoConfig.from_pretrained(name, revision=revision, local_files_only=local)
        config.update({depth: 0 for depth in _DECODER_DEPTHS if hasattr(config, depth)})
        model, loading = loader.from_pretrained(
            name, revision=revision, config=config, local_files_only=local, dtype="float32", output_loading_info=True
        )
        missing = sorted(key for key in loading["missing_keys"] if not key.startswith(_UNUSED_WEIGHTS))
        if missing:
            raise ValueError(f"its checkpoint lacks {len(missing)} of the weights, such as {missing[0]}")
        return model

    return _local_first(load, "encoder", name)


def load_token_ids(name: str) -> Callable[[str], list[int]]:
    """A function from text to token ids, without special tokens.

    transformers imports torch to load any tokenizer, so it is used only for those that have no tokenizer.json.
    """
    with needing("tokens", "counting tokens"):
        from tokenizers import Tokenizer

    def load(local: bool) -> Any:
        file = _tokenizer_file(name, local)
        return None if file is None else Tokenizer.from_file(file)

    tokenizer = _local_first(load, "tokenizer", name)
    if tokenizer is None:
        converted = load_tokenizer(name)
        return lambda text: converted(text, add_special_tokens=False, verbose=False)["input_ids"]
    tokenizer.no_truncation()  # the file may ask for either
    tokenizer.no_padding()
    return lambda text: tokenizer.encode(text, add_special_tokens=False).ids


def _tokenizer_file(name: str, local: bool) -> str | None:
    """The path of the model's tokenizer.json, or None where it is known to have none."""
    from huggingface_hub import errors, hf_hub_download, try_to_load_from_cache

    if Path(name).is_dir():
        file = Path(name) / _TOKENIZER_FILE
        return str(file) if file.is_file() else None
    cached = try_to_load_from_cache(name, _TOKENIZER_FILE)
    if cached is not None:  # a path, or the cache's note that there is no such file
        return cached if isinstance(cached, str) else None
    try:
        return str(hf_hub_download(name, _TOKENIZER_FILE, local_files_only=local))
    except errors.RemoteEntryNotFoundError:
        return None


def _local_first(load: Callable[[bool], Any], kind: str, name: str) -> Any:
    """Call `load` on the local files, and then, for a hub name, with the network."""
    is_folder = Path(name).is_dir()
    for local in (True,) if is_folder else (True, False):
        try:
            return load(local)
        except Exception as error:  # the libraries' errors for a broken file or connection have no narrower base
            failure = error
    if is_folder:
        advice = "copy all of its files into that folder again"
    else:
        advice = "give a Hugging Face name or a folder, and run once while online"
    raise ModelError(f"could not load the {kind} '{name}' ({first_line(failure)}); {advice}") from failure
