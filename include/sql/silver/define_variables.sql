-- Makes a dataset's variables agree with its spec. One that left the spec stays, for its history.
MERGE INTO silver.variables AS known
USING (
    SELECT name, data_type, aggregation_rule, label, unit, weight_kind, weight_day, weight_precedence,
           true AS is_in_spec
    FROM jsonb_populate_recordset(NULL::silver.variables, %(variables)s)
    UNION ALL
    SELECT name, data_type, aggregation_rule, label, unit, NULL, NULL, NULL, false
    FROM silver.variables
    WHERE dataset = %(dataset)s AND NOT %(variables)s @> jsonb_build_array(jsonb_build_object('name', name))
) AS spec
ON known.dataset = %(dataset)s AND known.name = spec.name
WHEN MATCHED THEN UPDATE SET
    data_type = spec.data_type, aggregation_rule = spec.aggregation_rule, label = spec.label,
    unit = spec.unit, weight_kind = spec.weight_kind, weight_day = spec.weight_day,
    weight_precedence = spec.weight_precedence, is_in_spec = spec.is_in_spec
WHEN NOT MATCHED THEN
    INSERT (dataset, source, name, data_type, aggregation_rule, label, unit,
            weight_kind, weight_day, weight_precedence)
    VALUES (%(dataset)s, %(source)s, spec.name, spec.data_type, spec.aggregation_rule, spec.label,
            spec.unit, spec.weight_kind, spec.weight_day, spec.weight_precedence)
