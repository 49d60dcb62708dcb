#!/usr/bin/env bash
# The tables of docs/results.md.
# Usage: tables.sh CORPORA main|writers|cups|baselines|ilp-ablations|cups-ablations [CUPS_MODEL [STORIES]]
set -euo pipefail
cnn=$1/cnn
model=${3:-cups}
table() { ilpsum compare "$cnn/$1.jsonl.gz" --words 50 --format markdown "${@:2}"; }

case $2 in
main)
    table test --system lead-3 --system first-sentences --system "$1/outputs/jecs-cnn-test.jsonl.gz:label=JECS"
    table test --system ilp --system ilp:coherence=false
    ;;
writers)
    ilpsum compare "$1/writers/test.jsonl.gz" --words 50 --format markdown \
        --system first-sentences --system ilp --system ilp:coherence=false
    ;;
cups)
    table test --system "$model:decode=ilp" --system "$model:decode=ilp,coherence=false" --results "runs/$model-test"
    ;;
baselines)
    table test --system first-words --system lexrank --system bigram --system knapsack \
        --system oracle-extractive --system oracle-compressive
    ;;
cups-ablations)
    mkdir -p runs
    gzip -dc "$cnn/test.jsonl.gz" | sed -n "1,${4:-\$}p" > runs/stories.jsonl
    ilpsum compare runs/stories.jsonl --format markdown --system "$model:compression=false,label=extractor alone" \
        --system "$model:label=thresholded" \
        --system "$model:plausibility=0,label=no plausibility" --system "$model:salience=0,label=no salience" \
        --system "$model:coherence=false,label=no coherence" --system "$model:guards=false,label=no guards"
    ;;
ilp-ablations)
    # Each variant trains its own SVM over the shipped trees, on stories that those have not seen.
    mkdir -p runs
    gzip -dc "$cnn/train-05.jsonl.gz" | sed -n 1,500p > runs/ablation.jsonl
    gzip -dc "$cnn/validation.jsonl.gz" | sed -n 1,600p > runs/validation.jsonl
    systems=(--system "ilp:label=syntax only (shipped)" --system "ilp:anaphora=false,label=no anaphoricity")
    variant() {
        [ -d "runs/$1" ] || ilpsum train --train runs/ablation.jsonl --validation runs/validation.jsonl \
            --trees ilp --words 50 --epochs 3 -o "runs/$1" "${@:3}"
        systems+=(--system "runs/$1:label=$2")
    }
    variant sentences "sentences only" --no-compression
    variant discourse "discourse only" --units discourse
    variant both "discourse and syntax" --units both
    table test "${systems[@]}"
    table validation --system ilp --system runs/both
    ;;
esac
