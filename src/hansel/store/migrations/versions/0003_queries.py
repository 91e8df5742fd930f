"""Indexes, evidence and totals for queries across the fleet."""

from alembic import op

revision = "0003"
down_revision = "0002"

# A facet is a term such as "agent flat-finder". No word holds a space, so none can be taken for one.
# Bodies written with RETURN are bound when they are made, and so still work while pg_restore empties search_path.
_FUNCTIONS = """
CREATE FUNCTION is_flagged(verdict text, findings text[]) RETURNS boolean LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN coalesce(verdict IN ('unsupported', 'unverifiable'), false) OR cardinality(findings) > 0;

CREATE FUNCTION day_facet(moment timestamptz) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN 'day ' || ((moment AT TIME ZONE 'UTC')::date - date '2000-01-01')::text;

CREATE FUNCTION domains_of(hosts text[], prefix text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE AS $$
DECLARE host text; parts text[]; domain text; domains text[] := '{}';
BEGIN
    FOREACH host IN ARRAY array_remove(hosts, NULL) LOOP
        parts := string_to_array(host, '.');
        FOR part IN 1 .. cardinality(parts) LOOP
            CONTINUE WHEN part > 1 AND (cardinality(parts) - part >= 10 OR host ~ '^[0-9.]+$');
            domain := prefix || array_to_string(parts[part:], '.');
            IF domain <> ALL(domains) THEN domains := domains || domain; END IF;
        END LOOP;
    END LOOP;
    RETURN domains;
END $$;

CREATE FUNCTION common_terms(of_table name, least_rows integer) RETURNS tsvector LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN array_to_tsvector(ARRAY(
        SELECT term FROM pg_stats, unnest(most_common_elems::text::text[], most_common_elem_freqs) terms (term, share)
        WHERE schemaname = ANY(current_schemas(false)) AND tablename = of_table AND attname = 'terms'
            AND term IS NOT NULL
            AND share * (SELECT reltuples FROM pg_class WHERE oid = of_table::regclass) >= least_rows
    ));
END $$;

CREATE FUNCTION run_terms(run runs) RETURNS tsvector LANGUAGE plpgsql STABLE PARALLEL SAFE AS $$
BEGIN
    RETURN to_tsvector('english', concat_ws(' ', run.task, run.answer)) || array_to_tsvector(array_remove(
        ARRAY[
            'status ' || run.status, 'verdict ' || run.verdict, 'review_state ' || run.review_state,
            'agent ' || run.agent, 'version ' || run.agent_version, 'model ' || run.model,
            'external_id ' || left(run.external_id, 200),
            day_facet(run.started_at), 'risk ' || coalesce(floor(run.risk * 20), -1),
            CASE WHEN is_flagged(run.verdict, run.findings) THEN 'is flagged' END,
            CASE WHEN run.drifted THEN 'is drifted' END,
            CASE WHEN run.sampled THEN 'is sampled' END,
            CASE WHEN run.hold THEN 'is held' END
        ]
        || domains_of(run.sites, 'site ')
        || ARRAY(
            SELECT 'label ' || key || '=' || value FROM jsonb_each_text(run.labels)
            UNION ALL SELECT 'finding ' || unnest(run.findings)
        ),
        NULL
    ));
END $$;
"""

_COUNTED = """project, started_at, agent, agent_version, model, status, verdict, review_state, labels, sites, findings,
    snapshot_statuses, pages, evidence_pages, input_tokens, output_tokens, drifted, sampled"""

