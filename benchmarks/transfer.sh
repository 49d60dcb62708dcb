#!/usr/bin/env bash
# The CNN models on other domains, as they are and after adapting on 500 rows.
# Usage: transfer.sh CORPORA [ilp|cups]
set -euo pipefail
corpora=$1 kind=${2:-ilp} out=runs/transfer
mkdir -p $out

# A document for which nothing fits makes the exit status 1, but leaves a whole table whose caption counts it.
# Any other failure ends the script.
table() {
    local status=0 text
    text=$(ilpsum compare "$@") || status=$?
    echo "$text"
    [ $status = 0 ] || [[ $status = 1 && $text = *"wrote no summary for"* ]]
}

adapt() { # the corpus, its split to adapt on, and the budget
    gzip -dc "$corpora/$1/$2.jsonl.gz" | sed -n 1,500p > $out/$1.jsonl
    local systems=(--system lead:k=1 --system first-words) model=$out/$1-$kind
    if [ "$kind" = ilp ]; then
        ilpsum train --train $out/$1.jsonl --words $3 --init ilp -o $model
        ilpsum train --train $out/$1.jsonl --words $3 -o $model-scratch
        systems+=(--system ilp --system $model:label=adapted --system $model-scratch:label=from-scratch)
        unadapted=ilp
    else
        # The combiner and the thresholds need rows that the networks and the trees have not seen.
        sed -n 1,380p $out/$1.jsonl > $out/$1-fit.jsonl
        sed -n 381,500p $out/$1.jsonl > $out/$1-tune.jsonl
        ilpsum train --train $out/$1-fit.jsonl --words $3 --init ilp -o $model-trees
        ilpsum train --mode cups --part extractor --train $out/$1-fit.jsonl --epochs 2 --init cups -o $model
        ilpsum train --mode cups --part combiner --train $out/$1-tune.jsonl --validation $out/$1-tune.jsonl \
            --words $3 --trees $model-trees -o $model
        systems+=(--system cups:decode=ilp --system $model:decode=ilp,label=adapted)
        unadapted=cups:decode=ilp
    fi
    for baseline in first-words $unadapted; do
        table "$corpora/$1/test.jsonl.gz" --words $3 "${systems[@]}" --baseline $baseline
    done
}

adapt scitldr train 25
adapt xsum adapt 30
