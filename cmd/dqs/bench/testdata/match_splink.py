"""Clusters historical_50k with Splink, and prints the F1 and then the seconds that it took."""
import logging
import sys
import time

import duckdb
import pandas
import splink.comparison_library as compare
from splink import DuckDBAPI, Linker, SettingsCreator, block_on

started = time.perf_counter()
records = pandas.read_csv(sys.argv[1], dtype=str)
settings = SettingsCreator(
    link_type="dedupe_only",
    unique_id_column_name="id",
    blocking_rules_to_generate_predictions=[
        block_on("first_name", "surname"),
        block_on("surname", "dob"),
        block_on("first_name", "dob"),
        block_on("postcode_fake", "first_name"),
        block_on("postcode_fake", "surname"),
        block_on("dob", "birth_place"),
    ],
    comparisons=[
        compare.NameComparison("first_name"),
        compare.NameComparison("surname"),
        compare.DateOfBirthComparison("dob", input_is_string=True),
        compare.PostcodeComparison("postcode_fake"),
        *(compare.ExactMatch(column).configure(term_frequency_adjustments=True) for column in ("birth_place", "occupation", "gender")),
    ],
)
connection = duckdb.connect(config={"autoinstall_known_extensions": False})
linker = Linker(records, settings, DuckDBAPI(connection), set_up_basic_logging=False)
logging.disable(logging.WARNING)
linker.training.estimate_probability_two_random_records_match([block_on("first_name", "surname", "dob")], recall=0.6)
linker.training.estimate_u_using_random_sampling(max_pairs=1e6)
for rule in block_on("first_name", "surname"), block_on("dob"):
    linker.training.estimate_parameters_using_expectation_maximisation(rule)
pairs = linker.inference.predict(threshold_match_probability=0.5)
clusters = linker.clustering.cluster_pairwise_predictions_at_threshold(pairs, 0.5).as_pandas_dataframe()
seconds = time.perf_counter() - started

truth = pandas.read_csv(sys.argv[2], dtype=str)
scored = clusters.merge(truth, on="id")


def pairs_sharing(*columns):
    sizes = scored.groupby(list(columns)).size()
    return (sizes * (sizes - 1) / 2).sum()


true_cluster = truth.columns[1]
print("F1", 2 * pairs_sharing("cluster_id", true_cluster) / (pairs_sharing("cluster_id") + pairs_sharing(true_cluster)))
print(seconds)
