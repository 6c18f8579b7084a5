"""Holds dqs against pyarrow, pandas and openpyxl. It prints each difference, and nothing else.

Usage: readers.py own DQS STORE FOLDER SAMPLES | readers.py public DQS STORE FOLDER DATA
"""
import datetime
import decimal
import glob
import json
import math
import os
import sqlite3
import subprocess
import sys
import uuid

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

mode, DQS, STORE, FOLDER, DATA = sys.argv[1:]
os.chdir(FOLDER)


def dqs(*args):
    return subprocess.run([DQS, *args, "--store", STORE], capture_output=True, text=True)


def must(*args):
    done = dqs(*args)
    if done.returncode != 0:
        sys.exit(f"{args}: {done.stderr}")
    return done


def cleanse(path, column, *more):
    return dqs("cleanse", path, "--kb", "K", "--map", column + "=City", *more)


def same(what, got, want):
    if repr(got) != repr(want):
        print(f"{what}: got {got!r:.300}, want {want!r:.300}")


def same_columns(what, path, source):
    got = pq.read_table(path).select(range(source.num_columns))
    same(what + ", types", got.schema.remove_metadata(), source.schema.remove_metadata())
    for name, ours, theirs in zip(source.column_names, got.columns, source.columns):
        if not ours.equals(theirs):  # as it is if there is a NaN
            same(f"{what}, {name}", ours.to_pylist(), theirs.to_pylist())


def copies(path, column):
    """Yields the outputs that have each of the file's rows. The survivors are all of them if the column is a key."""
    must("cleanse", path, "--kb", "K", "--map", column + "=City", "-o", "cleansed.parquet")
    must("match", path, "--on", column, "--must-agree", column, "-o", "matched.parquet", "--survivors", "survivors.parquet")
    yield from ["cleansed.parquet", "matched.parquet", "survivors.parquet"]


def spelled(value, kind):
    """Returns what dqs must write in JSON for a value that pyarrow has read."""
    if value is None:
        return None
    if isinstance(kind, pa.BaseExtensionType):
        return str(value) if isinstance(value, uuid.UUID) else spelled(value, kind.storage_type)
    if pa.types.is_map(kind):
        return [{"key": spelled(k, kind.key_type), "value": spelled(v, kind.item_type)} for k, v in value]
    if isinstance(value, list):
        return [spelled(item, kind.value_type) for item in value]
    if isinstance(value, dict):
        return {field.name: spelled(value[field.name], field.type) for field in kind}
    if isinstance(value, bytes):
        return value
    if isinstance(value, float) and not math.isfinite(value):
        return "#NaN" if math.isnan(value) else "#+Inf" if value > 0 else "#-Inf"
    if isinstance(value, float):
        return decimal.Decimal(str(value if kind == pa.float64() else np.float32(value)))
    if isinstance(value, datetime.datetime):
        return pd.Timestamp(value)
    return value.isoformat() if isinstance(value, datetime.date) else value


def agrees(ours, theirs):
    if isinstance(theirs, bytes):
        return ours in ("#BINARY " + theirs.hex(), theirs.decode(errors="replace"))
    if isinstance(theirs, pd.Timestamp):
        return pd.Timestamp(ours) == theirs
    if isinstance(theirs, (list, dict)):
        if type(ours) is not type(theirs) or len(ours) != len(theirs):
            return False
        pairs = zip(ours.values(), theirs.values()) if isinstance(theirs, dict) else zip(ours, theirs)
        return all(agrees(*pair) for pair in pairs)
    return ours == theirs


def same_cells(what, output, source):
    lines = [json.loads(line, parse_float=decimal.Decimal) for line in output.split("\n")[:-1]]
    same(what + ", rows", len(lines), source.num_rows)
    for field, column in zip(source.schema, source.columns):
        try:
            values = column.to_pylist()
        except OverflowError:  # Python has no year after 9999
            continue
        for line, value in zip(lines, values):
            if not agrees(line[field.name], spelled(value, field.type)):
                print(f"{what}, {field.name}: got {line[field.name]!r:.200}, want {value!r:.200}")
                break


