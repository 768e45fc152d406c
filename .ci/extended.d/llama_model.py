"""Download a SmolLM2 model from the Hugging Face hub, and write it as GGUF for llama.cpp.

Usage: llama_model.py MODEL FILE
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (it teaches NumPy bfloat16)
from huggingface_hub import snapshot_download
from safetensors.numpy import load_file

folder = Path(snapshot_download(sys.argv[1], allow_patterns=["model.safetensors", "config.json", "tokenizer*.json"]))
config = json.loads((folder / "config.json").read_text())
writer = gguf.GGUFWriter(sys.argv[2], "llama")
writer.add_context_length(config["max_position_embeddings"])
writer.add_embedding_length(config["hidden_size"])
writer.add_feed_forward_length(config["intermediate_size"])
writer.add_block_count(config["num_hidden_layers"])
writer.add_head_count(config["num_attention_heads"])
writer.add_head_count_kv(config["num_key_value_heads"])
writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
writer.add_rope_freq_base(config["rope_theta"])

tokenizer = json.loads((folder / "tokenizer.json").read_text("utf-8"))
vocabulary = tokenizer["model"]["vocab"]
tokens = sorted(vocabulary, key=vocabulary.get)
special = {token["content"] for token in tokenizer["added_tokens"]}
writer.add_tokenizer_model("gpt2")
writer.add_tokenizer_pre("smollm")
writer.add_token_list(tokens)
writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)

names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
head_size = config["hidden_size"] // config["num_attention_heads"]
for name, tensor in load_file(folder / "model.safetensors").items():
    if "q_proj" in name or "k_proj" in name:  # llama.cpp rotates neighbouring pairs, and not a head's two halves
        tensor = tensor.reshape(-1, 2, head_size // 2, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
    precision = "float16" if tensor.ndim > 1 else "float32"
    writer.add_tensor(names.get_name(name, try_suffixes=[".weight"]), tensor.astype(precision))

writer.write_header_to_file()
writer.write_kv_data_to_file()
writer.write_tensors_to_file()
writer.close()
