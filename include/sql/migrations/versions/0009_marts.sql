-- Marts: gold tables that join datasets. They are built here, so that SQL alone can refresh them.
INSERT INTO silver.territory_types VALUES
    ('slo', 'Homogeneous local system', 'mapslake', 'SLO and the code of its head', NULL);

-- The files of include/sql/gold, as the last run found them. A query is kept as text: a view
-- would stop the tables that it reads from being reshaped.
CREATE TABLE private.mart_definitions (
    mart text PRIMARY KEY,
    version text NOT NULL,
    title text NOT NULL,
    query text NOT NULL,
    checks text,
    key text,
    indexes text[] NOT NULL,
    needs text[] NOT NULL,  -- each is `table.column`, or several with ' or ' between them
    datasets text[] NOT NULL,
    parents text[] NOT NULL,
    is_computed boolean NOT NULL,
    shaped_version text  -- the version that the table's key and indexes follow
);

CREATE TABLE silver.mart_builds (
    mart text PRIMARY KEY,
    fingerprint text NOT NULL,
    row_count integer NOT NULL,
    sources text[] NOT NULL,  -- the loaded datasets that went in, through other marts too
    missing text[] NOT NULL,  -- the needs that were not met, and left it empty
    built_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

CREATE VIEW private.dataset_builds AS
SELECT dataset, fingerprint FROM silver.gold_builds
UNION ALL
SELECT dataset, fingerprint FROM silver.telemetry_builds;

-- What Python hands to the marts that SQL cannot compute. They are empty between builds.
CREATE UNLOGGED TABLE private.computed_isochrones (
    codice_istat text, isochrone geometry, reachable text[], population integer, time_source text
);
CREATE UNLOGGED TABLE private.computed_attractors (
    codice_istat text, level integer, label text, total float8, health float8, education float8,
    commerce float8, transport float8, head text, centre text, minutes float8, is_distant boolean,
    time_source text, unknown text[]
);

-- The query for the figures of `table.column` in gold, at the totals of its dimensions.
CREATE FUNCTION gold.select_figures(attribute text, wanted_year integer) RETURNS text
LANGUAGE plpgsql STABLE AS $$
DECLARE
    table_name text := split_part(attribute, '.', 1);
    wanted text := split_part(attribute, '.', 2);
    present text[] := ARRAY(
        SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(format('gold.%I', table_name))
    );
    year text := CASE WHEN 'anno' = ANY (present) THEN 'anno' ELSE '0' END;
BEGIN
    IF NOT wanted = ANY (present) THEN
        RETURN $q$SELECT '', 0, '', '', '', false WHERE false$q$;
    END IF;
    RETURN format(
        'SELECT codice_istat::text, %s, %s, %3$I::text, %s, %3$I IS NOT NULL FROM gold.%5$I WHERE true %s %s',
        year,
        CASE WHEN 'periodo' = ANY (present) THEN 'periodo' ELSE $q$''::text$q$ END,
        wanted,
        CASE WHEN wanted || '_status' = ANY (present) THEN quote_ident(wanted || '_status') ELSE 'NULL::text' END,
        table_name,
        format('AND %s = ', year) || wanted_year,
        (
            SELECT string_agg(format(' AND %I = %L', total.key, total.value), '')
            FROM silver.variables AS variable
            JOIN silver.series ON series.variable_id = variable.id AND series.is_total,
                jsonb_each_text(series.dimensions) AS total
            WHERE (variable.dataset, variable.name) = (table_name, wanted) AND total.key = ANY (present)
        )
    );
END $$;

-- Those figures. None if they are not loaded.
CREATE FUNCTION gold.read_figures(attribute text, wanted_year integer DEFAULT NULL)
RETURNS TABLE (codice_istat text, anno integer, periodo text, value text, status text, is_filled boolean)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN QUERY EXECUTE gold.select_figures(attribute, wanted_year);
END $$;

-- The latest period that has figures, as an object by code.
CREATE FUNCTION gold.read_latest(attribute text, wanted_year integer DEFAULT NULL, OUT figures jsonb)
LANGUAGE plpgsql STABLE AS $$
BEGIN
    EXECUTE format($q$
        WITH figures (code, anno, periodo, value, status, is_filled) AS NOT MATERIALIZED (%s)
        SELECT jsonb_object(array_agg(code), array_agg(value)) FROM figures
        WHERE is_filled AND (anno, periodo) = (
            SELECT anno, periodo FROM figures WHERE is_filled GROUP BY 1, 2 ORDER BY 1 DESC, 2 DESC LIMIT 1
        )
    $q$, gold.select_figures(attribute, wanted_year)) INTO figures;
END $$;

-- For every comune that there has been, the comune of today that it is or has merged into.
CREATE VIEW silver.heirs AS
WITH RECURSIVE current AS (
    SELECT territory_id, identifier
    FROM silver.territory_identifiers AS code
    JOIN silver.territories AS territory ON territory.id = code.territory_id
    WHERE scheme = 'istat' AND type_code = 'comune'
      AND daterange(code.valid_from, code.valid_to) @> current_date
), walk AS (
    SELECT territory_id, territory_id AS heir_id, identifier FROM current
    UNION
    SELECT predecessor_id, heir_id, identifier
    FROM walk
    JOIN silver.territory_relationships ON successor_id = walk.territory_id
    WHERE relationship_type IN ('merger', 'incorporation')
      AND predecessor_id NOT IN (SELECT territory_id FROM current)
)
SELECT DISTINCT ON (territory_id) territory_id, heir_id, identifier AS codice_istat
FROM walk
ORDER BY territory_id, identifier;

-- Repeats a line with YYYY for each year, spells out {completeness_pct}, and turns each
-- {table.column@year by key} into a look-up.
CREATE FUNCTION private.expand_mart(query text) RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
    yearly text[];
BEGIN
    FOR yearly IN SELECT regexp_matches(query, '^(.*\{([\w.]+)@YYYY.* (AS \w+).*)$', 'gn') LOOP
        query := replace(query, yearly[1], coalesce((
            SELECT string_agg(replace(yearly[1], 'YYYY', anno::text), E'\n' ORDER BY anno DESC)
            FROM unnest(ARRAY(SELECT DISTINCT anno FROM gold.read_figures(yearly[2]))) AS anno
            WHERE strpos(query, replace(yearly[3], 'YYYY', anno::text)) = 0
        ), ''));
    END LOOP;
    query := replace(query, '{completeness_pct}', (
        SELECT format('(100.0 * num_nonnulls(%s) / %s)', string_agg(name, ', '), count(name))
        FROM string_to_table(query, E'\n') AS line, substring(line, '(?i) AS (\w+)[,\s]*$') AS name
        WHERE line ~ '\{\w+\.\w+' AND name !~ '^anno_'
    ));
    query := regexp_replace(query, '\{(\w+\.\w+(@\d+)?)\}', '{\1 by codice_istat}', 'g');
    RETURN regexp_replace(
        query, '\{(\w+\.\w+)@?(\d*) by ([\w.]+)\}',
        $q$((SELECT gold.read_latest('\1', nullif('\2', '')::integer)) ->> \3::text)$q$, 'g'
    );
END $$;

CREATE FUNCTION private.fingerprint_mart(wanted text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT md5(ROW(
        version,
        (SELECT content_hash FROM silver.foundation_builds ORDER BY id DESC LIMIT 1),
        -- A change may be announced ahead of its day.
        (SELECT max(valid_from) FROM silver.territory_identifiers
         WHERE scheme = 'istat' AND valid_from <= current_date),
        (SELECT max(name.valid_from) FROM silver.territory_names AS name
         JOIN silver.territories AS territory ON territory.id = name.territory_id
         WHERE type_code <> 'slo' AND name.valid_from <= current_date),
        (SELECT max(event_date) FROM silver.territory_relationships WHERE event_date <= current_date),
        ARRAY(SELECT fingerprint FROM private.dataset_builds WHERE dataset = ANY (datasets) ORDER BY 1),
        ARRAY(SELECT fingerprint FROM silver.mart_builds WHERE mart = ANY (parents) ORDER BY 1)
    )::text)
    FROM private.mart_definitions WHERE mart = wanted
$$;

CREATE FUNCTION private.is_mart_stale(wanted text) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT to_regclass(format('gold.%I', wanted)) IS NULL OR private.fingerprint_mart(wanted)
        IS DISTINCT FROM (SELECT fingerprint FROM silver.mart_builds WHERE mart = wanted)
$$;

CREATE FUNCTION private.list_unmet_needs(wanted text) RETURNS text[] LANGUAGE sql STABLE AS $$
    SELECT ARRAY(
        SELECT need FROM private.mart_definitions, unnest(needs) AS need
        WHERE mart = wanted AND NOT EXISTS (
            SELECT FROM string_to_table(need, ' or ') AS attribute, gold.read_figures(attribute) WHERE is_filled
        )
    )
$$;

-- Gives the table its query's columns, in place. Returns them.
CREATE FUNCTION private.shape_mart(definition private.mart_definitions, query text) RETURNS text[]
LANGUAGE plpgsql AS $$
DECLARE
    target text := format('gold.%I', definition.mart);
    is_redefined boolean := definition.version IS DISTINCT FROM definition.shaped_version;
    loses_columns boolean;
    changes text;
    columns text[];
    shapes text[];
    name text;
BEGIN
    EXECUTE format(E'CREATE TEMPORARY TABLE mart_shape AS %s\nWITH NO DATA', query);
    IF to_regclass(target) IS NULL THEN
        -- With room beside it, a row's next version needs no new entries in the indexes.
        EXECUTE format('CREATE TABLE %s () WITH (fillfactor = 45)', target);
    END IF;
    WITH described AS (
        SELECT attrelid = target::regclass AS is_old, attnum, attname, atttypid = 'geometry'::regtype AS is_shape,
               format_type(atttypid, atttypmod) AS type
        FROM pg_attribute
        WHERE attrelid IN (target::regclass, 'pg_temp.mart_shape'::regclass) AND attnum > 0 AND NOT attisdropped
    ), compared AS (
        SELECT *, count(*) OVER (PARTITION BY attname, type) = 1 AS differs FROM described
    )
    SELECT
        bool_or(is_old AND differs),
        string_agg(
            format(CASE WHEN is_old THEN 'DROP %I' ELSE 'ADD %I %s' END, attname, type), ', '
            ORDER BY is_old DESC, attnum
        ) FILTER (WHERE differs),
        array_agg(attname ORDER BY attnum) FILTER (WHERE NOT is_old),
        coalesce(array_agg(attname) FILTER (WHERE is_shape AND NOT is_old), '{}')
    INTO loses_columns, changes, columns, shapes FROM compared;
    DROP TABLE pg_temp.mart_shape;
    IF changes IS NULL AND NOT is_redefined THEN
        RETURN columns;  -- Without the locks below, which make readers wait.
    END IF;

    IF is_redefined OR loses_columns THEN
        EXECUTE format('DELETE FROM %s', target);  -- Its rows may not fit the new key.
    END IF;
    EXECUTE format('ALTER TABLE %s %s', target, concat_ws(', ',
        format('DROP CONSTRAINT IF EXISTS %I', definition.mart || '$key'), changes,
        format('ADD CONSTRAINT %I ', definition.mart || '$key') || 'PRIMARY KEY (' || definition.key || ')'
    ));
    FOREACH name IN ARRAY shapes LOOP
        -- A large shape is kept apart from its row, and is not copied with it.
        EXECUTE format('ALTER TABLE %s ALTER %I SET STORAGE EXTERNAL', target, name);
    END LOOP;
    FOREACH name IN ARRAY definition.indexes LOOP
        EXECUTE format(
            'CREATE INDEX IF NOT EXISTS %I ON %s USING %s (%I)', definition.mart || '$' || name, target,
            CASE WHEN name = ANY (shapes) THEN 'gist' ELSE 'btree' END, name
        );
    END LOOP;
    EXECUTE format('COMMENT ON TABLE %s IS %L', target, definition.title);
    UPDATE private.mart_definitions SET shaped_version = version WHERE mart = definition.mart;
    RETURN columns;
END $$;

-- Makes the table's rows those of the query. With a key, each is rewritten in place, around the
-- shapes that have not changed: writing and indexing those would be most of the work.
CREATE FUNCTION private.write_mart(target regclass, key text, columns text[], query text, OUT written integer)
LANGUAGE plpgsql AS $$
DECLARE
    insertion text;
    updates text;
BEGIN
    SELECT
        format(E'INSERT INTO %s AS old (%s) (%s\n)', target, string_agg(quote_ident(name), ', ' ORDER BY place), query),
        string_agg(format(
            CASE WHEN atttypid = 'geometry'::regtype
                THEN '%1$I = CASE WHEN old.%1$I = excluded.%1$I THEN old.%1$I ELSE excluded.%1$I END'
                ELSE '%1$I = excluded.%1$I' END,
            name
        ), ', ')
    INTO insertion, updates
    FROM unnest(columns) WITH ORDINALITY AS listed (name, place)
    JOIN pg_attribute ON (attrelid, attname) = (target, name);
    IF key IS NOT NULL THEN
        BEGIN
            EXECUTE format($q$
                WITH written AS (%3$s ON CONFLICT (%2$s) DO UPDATE SET %4$s RETURNING %2$s),
                    gone AS (DELETE FROM %1$s WHERE (%2$s) IN (SELECT %2$s FROM %1$s EXCEPT TABLE written))
                SELECT count(*) FROM written
            $q$, target, key, insertion, updates) INTO written;
            RETURN;
        EXCEPTION WHEN cardinality_violation THEN
            NULL;  -- The query repeats a key. The plain insert below fails too, and names it.
        END;
    END IF;
    EXECUTE format('DELETE FROM %s', target);
    EXECUTE insertion;
    GET DIAGNOSTICS written = ROW_COUNT;
END $$;

-- Replaces a mart's rows, or raises if a check fails. Whoever computes its rows first passes the
-- fingerprint from before: an update that arrives meanwhile must leave the mart stale.
CREATE FUNCTION private.refresh_mart(wanted text, read_as text DEFAULT NULL) RETURNS void
LANGUAGE plpgsql SET jit = off SET work_mem = '64MB' SET max_parallel_workers_per_gather = 0
-- The planner cannot count the rows behind a function or a test on dates, and guesses few.
SET enable_nestloop = off
-- A sample of 3,000 rows serves until autovacuum takes its own.
SET default_statistics_target = 10 AS $$
DECLARE
    definition private.mart_definitions;
    parent private.mart_definitions;
    target text := format('gold.%I', wanted);
    query text;
    columns text[];
    unmet text[];
    written integer := 0;
    result record;
BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('marts', 0));
    SELECT * INTO STRICT definition FROM private.mart_definitions WHERE mart = wanted;
    FOR parent IN SELECT * FROM private.mart_definitions WHERE mart = ANY (definition.parents)
        ORDER BY array_position(definition.parents, mart)
    LOOP
        IF NOT parent.is_computed AND private.is_mart_stale(parent.mart) THEN
            PERFORM private.refresh_mart(parent.mart);
        ELSIF to_regclass(format('gold.%I', parent.mart)) IS NULL THEN
            PERFORM private.shape_mart(parent, private.expand_mart(parent.query));
        END IF;
    END LOOP;
    read_as := coalesce(read_as, private.fingerprint_mart(wanted));
    unmet := private.list_unmet_needs(wanted);
    query := private.expand_mart(definition.query);
    columns := private.shape_mart(definition, query);
    IF unmet = '{}' THEN
        written := private.write_mart(target::regclass, definition.key, columns, query);
        EXECUTE format('ANALYZE %s', target);
    ELSE
        EXECUTE format('DELETE FROM %s', target);
        RAISE NOTICE 'gold.% is empty: it needs %', wanted, array_to_string(unmet, '; ');
    END IF;
    IF unmet = '{}' AND definition.checks IS NOT NULL THEN
        FOR result IN EXECUTE definition.checks LOOP
            IF cardinality(result.faults) > 0 THEN
                RAISE check_violation USING MESSAGE = format(
                    'the check "%s" fails for %s: %s', result.name, cardinality(result.faults),
                    array_to_string(result.faults[:5], ', ')
                );
            END IF;
            INSERT INTO quality.check_results (dataset, name, metric, outcome)
            VALUES (wanted, result.name, result.metric, 'passed');
        END LOOP;
    END IF;
    DELETE FROM silver.mart_builds WHERE mart = wanted;
    INSERT INTO silver.mart_builds VALUES (wanted, read_as, written, ARRAY(
        SELECT dataset FROM private.dataset_builds WHERE dataset = ANY (definition.datasets) AND written > 0
        UNION
        SELECT unnest(sources) FROM silver.mart_builds WHERE mart = ANY (definition.parents) AND written > 0
        ORDER BY 1
    ), unmet);
END $$;
