# shellcheck shell=bash
# Compares each supported architecture with PyTorch, and HDBSCAN with scikit-learn, on public texts.
conda_install torch python=3.12 pytorch-cpu scikit-learn pip
torch_python="$TOOLS/torch/bin/python"
"$torch_python" -m pip install --quiet sentence-transformers
references=$(mktemp -d)
: "${GOLDSET_DATA:?must name the folder of public data sets}"

for model in embed:sentence-transformers/{all-MiniLM-L6-v2,all-mpnet-base-v2,paraphrase-multilingual-MiniLM-L12-v2} \
  ner:dslim/{bert-base-NER,bert-base-NER-uncased,distilbert-NER} \
  nli:{cross-encoder/nli-MiniLM2-L6-H768,MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli}; do
  (cd / && "$TOOLS/goldset-pull" models pull "${model%%:*}" --from "${model#*:}")
  "$torch_python" internal/model/bert/testdata/reference.py "${model%%:*}" "${model#*:}" --sample 150 \
    "$GOLDSET_DATA"/{banking77,pii,xsid_zh,bitext_replies}.jsonl >"$references/${model##*/}.json"
done
GOLDSET_REFERENCE="$references" go test -count=1 -v -run TestAgainstPyTorch ./internal/model/bert
GOLDSET_REFERENCE="$references" GODEBUG=cpu.avx512f=off,cpu.avxvnni=off go test -count=1 -v -run TestAgainstPyTorch/./int8 ./internal/model/bert
GOARCH=arm64 go test -count=1 -v -exec qemu-aarch64 -run TestAgainstPyTorch ./internal/model/bert
GOLDSET_TEST_NER=1 go test -count=1 -run TestRealModel ./internal/traffic/redact

"$torch_python" internal/mining/cluster/hdbscan/testdata/reference.py "$GOLDSET_DATA"/{banking77,bitext,clinc150}.jsonl >"$references/hdbscan"
GOLDSET_REFERENCE="$references/hdbscan" go test -count=1 -v -run TestAgainstScikitLearn ./internal/mining/cluster/hdbscan
rm -r "$references"
