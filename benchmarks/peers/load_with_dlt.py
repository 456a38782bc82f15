"""The same versioned load, one row per value, with dlt at its best: Arrow in, CSV files, scd2."""

import os
import sys

import dlt
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

os.environ["RUNTIME__DLTHUB_TELEMETRY"] = "false"
path, folder, compression = sys.argv[1:]
os.environ["DATA_WRITER__DISABLE_COMPRESSION"] = str(compression == "plain")

wide = pyarrow.csv.read_csv(
    path,
    parse_options=pyarrow.csv.ParseOptions(delimiter=";"),
    convert_options=pyarrow.csv.ConvertOptions(column_types={"codice": pa.string()}),
)
names = ["codice", "anno", "attribute", "value"]
long = pa.concat_tables(
    pa.table([wide["codice"], wide["anno"], pa.repeat(name, len(wide)), wide[name]], names)
    for name in wide.column_names[2:]
)
# dlt does not hash Arrow rows itself.
version = pc.binary_join_element_wise(*(column.cast(pa.string()) for column in long.columns), "|")
strategy = {"disposition": "merge", "strategy": "scd2", "row_version_column_name": "version"}
resource = dlt.resource(
    [long.append_column("version", version)], name="figures", write_disposition=strategy
)
destination = dlt.destinations.postgres(os.environ["MAPSLAKE_DATABASE_URL"])
pipeline = dlt.pipeline(
    compression, pipelines_dir=folder, destination=destination, dataset_name=compression
)
pipeline.run(resource, loader_file_format="csv")
