"""Looks each line of one file up among those of another, and prints the seconds that it took."""
import sys
import time

from rapidfuzz import fuzz, process, utils

values, queries = (open(path).read().splitlines()[1:] for path in sys.argv[1:3])
started = time.perf_counter()
scores = process.cdist(queries, values, scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=90, workers=-1)
scores.argmax(axis=1)
print(time.perf_counter() - started)
