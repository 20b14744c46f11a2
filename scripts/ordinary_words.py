"""Rebuild the list of ordinary words that the company-name finder uses.

    python scripts/ordinary_words.py FOLDER... > ingestion/extract/companies/ordinary.txt

A word is ordinary when several filers' annual reports have it in lower case. The most widespread come first.
"""

import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from filingraph.ingestion import sources
from filingraph.ingestion.read import read

FEWEST_FILERS = 2
WORD = re.compile(r"(?<![\w./@])[a-z]{2,}(?![\w/@]|\.\w)")


def main(folders: list[Path]) -> None:
    vocabularies: defaultdict[str, set[str]] = defaultdict(set)
    for refs in sources.discover(folders):
        for document in read([sources.load(ref) for ref in refs]):
            filer = document.filing.filer.name if document.filing.filer else document.filing.source
            vocabularies[filer].update(word for block in document.blocks for word in WORD.findall(block.text))
    filers = Counter(word for vocabulary in vocabularies.values() for word in vocabulary)
    ordinary = [w for w, n in filers.items() if n >= FEWEST_FILERS]
    print("\n".join(sorted(ordinary, key=lambda word: (-filers[word], word))))


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
