"""What resolving pronouns adds to the time of analysis."""

import time

from common import arguments, rows

from ilpsum.analysis.assemble import assemble
from ilpsum.analysis.coreference.resolver import coreference
from ilpsum.analysis.pipeline import parse_source
from ilpsum.inputs.source import read_source

if __name__ == "__main__":
    without = added = 0.0
    for number, row in enumerate(rows(arguments(__doc__).parse_args().corpora, "cnn/validation")[:151]):
        started = time.process_time()
        source = read_source(row.content)
        document = assemble(source.text, source.blocks, parse_source(source, "spacy"))
        parsed = time.process_time()
        coreference(document)
        if number:  # the first story loads the models
            without, added = without + parsed - started, added + time.process_time() - parsed
    print(f"pronoun resolution adds {added / without:.0%} to analysis")
