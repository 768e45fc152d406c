# shellcheck shell=bash
# Plays a suite against llama.cpp's server, with a small model on loopback.
conda_install llama 'llama.cpp=*=cpu*'
if [ ! -f "$TOOLS/smollm2.gguf" ]; then
  python3 -m venv "$TOOLS/gguf"
  "$TOOLS/gguf/bin/pip" install --quiet gguf huggingface_hub ml_dtypes safetensors
  "$TOOLS/gguf/bin/python" .ci/extended.d/llama_model.py HuggingFaceTB/SmolLM2-135M-Instruct "$TOOLS/smollm2.part"
  mv "$TOOLS/smollm2.part" "$TOOLS/smollm2.gguf"
fi
(
  port=$(python3 -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
  llama-server --model "$TOOLS/smollm2.gguf" --host 127.0.0.1 --port "$port" --temp 0 --predict 60 --log-disable &
  trap 'kill $!' EXIT
  curl --silent --fail --noproxy 127.0.0.1 --retry 60 --retry-delay 1 --retry-all-errors "http://127.0.0.1:$port/health"
  LLAMA_URL="http://127.0.0.1:$port/v1" go test -count=1 -tags extended -run TestRunAgainstLlamaServer ./cmd/goldset
)