def every_type(rows):
    def column(values, kind):
        return pa.array([None if i % 7 == 6 else values[i % len(values)] for i in range(rows)], kind)

    moment = datetime.datetime(1960, 3, 1)
    return pa.table({
        "City": pa.array([f"c {i}" for i in range(rows)]),
        "half": column(np.array([1, -0.1, 65504, 6e-8, np.nan], np.float16), pa.float16()),
        "double": column([-0.0, 1e300, math.inf], pa.float64()),
        "unsigned": column([0, 2**64 - 1], pa.uint64()),
        "narrow": column([-2**31, 2**31 - 1], pa.int32()),
        "price": column([decimal.Decimal("-12345678901234567890.12")], pa.decimal128(30, 2)),
        "flag": column([True, False, False], pa.bool_()),
        "bytes": column([b"\xff\x00", b"", b"ab"], pa.binary()),
        "day": column([datetime.date(1, 1, 1)], pa.date32()),
        "seen": column([moment, moment + datetime.timedelta(milliseconds=250)], pa.timestamp("ms")),
        "lists": column([[[1, None], [], None], [], [list(range(50))]], pa.list_(pa.list_(pa.int64()))),
        "parts": column([{"a": "x", "b": [1.5]}, {"a": None, "b": None}], pa.struct({"a": pa.string(), "b": pa.list_(pa.float64())})),
        "pairs": column([[("k", 1), ("l", None)], []], pa.map_(pa.string(), pa.int32())),
    }).append_column(pa.field("id", pa.int64(), nullable=False), pa.array(range(rows), pa.int64()))


def own_parquet():
    for rows, options in [(0, {}), (3000, {"row_group_size": 1000}), (3000, {"data_page_version": "2.0", "data_page_size": 200, "use_dictionary": False})]:
        pq.write_table(every_type(rows), "in.parquet", **options)
        source = pq.read_table("in.parquet")
        same_cells(f"{options} as JSON", cleanse("in.parquet", "City", "--format", "jsonl").stdout, source)
        for output in copies("in.parquet", "City"):
            same_columns(f"{options}, {output}", output, source)
    for name in ["list-v2", "map-v2"]:
        path = f"{DATA}/{name}.parquet"
        same_cells(name, cleanse(path, "City", "--format", "jsonl").stdout, pq.read_table(path))

    # Of two files, each column keeps its type, also one that only the second has.
    pq.write_table(source.slice(0, 5).drop_columns(["lists"]), "first.parquet")
    pq.write_table(source.slice(5, 5).drop_columns(["id"]), "second.parquet")
    must("match", "first.parquet", "--with", "second.parquet", "--on", "City", "-o", "both.parquet")
    both = pq.read_table("both.parquet")
    for name, rows in [("price", slice(0, 10)), ("lists", slice(5, 10)), ("id", slice(0, 5))]:
        same("two files, " + name, (both[name].type, both[name][rows].to_pylist()), (source[name].type, source[name][rows].to_pylist()))


def own_notes():
    frame = pd.read_parquet(f"{DATA}/pandas.parquet")
    for output in copies(f"{DATA}/pandas.parquet", "City"):
        pd.testing.assert_frame_equal(pd.read_parquet(output)[frame.columns], frame)
    must("match", "matched.parquet", "--on", "City", "-o", "again.parquet")
    again = pd.read_parquet("again.parquet")
    pd.testing.assert_frame_equal(again[frame.columns], frame)
    same("a column that made room", list(again["ClusterId_Input"]), [1, 2, 3])

    for name in ["spark-old-dates", "spark-legacy-dates"]:
        notes = dict(pq.read_metadata(f"{DATA}/{name}.parquet").metadata)
        fields = json.loads(notes.pop(b"org.apache.spark.sql.parquet.row.metadata"))["fields"]
        for output in copies(f"{DATA}/{name}.parquet", "City"):
            kept = dict(pq.read_metadata(output).metadata)
            described = json.loads(kept.pop(b"org.apache.spark.sql.parquet.row.metadata"))["fields"]
            same(name + ", notes", sorted(kept.items()), sorted(notes.items()))
            same(name + ", Spark's columns", ([f["name"] for f in described], described[:len(fields)] == fields), (pq.read_schema(output).names, True))
            same_columns(name, output, pq.read_table(f"{DATA}/{name}.parquet"))


