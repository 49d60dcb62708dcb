#!/usr/bin/env bash
# Train the shipped CUPS model into runs/cups. Each step resumes if it is interrupted.
# Usage: build_cups.sh CORPORA
set -euo pipefail
cnn=$1/cnn google=$1/google
part() { ilpsum train --mode cups -o runs/cups --part "$@"; }

mkdir -p runs
gzip -dc "$cnn/train-05.jsonl.gz" | sed -n 1,250p > runs/unseen.jsonl # by the networks and the trees
gzip -dc "$cnn/validation.jsonl.gz" | sed -n 1,200p > runs/check.jsonl

part extractor --epochs 1 --train "$cnn"/train-0[0-1].jsonl.gz --validation "$cnn/validation.jsonl.gz"
part plausibility --epochs 2 --train "$google/train.jsonl.gz" --validation "$google/validation.jsonl.gz"
part salience --epochs 1 --train "$cnn/train-00.jsonl.gz" --validation "$cnn/validation.jsonl.gz"
part thresholds --train "$cnn/validation.jsonl.gz" --plausibility 0.6
part combiner --train runs/unseen.jsonl --validation runs/check.jsonl --epochs 3 --words 50 --trees ilp
