"""Redact, merge and sample JSONL logs on Spark, into a folder for `goldset ingest`."""

import argparse
import os
import shlex

from pyspark import StorageLevel
from pyspark.sql import Column, DataFrame, SparkSession
from pyspark.sql import functions as F

FLAGS = ("thumbs_down", "escalated", "error", "safety")
CALLS = "array<struct<name: string, args: string, result: string>>"
RECORD = f"""
    id string, input string, output string, timestamp string, note string, count long,
    history array<struct<role: string, content: string, tool_calls: {CALLS}>>,
    context array<struct<id: string, text: string>>, vars string, tool_calls {CALLS},
    signals struct<
        thumbs_down: boolean, escalated: boolean, error: boolean, safety: boolean, cost: double
    >
"""
QUESTION = ("input", "history", "context", "vars")
WORD = r"(\p{IsHan}|[\p{L}&&[^\p{IsHan}]]+)"


def redact(spark: SparkSession, paths: list[str], command: list[str]) -> DataFrame:
    """Pipe each partition through goldset, so that only redacted text is shuffled or cached."""
    lines = spark.sparkContext.textFile(",".join(paths))
    records = lines.pipe(shlex.join(command), env={"PATH": os.environ["PATH"]}, checkCode=True)
    return spark.read.json(records, schema=RECORD, mode="FAILFAST")


def failed() -> Column:
    """Whether a record has any signal but its cost."""
    return F.greatest(*(F.col(f"signals.{flag}") for flag in FLAGS))


def merge(records: DataFrame) -> DataFrame:
    """Make one record of each question in its setting, with its whole count and every signal.

    The output shown is that of the earliest failure, or else of the earliest record.
    """
    shown = ("timestamp", "id", "output", "note", "tool_calls")
    flags = (F.max(f"signals.{flag}").alias(flag) for flag in FLAGS)
    merged = records.groupBy(*QUESTION).agg(
        F.min(F.struct(~failed(), *shown)).alias("shown"),
        F.sum("count").alias("count"),
        F.struct(*flags, F.max("signals.cost").alias("cost")).alias("signals"),
    )
    return merged.select(*QUESTION, "count", "signals", *(f"shown.{c}" for c in shown))


def sample(merged: DataFrame, size: int, rare: int) -> DataFrame:
    """Keep every failure, every input with a rare word, and about `size` to twice that of the rest.

    A sampled record's count is divided by its chance, so traffic shares stay true.
    """
    merged = merged.withColumn("key", F.xxhash64(*QUESTION))
    merged.persist(StorageLevel.DISK_ONLY)
    distinct, traffic = merged.agg(F.count("*"), F.sum("count")).collect()[0]
    if distinct <= size:
        return merged.drop("key")
    words = F.array_distinct(F.regexp_extract_all(F.lower("input"), F.lit(WORD)))
    uses = merged.select("key", "count", F.explode(words).alias("word"))
    # A commoner word than this adds nothing to a record's chance.
    seldom = uses.groupBy("word").agg(F.sum("count").alias("uses"))
    seldom = seldom.where(F.col("uses") < rare * distinct / size)
    rarest = uses.join(seldom, "word").groupBy("key").agg(F.min("uses").alias("uses"))
    chance = F.greatest(
        failed().cast("double"),
        rare / F.col("uses"),
        F.lit(size / distinct),
        F.col("count") * (size / traffic),
    )
    draw = F.pmod("key", F.lit(2**32)) / 2**32
    return (
        merged.join(rarest, "key", "left")
        .where(draw < chance)
        .withColumn("count", F.round(F.col("count") / F.least(chance, F.lit(1))).cast("long"))
        .drop("key", "uses")
    )


def main() -> None:
    """Run the job. Flags that it does not know go to `goldset redact`."""
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("logs", nargs="+", help="JSONL files, folders or globs")
    parser.add_argument("--out", required=True, help="the folder to write, which must be new")
    parser.add_argument("--goldset", default="goldset", help="the program on the executors")
    parser.add_argument("--size", type=int, default=500_000, help="records to sample; 0 keeps all")
    parser.add_argument("--rare", type=int, default=5, help="keep words used at most this often")
    args, redact_flags = parser.parse_known_args()

    spark = SparkSession.builder.appName("goldset").getOrCreate()
    records = merge(redact(spark, args.logs, [args.goldset, "redact", "--records", *redact_flags]))
    if args.size > 0:
        records = sample(records, args.size, args.rare)
    records.sortWithinPartitions("input", "history").write.json(args.out, compression="gzip")


if __name__ == "__main__":
    main()