_TABLES = """
ALTER TABLE runs
    ADD input_tokens bigint NOT NULL DEFAULT 0,
    ADD output_tokens bigint NOT NULL DEFAULT 0,
    ADD snapshot_statuses text[];

CREATE INDEX runs_age ON runs (project, created_at);

CREATE INDEX runs_audited ON runs (project, audited_at);

CREATE TABLE run_index (
    run_id uuid PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    project text NOT NULL,
    started_at timestamptz NOT NULL,
    risk double precision NOT NULL,
    verdict text,
    flagged boolean NOT NULL,
    terms tsvector NOT NULL
);

CREATE INDEX run_index_time ON run_index (project, started_at, run_id);

CREATE INDEX run_index_risk ON run_index (project, risk, started_at, run_id, flagged);

CREATE INDEX run_index_verdict ON run_index (project, verdict, risk, started_at, run_id);

CREATE INDEX run_index_terms ON run_index USING gin (terms) WITH (gin_pending_list_limit = 256);

CREATE TABLE evidence (
    run_id uuid REFERENCES runs ON DELETE CASCADE,
    countdown integer,
    project text NOT NULL,
    started_at timestamptz NOT NULL,
    verdict text NOT NULL,
    agent text,
    page integer NOT NULL,
    url text,
    url_key text,
    site text,
    title text NOT NULL,
    snippet_id text,
    kind text,
    text text,
    drift text NOT NULL DEFAULT 'unchecked',
    text_today text,
    terms tsvector NOT NULL GENERATED ALWAYS AS (
        to_tsvector('english', coalesce(text, '')) || array_to_tsvector(array_remove(
            ARRAY['url ' || url_key, 'drift ' || drift, 'kind ' || kind, 'verdict ' || verdict, 'agent ' || agent]
            || day_facet(started_at) || domains_of(ARRAY[site], 'site '),
            NULL
        ))
    ) STORED,
    PRIMARY KEY (run_id, countdown)
);

CREATE INDEX evidence_time ON evidence (project, started_at, run_id, countdown);

CREATE INDEX evidence_terms ON evidence USING gin (terms) WITH (gin_pending_list_limit = 256);

CREATE TABLE run_changes (
    weight integer NOT NULL, project text NOT NULL, started_at timestamptz NOT NULL,
    agent text, agent_version text, model text, status text, verdict text, review_state text,
    labels jsonb, sites text[], findings text[], snapshot_statuses text[],
    pages integer, evidence_pages integer, input_tokens bigint, output_tokens bigint, drifted boolean, sampled boolean,
    audited_at timestamptz, waited double precision
);

CREATE TABLE tallies (
    project text, scope text COLLATE "C", dimension text COLLATE "C", value text COLLATE "C",
    grain text COLLATE "C", bucket timestamptz,
    {measures},
    PRIMARY KEY (project, scope, dimension, value, grain, bucket)
);

CREATE INDEX tallies_runs ON tallies (project, scope, dimension, grain, bucket, runs) WHERE named > 0;

CREATE INDEX tallies_unsupported ON tallies (project, scope, dimension, grain, bucket, unsupported)
WHERE named > 0 AND unsupported > 0;

CREATE INDEX tallies_hours ON tallies (bucket) WHERE grain = 'hour';

CREATE INDEX tallies_empty ON tallies (runs) WHERE runs = 0;

CREATE TABLE audit_times (
    project text, grain text, bucket timestamptz, bin integer, audits integer NOT NULL,
    PRIMARY KEY (project, grain, bucket, bin)
);
"""

_MEASURES = {
    "bigint": "pages input_tokens output_tokens",
    "integer": """
        runs named status_queued status_audited status_failed supported unsupported unverifiable no_answer
        finding_sort finding_filter finding_location finding_date finding_better_candidate finding_wrong_item
        finding_incomplete finding_second_hand with_findings flagged unreviewed accepted rejected awaiting_review
        sample sample_rejected sample_judged sample_agreed evidence_pages replayed drifted
        snapshot_restored snapshot_partial snapshot_blocked snapshot_unreachable snapshot_refused
    """,
}

_TRIGGER = f"""
CREATE FUNCTION follow_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        INSERT INTO run_changes (weight, {_COUNTED}) SELECT -1, {_COUNTED} FROM (SELECT OLD.*) run;
    END IF;
    IF TG_OP = 'DELETE' THEN RETURN NULL; END IF;
    INSERT INTO run_changes (weight, {_COUNTED}, audited_at, waited)
    SELECT 1, {_COUNTED}, nullif(audited_at, OLD.audited_at),
        CASE WHEN OLD.audited_at IS NULL THEN extract(epoch FROM audited_at - created_at) END
    FROM (SELECT NEW.*) run;
    INSERT INTO run_index VALUES (
        NEW.id, NEW.project, NEW.started_at, coalesce(NEW.risk, -1), NEW.verdict,
        is_flagged(NEW.verdict, NEW.findings), run_terms(NEW)
    )
    ON CONFLICT (run_id) DO UPDATE SET (started_at, risk, verdict, flagged, terms)
        = (excluded.started_at, excluded.risk, excluded.verdict, excluded.flagged, excluded.terms);
    IF OLD.report_id IS NOT NULL AND OLD.report_id IS DISTINCT FROM NEW.report_id THEN
        DELETE FROM evidence WHERE run_id = NEW.id;
    END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER follow_run AFTER INSERT OR UPDATE OR DELETE ON runs FOR EACH ROW EXECUTE FUNCTION follow_run();
"""


def upgrade() -> None:
    measures = ", ".join(f"{name} {kind} NOT NULL" for kind, names in _MEASURES.items() for name in names.split())
    # asyncpg takes one statement at a time.
    for statement in (_FUNCTIONS + "\n" + _TABLES.format(measures=measures) + _TRIGGER).split(";\n\n"):
        op.get_bind().exec_driver_sql(statement)
