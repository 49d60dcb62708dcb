import hashlib
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import transformers
from safetensors.torch import load_file, save_file

from ilpsum import ModelError
from ilpsum.support.pretrained import load_encoder, load_token_ids, load_tokenizer
from tests.helpers import ROOT

WORDS = "[PAD] [UNK] [CLS] [SEP] [MASK] the sea wall".split()
COMMIT = "a" * 40
COUNT = "import sys; from ilpsum.selection.budget import token_counter; print(token_counter('some/model')('the sea wall'), 'torch' in sys.modules)"


@pytest.fixture
def folder(tmp_path):
    """A whole, tiny encoder."""
    config = transformers.BertConfig(
        vocab_size=len(WORDS), hidden_size=4, num_hidden_layers=1, num_attention_heads=1, intermediate_size=4
    )
    transformers.BertModel(config, add_pooling_layer=False).save_pretrained(tmp_path / "encoder")
    tokenizer = transformers.BertTokenizer(vocab={word: number for number, word in enumerate(WORDS)})
    tokenizer.backend_tokenizer.enable_truncation(2)
    tokenizer.backend_tokenizer.enable_padding(length=9)
    tokenizer.save_pretrained(tmp_path / "encoder")
    return tmp_path / "encoder"


@pytest.fixture
def hub(folder, tmp_path):
    """A stand-in for the hub that serves `folder` as some/model, with an empty cache."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests += 1
            file = folder / self.path.rpartition("/")[2]
            self.body = file.read_bytes() if file.is_file() else b""
            self.send_response(200 if self.body else 404)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("Content-Length", str(len(self.body)))
            if self.body:
                self.send_header("ETag", hashlib.sha1(self.body).hexdigest())
            else:
                self.send_header("X-Error-Code", "EntryNotFound")
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            if server.drops and self.body:
                server.dropped = True
            else:
                self.wfile.write(self.body)

    def run(code):
        settings = {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "NO_PROXY": "127.0.0.1",
            "no_proxy": "127.0.0.1",
            "HF_HUB_OFFLINE": "0",
            "HF_HOME": str(tmp_path / "home"),
            "HF_HUB_CACHE": str(tmp_path / "cache"),
        }
        return subprocess.run(
            [sys.executable, "-c", code], env=os.environ | settings, cwd=ROOT, capture_output=True, text=True
        )

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.drops, server.dropped, server.run = 0, False, False, run
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_tokens_are_neither_cut_off_nor_padded(folder):
    assert load_token_ids(str(folder))("the sea wall") == [5, 6, 7]


def test_a_tokenizer_with_only_a_word_list_is_read(folder):
    (folder / "tokenizer.json").unlink()
    (folder / "vocab.txt").write_text("\n".join(WORDS))
    assert load_token_ids(str(folder))("the sea wall") == [5, 6, 7]


@pytest.mark.parametrize("load", [load_tokenizer, load_token_ids])
@pytest.mark.parametrize("config", [transformers.BertConfig, transformers.GPT2Config, transformers.T5Config])
def test_a_folder_without_tokenizer_files_is_refused(tmp_path, load, config):
    config().save_pretrained(tmp_path)
    with pytest.raises(ModelError, match="could not load the tokenizer"):
        load(str(tmp_path))


def test_a_checkpoint_with_other_keys_or_cut_short_is_refused(folder):
    file = folder / "model.safetensors"
    weights = {key: value.clone() for key, value in load_file(file).items()}
    assert load_encoder(str(folder)).embeddings.word_embeddings.weight.equal(
        weights["embeddings.word_embeddings.weight"]
    )
    save_file({f"other.{key}": value for key, value in weights.items()}, file)
    with pytest.raises(ModelError, match="its checkpoint lacks"):
        load_encoder(str(folder))
    file.write_bytes(file.read_bytes()[:100])
    with pytest.raises(ModelError, match="could not load the encoder"):
        load_encoder(str(folder))


def test_a_fetched_tokenizer_needs_neither_the_hub_nor_torch(hub):
    first = hub.run(COUNT)
    assert first.stdout == "3 False\n" and hub.requests, first.stderr
    hub.requests = 0
    assert hub.run(COUNT).stdout == "3 False\n" and not hub.requests


def test_an_interrupted_download_is_finished(hub, folder, tmp_path):
    cached = tmp_path / "cache" / "models--some--model"
    shutil.copytree(folder, cached / "snapshots" / COMMIT, ignore=shutil.ignore_patterns("tokenizer*"))
    (cached / "refs").mkdir()
    (cached / "refs" / "main").write_text(COMMIT)
    run = hub.run(
        "from ilpsum.support.pretrained import load_tokenizer; print(load_tokenizer('some/model').tokenize('the sea'))"
    )
    assert run.stdout == "['the', 'sea']\n", run.stderr


def test_a_dropped_connection_is_one_of_our_errors(hub):
    hub.drops = True
    run = hub.run("import time; time.sleep = bool; " + COUNT)
    assert hub.dropped
    assert run.stderr.splitlines()[-1].startswith("ilpsum.errors.ModelError: could not load the tokenizer 'some/model'")