def own_query():
    row = ("NYC", 2**63 - 1, -1.25, "2024-02-29", "1999-12-31 23:59:59", b"\x00", 1, "007")
    with sqlite3.connect("data.db") as db:
        db.execute("CREATE TABLE t (City TEXT, n INTEGER, d DECIMAL(5, 2), day DATE, seen DATETIME, b BLOB, ok BOOLEAN, zip TEXT)")
        db.executemany("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [row, (None,) * 8])
    for output in ["t.parquet", "t.xlsx"]:
        must("cleanse", "--from", "data.db", "--query", "SELECT * FROM t", "--kb", "K", "--map", "City=City", "-o", output)
    typed = ["NYC", 2**63 - 1, decimal.Decimal("-1.25"), datetime.date(2024, 2, 29), datetime.datetime(1999, 12, 31, 23, 59, 59), b"\x00", True, "007"]
    same("a query as Parquet", [list(r.values())[:8] for r in pq.read_table("t.parquet").to_pylist()], [typed, [None] * 8])
    cells = [cell.value for cell in openpyxl.load_workbook("t.xlsx").active[2]]
    same("a query as a workbook", cells[1:4] + cells[7:8], [str(2**63 - 1), -1.25, datetime.datetime(2024, 2, 29), "007"])


def own_workbook():
    must("cleanse", f"{DATA}/orders.xlsx", "--kb", "K", "--map", "City=City", "-o", "orders.xlsx")
    ours, theirs = [openpyxl.load_workbook(path).active for path in ["orders.xlsx", f"{DATA}/orders.xlsx"]]
    describe = lambda sheet: (sheet.title, [(c.value, c.number_format) for row in sheet["A2:H4"] for c in row])
    same("a workbook", describe(ours), describe(theirs))


# These are refused, and the message must say this.
REFUSED = {"hadoop_lz4": "compression LZ4", ".encrypted": "encrypted"}
# These are damaged on purpose, or show one reader's bug, or cannot be read by pyarrow.
LEFT_OUT = ["corrupt", "malformed", "large_string_map", "incorrect_map_schema", "int96_from_spark"]


def public():
    paths = [p for p in sorted(glob.glob(f"{DATA}/**/*.parquet*", recursive=True)) if not p.endswith(".json")]
    if not paths:
        print("there is no file")
    for path in paths:
        name = os.path.relpath(path, DATA)
        cause = next((cause for part, cause in REFUSED.items() if part in name), None)
        if cause:
            said = dqs("discover", path, "--input-format", "parquet", "--no-header", "--column", "1").stderr
            if cause not in said:
                print(f"{name}: {said}")
        elif not any(part in name for part in LEFT_OUT):
            source = pq.read_table(path)
            first = source.column_names[0]
            done = cleanse(path, first, "--format", "jsonl")
            same_cells(f"{name} {done.stderr if done.returncode else ''}", done.stdout, source)
            for output in list(copies(path, first))[:2]:
                same_columns(f"{name}, {output}", output, source)
            kept = [row - 1 for row in pq.read_table("survivors.parquet")["RecordId"].to_pylist()]
            same_columns(f"{name}, survivors", "survivors.parquet", source.take(pa.array(kept, pa.int64())))


for check in {"own": [own_parquet, own_notes, own_query, own_workbook], "public": [public]}[mode]:
    check()
