"""The nodes of a telemetry dataset. Only the columns that are read appear, so no personal one."""

from dataclasses import replace

from mapslake.catalog.lineage.datasets import describe_files
from mapslake.catalog.lineage.nodes import Column, Field, Node, copy_columns
from mapslake.registry.telemetry import TelemetrySpec


def describe_telemetry(spec: TelemetrySpec) -> list[Node]:
    source, bronze = describe_files(spec, spec.id, spec.list_columns())

    def of(*columns: tuple[str, ...]) -> tuple[Field, ...]:
        return tuple(Field(bronze.name, headers[0]) for headers in columns if headers)

    times = of(spec.time, spec.time_of_day)
    values = of(spec.long.value) if spec.long else of(*spec.list_columns()[len(times) :])
    silver = Node(
        f"silver.{spec.id}",
        spec.id,
        "upsert_silver",
        f"{spec.title}, as delivered",
        "This dataset's part of silver.samples.",
        {
            "project": Column("text", "Whose delivery it is"),
            "tag": Column("text", "What is measured", of(spec.long.tag) if spec.long else ()),
            "observed_at": Column("timestamp with time zone", "When", times, "converted to UTC"),
            "value": Column("double precision", "In the tag's unit", values, "read as float"),
        },
        also_reads=(bronze.name,),
        definition="SELECT project, tag, observed_at, value FROM silver.samples"
        f" WHERE dataset = '{spec.id}'",
        spec=spec,
    )
    columns = copy_columns(silver)
    if any(tag.cumulative for tag in spec.complete_tags().values()):
        columns["value"] = replace(columns["value"], how="a meter's readings become consumption")
    meaning = "ok, missing, or the rule that objected"
    columns["flag"] = Column("text", meaning, columns["value"].sources, "the tag's rules")
    description = spec.description or spec.title
    gold = Node(
        f"gold.{spec.id}", spec.id, "refresh_gold", spec.title, description, columns, spec=spec
    )
    return [source, bronze, silver, gold]
