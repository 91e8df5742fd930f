SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.common_terms(of_table name, least_rows integer) RETURNS tsvector
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN array_to_tsvector(ARRAY(
        SELECT term FROM pg_stats, unnest(most_common_elems::text::text[], most_common_elem_freqs) terms (term, share)
        WHERE schemaname = ANY(current_schemas(false)) AND tablename = of_table AND attname = 'terms'
            AND term IS NOT NULL
            AND share * (SELECT reltuples FROM pg_class WHERE oid = of_table::regclass) >= least_rows
    ));
END $$;
CREATE FUNCTION public.day_facet(moment timestamp with time zone) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN ('day '::text || ((((moment AT TIME ZONE 'UTC'::text))::date - '2000-01-01'::date))::text);
CREATE FUNCTION public.domains_of(hosts text[], prefix text) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE
    AS $_$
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
END $_$;
CREATE FUNCTION public.follow_run() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        INSERT INTO run_changes (weight, project, started_at, agent, agent_version, model, status, verdict, review_state, labels, sites, findings,
    snapshot_statuses, pages, evidence_pages, input_tokens, output_tokens, drifted, sampled) SELECT -1, project, started_at, agent, agent_version, model, status, verdict, review_state, labels, sites, findings,
    snapshot_statuses, pages, evidence_pages, input_tokens, output_tokens, drifted, sampled FROM (SELECT OLD.*) run;
    END IF;
    IF TG_OP = 'DELETE' THEN RETURN NULL; END IF;
    INSERT INTO run_changes (weight, project, started_at, agent, agent_version, model, status, verdict, review_state, labels, sites, findings,
    snapshot_statuses, pages, evidence_pages, input_tokens, output_tokens, drifted, sampled, audited_at, waited)
    SELECT 1, project, started_at, agent, agent_version, model, status, verdict, review_state, labels, sites, findings,
    snapshot_statuses, pages, evidence_pages, input_tokens, output_tokens, drifted, sampled, nullif(audited_at, OLD.audited_at),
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
CREATE FUNCTION public.is_flagged(verdict text, findings text[]) RETURNS boolean
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN (COALESCE((verdict = ANY (ARRAY['unsupported'::text, 'unverifiable'::text])), false) OR (cardinality(findings) > 0));
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.runs (
    id uuid NOT NULL,
    project text NOT NULL,
    external_id text,
    status text DEFAULT 'queued'::text NOT NULL,
    error text,
    task text,
    answer text,
    agent text,
    agent_version text,
    model text,
    labels jsonb DEFAULT '{}'::jsonb NOT NULL,
    sites text[] DEFAULT '{}'::text[] NOT NULL,
    steps integer NOT NULL,
    pages integer NOT NULL,
    report_id uuid,
    verdict text,
    risk double precision,
    findings text[] DEFAULT '{}'::text[] NOT NULL,
    evidence_pages integer,
    drifted boolean DEFAULT false NOT NULL,
    review_state text DEFAULT 'unreviewed'::text NOT NULL,
    lot double precision DEFAULT random() NOT NULL,
    sampled boolean DEFAULT false NOT NULL,
    hold boolean DEFAULT false NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    audited_at timestamp with time zone,
    input_tokens bigint DEFAULT 0 NOT NULL,
    output_tokens bigint DEFAULT 0 NOT NULL,
    snapshot_statuses text[]
);
CREATE FUNCTION public.run_terms(run public.runs) RETURNS tsvector
    LANGUAGE plpgsql STABLE PARALLEL SAFE
    AS $$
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
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.api_keys (
    id uuid NOT NULL,
    project text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    sha256 text NOT NULL,
    from_setting boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    revoked_at timestamp with time zone
);
CREATE TABLE public.audit_times (
    project text NOT NULL,
    grain text NOT NULL,
    bucket timestamp with time zone NOT NULL,
    bin integer NOT NULL,
    audits integer NOT NULL
);
CREATE TABLE public.blob_refs (
    owner uuid NOT NULL,
    sha256 text NOT NULL,
    project text NOT NULL
);
CREATE TABLE public.blobs (
    project text NOT NULL,
    sha256 text NOT NULL,
    size bigint NOT NULL,
    data bytea,
    released boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY public.blobs ALTER COLUMN data SET STORAGE EXTERNAL;
CREATE TABLE public.deliveries (
    id uuid NOT NULL,
    project text NOT NULL,
    webhook_id uuid NOT NULL,
    run_id uuid NOT NULL,
    event text NOT NULL,
    body text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.evidence (
    run_id uuid NOT NULL,
    countdown integer NOT NULL,
    project text NOT NULL,
    started_at timestamp with time zone NOT NULL,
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
    drift text DEFAULT 'unchecked'::text NOT NULL,
    text_today text,
    terms tsvector GENERATED ALWAYS AS ((to_tsvector('english'::regconfig, COALESCE(text, ''::text)) || array_to_tsvector(array_remove(((ARRAY[('url '::text || url_key), ('drift '::text || drift), ('kind '::text || kind), ('verdict '::text || verdict), ('agent '::text || agent)] || public.day_facet(started_at)) || public.domains_of(ARRAY[site], 'site '::text)), NULL::text)))) STORED NOT NULL
);
CREATE TABLE public.jobs (
    id uuid NOT NULL,
    project text NOT NULL,
    stage text,
    message text NOT NULL,
    upload_id uuid,
    run_id uuid,
    attempts integer DEFAULT 0 NOT NULL,
    error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    busy_until timestamp with time zone,
    swept_at timestamp with time zone,
    failed_at timestamp with time zone
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='2000');
CREATE TABLE public.model_replies (
    project text NOT NULL,
    key text NOT NULL,
    run_id uuid NOT NULL,
    body bytea NOT NULL
);
CREATE TABLE public.projects (
    id text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE UNLOGGED TABLE public.rate_limits (
    key_id uuid NOT NULL,
    project text NOT NULL,
    paid_until timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.replays (
    id uuid NOT NULL,
    project text NOT NULL,
    run_id uuid NOT NULL,
    report_id uuid NOT NULL,
    status text DEFAULT 'queued'::text NOT NULL,
    error text,
    snapshots jsonb DEFAULT '[]'::jsonb NOT NULL,
    texts jsonb DEFAULT '{}'::jsonb NOT NULL,
    later_evidence jsonb DEFAULT '[]'::jsonb NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    finished_at timestamp with time zone
);
CREATE TABLE public.reports (
    id uuid NOT NULL,
    project text NOT NULL,
    run_id uuid NOT NULL,
    engine text NOT NULL,
    engine_version text NOT NULL,
    verdict text NOT NULL,
    risk double precision NOT NULL,
    input_tokens integer DEFAULT 0 NOT NULL,
    output_tokens integer DEFAULT 0 NOT NULL,
    body text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.review_leases (
    run_id uuid NOT NULL,
    project text NOT NULL,
    holder text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.reviews (
    id uuid NOT NULL,
    project text NOT NULL,
    run_id uuid NOT NULL,
    decision text NOT NULL,
    reviewer text NOT NULL,
    key_name text NOT NULL,
    holder text NOT NULL,
    verdict text,
    correct_verdict text,
    correct_answer text,
    note text,
    evidence_pages integer[],
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.run_changes (
    weight integer NOT NULL,
    project text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    agent text,
    agent_version text,
    model text,
    status text,
    verdict text,
    review_state text,
    labels jsonb,
    sites text[],
    findings text[],
    snapshot_statuses text[],
    pages integer,
    evidence_pages integer,
    input_tokens bigint,
    output_tokens bigint,
    drifted boolean,
    sampled boolean,
    audited_at timestamp with time zone,
    waited double precision
);
CREATE TABLE public.run_index (
    run_id uuid NOT NULL,
    project text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    risk double precision NOT NULL,
    verdict text,
    flagged boolean NOT NULL,
    terms tsvector NOT NULL
);
CREATE TABLE public.spans (
    project text NOT NULL,
    trace_id text NOT NULL,
    id text NOT NULL,
    data bytea
);
CREATE TABLE public.tallies (
    project text NOT NULL,
    scope text NOT NULL COLLATE pg_catalog."C",
    dimension text NOT NULL COLLATE pg_catalog."C",
    value text NOT NULL COLLATE pg_catalog."C",
    grain text NOT NULL COLLATE pg_catalog."C",
    bucket timestamp with time zone NOT NULL,
    pages bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    runs integer NOT NULL,
    named integer NOT NULL,
    status_queued integer NOT NULL,
    status_audited integer NOT NULL,
    status_failed integer NOT NULL,
    supported integer NOT NULL,
    unsupported integer NOT NULL,
    unverifiable integer NOT NULL,
    no_answer integer NOT NULL,
    finding_sort integer NOT NULL,
    finding_filter integer NOT NULL,
    finding_location integer NOT NULL,
    finding_date integer NOT NULL,
    finding_better_candidate integer NOT NULL,
    finding_wrong_item integer NOT NULL,
    finding_incomplete integer NOT NULL,
    finding_second_hand integer NOT NULL,
    with_findings integer NOT NULL,
    flagged integer NOT NULL,
    unreviewed integer NOT NULL,
    accepted integer NOT NULL,
    rejected integer NOT NULL,
    awaiting_review integer NOT NULL,
    sample integer NOT NULL,
    sample_rejected integer NOT NULL,
    sample_judged integer NOT NULL,
    sample_agreed integer NOT NULL,
    evidence_pages integer NOT NULL,
    replayed integer NOT NULL,
    drifted integer NOT NULL,
    snapshot_restored integer NOT NULL,
    snapshot_partial integer NOT NULL,
    snapshot_blocked integer NOT NULL,
    snapshot_unreachable integer NOT NULL,
    snapshot_refused integer NOT NULL
);
CREATE TABLE public.traces (
    project text NOT NULL,
    id text NOT NULL,
    has_root boolean DEFAULT false NOT NULL,
    size bigint DEFAULT '0'::bigint NOT NULL,
    due_at timestamp with time zone,
    last_span_at timestamp with time zone DEFAULT now() NOT NULL,
    part bigint DEFAULT '0'::bigint NOT NULL,
    upload_id uuid
);
CREATE TABLE public.trajectories (
    run_id uuid NOT NULL,
    project text NOT NULL,
    sha256 text NOT NULL,
    head text NOT NULL,
    parts text[] NOT NULL,
    part_starts integer[] NOT NULL
);
CREATE TABLE public.upload_runs (
    upload_id uuid NOT NULL,
    run_id uuid NOT NULL,
    project text NOT NULL,
    "position" integer NOT NULL
);
CREATE TABLE public.uploads (
    id uuid NOT NULL,
    project text NOT NULL,
    status text DEFAULT 'queued'::text NOT NULL,
    name text NOT NULL,
    chunks text[],
    options jsonb,
    errors text[] DEFAULT '{}'::text[] NOT NULL,
    warnings text[] DEFAULT '{}'::text[] NOT NULL,
    spent boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.web_sessions (
    sha256 text NOT NULL,
    project text NOT NULL,
    key_id uuid NOT NULL,
    reviewer text,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE public.webhooks (
    id uuid NOT NULL,
    project text NOT NULL,
    url text NOT NULL,
    events text[] NOT NULL,
    secret text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);
CREATE TABLE public.workers (
    name text NOT NULL,
    service text NOT NULL,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    seen_at timestamp with time zone DEFAULT now() NOT NULL
);
INSERT INTO public.alembic_version VALUES ('0004');
INSERT INTO public.api_keys VALUES ('f56e4142-2dc8-4264-8d19-b9424720eb61', 'default', 'admin', 'admin', 'de3dcbfc1f412ad217e0bf999e451c92166c17803b85b196e4db4e32c1360514', true, '2026-12-25 12:02:07.43972+00', NULL);
INSERT INTO public.api_keys VALUES ('1d19ac5a-f5af-491f-ac54-6de8e0d54460', 'other', 'admin', 'admin', '209d410d398790c9f66eef34954480cbff75ba69fcac75d8881fdd6f65846a32', false, '2026-12-25 12:02:10.226915+00', NULL);
INSERT INTO public.api_keys VALUES ('3858be28-d097-4c28-82db-e1e283e72a6a', 'default', 'a reader', 'read', '0bfb0ac3560dc9543db1de6decc6d3703f62bc7a2669c646b12541ee3b98881e', false, '2026-12-25 12:02:10.301336+00', NULL);
INSERT INTO public.audit_times VALUES ('default', 'minute', '2026-12-25 12:02:00+00', 62, 1);
INSERT INTO public.audit_times VALUES ('default', 'hour', '2026-12-25 12:00:00+00', 62, 1);
INSERT INTO public.audit_times VALUES ('default', 'minute', '2026-12-25 12:02:00+00', -1, 1);
INSERT INTO public.audit_times VALUES ('default', 'hour', '2026-12-25 12:00:00+00', -1, 1);
INSERT INTO public.audit_times VALUES ('default', 'minute', '2026-12-25 12:02:00+00', 74, 2);
INSERT INTO public.audit_times VALUES ('default', 'hour', '2026-12-25 12:00:00+00', 74, 2);
INSERT INTO public.blob_refs VALUES ('ad2b314a-2cc4-5c65-baee-f03d5b48af23', 'd5836582ac33a86dcb4e450164288045f26aeffd9080b75bae7f03479be2ea99', 'default');
INSERT INTO public.blob_refs VALUES ('4ee857b7-3a71-5186-8370-bf5c6aa69f0f', 'f2cccbcbaf7f8172cb5d563f8c39b66ee529bd221d0cb9a85bc361362969c3bf', 'default');
INSERT INTO public.blob_refs VALUES ('5b045c4d-07c8-545b-810c-93ab66ca22e0', '5706e8df92925ba1df3ea8749724bac6edb0f59e4027856829531e97db561410', 'default');
INSERT INTO public.blob_refs VALUES ('0e289921-cca1-58a6-a398-373ca12d9ed2', 'c7d9533777e67ea444522d843ddfa1c8b0d4fe633cc85cd66066572acaed5f7d', 'default');
INSERT INTO public.blob_refs VALUES ('5b045c4d-07c8-545b-810c-93ab66ca22e0', 'a3a2b43bb074bac76b74a197531e7fca31abe5b72588ce86940402318b448fdc', 'default');
INSERT INTO public.blob_refs VALUES ('5b045c4d-07c8-545b-810c-93ab66ca22e0', 'cbce05a7a853348edd3292b684309ca90bd3c5eadf0d3679342de0b480599ef3', 'default');
INSERT INTO public.blob_refs VALUES ('8e3951e1-d408-5173-96cd-2248c4adb70f', 'e5c4a9e97e629cb504ae6f65d29dbbc4dd22fc743301618ffcbc465b40cf568b', 'default');
INSERT INTO public.blobs VALUES ('default', 'd5836582ac33a86dcb4e450164288045f26aeffd9080b75bae7f03479be2ea99', 727, '\x28b52ffd60d701bd0b002654402430abe840ac4e5204d925d1d63721290612f9c1b84be3df44bdf6911f59a2a9a0a1862a043200380036004bf01ea3b474f3944c7dc298b0b1e74ecb4ab9e91ca5fca52014dfd744a8d32c1d3fe286ed6f2a76b894e6a3bf56c7492f018c0184fe81ff80ab7fbfce621993633847639b73efd4160ee7281ea749348986e19cd69eeb9faa1ad30b433eea17bf37ce31e905cd158701cd127c5380b5502f90272b6061ec5842361625bd081da77ca644ef2730760520cbd4f959cbaf978a255b493c814b45d2d3444432752e994e53c4a248a68a0126ddf7ca5e5e8050c361f2713947af1f10fae74f01426cc5a86248e3eab2f6811babb5c7334d340e8ccf9b1d023020408262993d2ec14009ad7520f800ce3b83b59d2a8fb6e1c893f8c601ae41bfc1014b19b0ed0ea24bfb69b587304630d500899f968711daf942eb024858f593807cc2b472085e20dbea02b6545addb7267079448587b6490364835fb979a1238c12160a1d350c00e6abb112bc950b2b9001', false);
INSERT INTO public.blobs VALUES ('default', 'f2cccbcbaf7f8172cb5d563f8c39b66ee529bd221d0cb9a85bc361362969c3bf', 188, '\x28b52ffd20bced03005287191c506d75d39e4df0da0c8d9caf101fc3e986d5faa01253f9d99899210c8cc7824182545944925dc12c422041fb47738b20acb044e5b1be39b9306b9d3a04b30e9bf69eb0f23a3f20399b8664062bffad5b2b4e7f1132e70038af13a6a434ee3aacfce474641107005c1840538ec43b960e772fb4f30c40e55250', false);
INSERT INTO public.blobs VALUES ('default', '5706e8df92925ba1df3ea8749724bac6edb0f59e4027856829531e97db561410', 112, '\x28b52ffd207005030092c5141b706bdae8412af70c0cb561c700a010208b28682fc9c14ffcffaf0488c711016761a6974fa384e5d08d3d0df3169e5fa515fdc0f594ae0417220335c6b226a6103c411e4a28a18567968beec4f30a33771802030038657232188ca0cc', false);
INSERT INTO public.blobs VALUES ('default', 'c7d9533777e67ea444522d843ddfa1c8b0d4fe633cc85cd66066572acaed5f7d', 348, '\x28b52ffd605c00850600e28c2923408b9b0338a84f84a97163a8e45629d4580809f6186171510590bba4744be51886d7052bbae266c8580761595400625f24485d894540250e49a60204190a5217c2b1dd325f82aec30e2c2cc464737309707d43b69f0e5cb77e4ad18aceebbab7a1ac7b1c0cb2ea810e2b8af2d3ed44c71e4fdf664d7bb077fd3e0dfd08a3e7075b33d8d39542916472cb6ec9bcb14983eb9bd71e64b6d0d31b8fb98576840b76bd83e2234c0e005a649a0a796cacae9d2af8d36ffc30d0ce4cba39dc6bde2958c5f4821ccc3fd95c2596a0f6', false);
INSERT INTO public.blobs VALUES ('default', 'a3a2b43bb074bac76b74a197531e7fca31abe5b72588ce86940402318b448fdc', 11805, '\x28b52ffd601d2d95a9005c4a01ffd8ffe000104a46494600010100000100010000ffe201d84943435f50524f46494c45c800000000043000006d6e74725247422058595a2007e06163737000010000f6d60000d32d0964657363000000f0000000247258595a00000114000000146728623c777470740000015072545243000001640000002867626370728c0000003c6d6c75010000000c656e5553000000080000001c007300520047004200006fa2000038f50000039062990000b785000018da24a000000f840000b6cf70617261040000000266660000f2a700000d59000013d000000a5b2047006f006f0067006c006500200049006e0063002e00200032003000310036ffdb00430006040506050406060506070706080a100a0a09090a140e0f0c1017141818171416161a1d251f1a1b231c1616202c20232627292a29191f2d302d283025282928010707070a080a130a0a13281a161a28ffc00011080320050003012200021101031101ffc4001c00010003010005060708040302411001000103020306020709000000010203040506111213210714311522412332085161253342718191243616385275b4c3d1174362727482a1a3b2ffc40018010001020403ffc400291101000200050303030500010211121351f00331410421326181e1222371a1c1ffda000c03010002110311003f00ea9000641bd7d7ad0f656adf4edc5b777362e455135db99b18f34dda22a9a7ae99ef7c4cc4ff00206be335a7d56bb5531553e9e6ff009a6639898d32d79fff006ad7b0f74e16f5dab85afe97672ac6265cdc8a2de5534d3729e8b95513d514ccc7cd33f9f804f800c835bf5a26af50723676cbdb77b71ead8b15fb8abde538b6a8aa8fdf115554cf3c7c4fc79f11cb4ada9ab57aeedad3355bb87730ae6663d17eac6b93cd56a6a8e7a67c4798f8f8804a8000038dbf8daff9fb42ff00bb3ff36b764b074a667a8db634bc1d2e98d57133af65e463e15bb185916eedcebb954511334f57ed899e667f11fcfe119baf5bd17d11f4cbbb66cdfc8c6b37eba3171aab9115ddbd7ae577269eae3c44735cfc788a7f32fdea9e94ed8d470746bba5691a468f9b87998b9f19589a75ba6babb55c57344cd3d33c5511c7cff5e27850ff008d1c0cbcaf4df4dcac7a2aaf1f1351a6abfd31fb62aa2ba62a9fe9ccc47f9d500f0eb1eb76f4db7b7b6cee8d7f43d0ee681adcccd18f8b5dd8c9b54fcc4cd554cd33334f98f1f8e2784f7aefea9ee5d87a768dad6dda743ccd1f54888b546563dd9bb133475f575537298e26263c71ca07d38f49f6bfa87e97edccad4b706e3ceb5463d31562fd4faece35da63a6aa68b73131471c4c447f2e11dfc6269f6349f4ef6669d89557563625ef6f6a6b9e6a9a28b314c733f99e220164abd65dd7a862edcced0f68d7f45c8b9876751d572ecd745aebbd5514d51628ea899a62aaa622b9998e7fde7c5ea4facfbab617aab83b7b50b3a16468f9172cdeaaf5ac4bfdea31ebbb34cc7f7b3135c5313e629e267f1f86b9e93d34d7e94ece8aa22a8fa3e1f898e7ff0073439b3f88affacc6d4ff2c0ff00c4540d634af5177d6bbbd6d699676b5ad034bcfc4c8bba6dfd5ecd755db95db88989b94d35d3d113cc734fcf13e267841fa29eb16ebdebea2656dbdc96343d36bc3a2ed576c5ac5bb176e5544f4d5453555766299899899e6279889ff3741cd34cd5154c44cc7c4f1f0e40f5ff000f23d31f5d746df1a55a98c6ceae32aba69f1155ca78a6fdbffeea2627fceb9fe40df36eee4dcbaa7aadb87449bba3dcdbda3d36e6eddb589769bf35dda66aa2cf54dd9a7aa98e26aaba7fa711cf8bdea5ef2702ff00d3271e337a7f4a7222a9b7157ff1453e78ff002533d16d272703655bd4754a3a758d72f57abe6f3f315de9eaa69fe9d347453c7f45f01c4be87d3b92bf5f372468991a45bd678cc9bd7332cdcaec4febd3d7d34d35c551e78e3999f1f2ea4ddf9dbe635ed3f4dda185a3762bc6aafe567ea745daad5baa2a888a298a26266a9e667899f88973aff0e7ff00596dd7ff00cb9fff0088a539ea2eeddc3af7f12585b23ebba9e89a0d17ecd998c0bf38f5ddeab5172666ba78999aa67a63f11e3c73c82d9a5fac5b8748f582cec3defa76935dcbf72ddab59ba5f729a7aae531551334d7333313cc44f98e27f9bcbebbfabbbbbd34dd585898d6740cad373a99bb6bbb8d7bbb6e8898898aa62ec44cfcf9888ff2667bb34bb5a37f16ba0e158c9cdc9a28cdc09ee66e5579176798a27cd75ccd53fefe121fc6ff00fcd1b67ffa3bbfff00700d6b13d51dcfa9efed0717176a5ec0d9da964d58d46a3a8daaa8bd7e62dd75c55451cc7444f4731d513cc7f2f8886c1f59b726f4d6772d9f4ef4bd2274dd0ec577eacad4abb954e545333c4514d131d3d5d33c733f8f3c7c373cfb1564e9b7ad5b988bb5daaa9b754ff86a9a66227ffcb8b7f866db18babee6dc9b7f5ad675bd133e9b54d3edb033a716abd3455553728ae23f7f4f31e3fac836adb1ebee36a5e916b5bb73b4c8b7a8693728b1770ed5c9e9bb5d73116e69aa639a699999e79e663a67e7c24b4addfea2656d8d2372d185b5b50d2f3abb1373174f9bf55fb36eed74d333d5ccd35554f57dd1c471c4fcf0f864fa5db0b616c5d6f4ccdaf519d1b5cbf8b8d9355ebd4d555aae6e74daae2788e988aab89999e7e3e27e18cefcf4fb73fa0ded7726d3dd555dc2bb954d8eccd33455555544cc4576f99a6e4714cc7f3f8f1f980ecd1f2c3b95dec4b176edb9b572ba29aaab73f34ccc7331fe8fa8cf3707a33b17716a5733f5cd23273b2ee4cccdcbfa9e55531ccccf111dde298e67e23888fc343010fb676de9db6b16e63e931994d9ae62668c8cebf9314f1ff67bb5d5d31fd238496662e3e6e2ddc5ccb16b231af53345cb57688aa8ae99f98989f130fb00cd7ff619e9b7bea72ffe8b6377699ea8a7bd77b7feb6fafa663fa4c25b777a5fb4777deb17371697732e31e88b766dc66dfb56add31e23a6dd15c531fe710ba0085da7b5f4ada7a6fb0d0ad6458c38989a6d5dcbbd7e28e23888a7b9555d31c47c4710abeb7e8dec6d7359b9ab6ada464656a572bee4dfaf52caea89e798e9fd5fb62267c447111f8e1a10085cdbf83b3b6866654d397734fd2712ee4554cddaafde9b76e99ae622ab954cd53c44f1d557f2f30cbfd49bda17aabaced1db1a45dc4d56cc6553abe7dfb3545718d8b45331d354c7c55726a8a7a67cfe663e25b36458b5938f76c64daa2f58bb4cd172ddca62aa6ba663898989f13131f878b45d0f49d0ac556744d2f074eb35cf355bc4c7a2cd333fce62988048c44447111c443e5978f465e2dec7bd35c5bbd4556eaeddcaadd5c4c713c554cc4d33fd626263f0fa80ceb4bf45f62693aa46a5a6693958b9f15757b8b5aa65d35ccf3ccf33ddf3ccfcf3f294de5e99ed0de5a859cedc7a2dacacdb34c5345fa2edcb37388f889aadd54ccf1f8e79e171019d64fa2be9fe46763e6cedf8b59762298b77b1f2efd8aa2626662ae68ae39ab99fdd3e7e3cf887a3747a43b2b756a556a1b874ac8cfcb988a7aeeea395c531c7c5311738a63c7c4442fa023f42d231342d36de069dee231adcccd317f26e64551cfe3aee55555c7f4e7c2b5bb7d2bd93bb73aacdd7f6fe2e4e6571115dfa2aaecd75f1f1d555baa999ff00395d4053f0fd33d9d87b5b236e6368189468f915535deb1f74cdcaa998989aab99ea998e23899979b4bf49f65699a862e6e3e8ddcbf893d58feeb2efe4d36663e268a2e575534cc711c4c478e21701f8c8bd6f1f1eedfbf5c516add335d754fc534c47332aad9f51b6a5ed3352d42d6ad15e1e9d166acab9162ef16e2ecf16fc74f33ccff2e78fcf0b1599ed0cdaf5af795b457b53de7a0e99f59f7d9fdafa3f67df7e8dcabb3dee3b7f14cf573cc7ede78fcf06a7bcf41d33eb3efb3fb5f47ecfbefd1b95767bdc76fe299eae798fdbcf1f9e172db64d4ac79e72256115ed4f79e83a67d67df67f6be8fd9f7dfa372aecf7b8edfc533d5cf31fb79e3f3c1a9ef3d074cfacfbecfed7d1fb3efbf46e55d9ef71dbf8a67ab9e63f6f3c7e7832db6352b1e79c89580cb6d8d4ac79e72256115ed4f79e83a67d67df67f6be8fd9f7dfa372aecf7b8edfc533d5cf31fb79e3f3c1a9ef3d074cfacfbecfed7d1fb3efbf46e55d9ef71dbf8a67ab9e63f6f3c7e7832db6352b1e79c8958457b53de7a0e99f59f7d9fdafa3f67df7e8dcabb3dee3b7f14cf573cc7ede78fcf06a7bcf41d33eb3efb3fb5f47ecfbefd1b95767bdc76fe299eae798fdbcf1f9e0cb6d8dfd4778e83a755ac53999ddb9d226c466c766e55dae85822798898fcff349898eed45a27b480228bfbfb33e9fb4b3b2a353bda576fb7ff19671fdc576f9b94c78a3f3cf3c7f4e79fc28da3ea5b8f52d5b71e0e264e8b62de95954e3d98ab02e4f5c4daa2e473317a38fdfc788fc73c7e178dff97ec769676446a77f4a9a7b71197631fbf5dbe6e531e28fcf3cf4ff00af2a16814eb1a4ebfbaf2ebdbba85eb5a866517f1e6ddec6fba9a6cd1479e6ec4c79a67fd1d1d2ece3f51f2fb7fa90dbdbcece6e894e4ea98d7f173ede5dcd3f23171ecdcc99a722df3d514f4533334f11d513c7c4c24b1f74e8f9195a5e3e3e55576e6a766ac8c49a2c5c9a6ed14f1d53d5d3d31c731cc4cc4c730a861683b8346f69766cdecca33f3f2f3f55c6d3f269b534dcbbd3da8a6baaaa2668a22389e26266789e27e1e4b9a26b1a5fa71b66e59c6a71f7168b936e9b56ee5ca6a8afb95cd9aa9eaa666262aa6e73fe710f5c65e135acb47c0d53173f02bccc59bd5e3d135d333362ba6a99a2662ae2998ea9f3131e23cfe394560ef5d033b0e8cac3cdaef59ae2d4db9a71eeccdcee75744511d3cd53f655cc444cc74cf31097d3b0e8d2f49c6c3c78aee518d669b74c78eaafa638fcfe67fafe659de0ed9d5ec6cdd8945dc0bf399a1d74fbac2b79345172aa66cd76ea9a2ba6b8a798eb898fba398e7cacccb311595b2bde5a5fd4b4bc3b3ee6fd79fdd8a2ab58d72a8a26dcc535c55c53cd33154f1313c74fe787a6c6e9d22fd8d3af5ac9b936f50bf73171aa9c7b91d7768ebeaa279a7ed98edd7fbb8e7a67840468b7b135fdbba9699a2e55ac7b75664e5d9aefdbaaed15dfe89ee55337262a899a279e2a99f3f089d3f47d771acedfc0b9a2e44d1a66bf7f36e64d37ec76ee59b939334d54c75f578ef53cc4c44fcf1ca632b96ab3cefedb918bee6736f767ae6dcd51877e7a6a8bb16a699fb3c4f5cc53c4ff0038fc4c25b44d73035a8c8f6172ecd78f5c5bbd6af58b962e5baa63988aa8b94d354731e63c7951fe83accfa6f734cfa65df7f3ac7ba8b3ddb5e6d7d43bfd5cf5f1fb3f1cf3cf859b40c1ccb1bc373666462d76b173271bb1726ba27afa2df4d5e226663cff00388589926b5c270405fdcfab67ef9ccd234ac9d3f16f60cd74c61e55aaaab9914f45aae2be62ba7889eaaa9a662278e9999e7e225b74eb1ade818f91aa57f4fbda75bcab36a8c5a6cd717abb75d7451cc5cebe3abaab9988e8f3c4473e795777fe85a86e7c88c4bda0573996e9c8a70b54a2bb74d16266aa66d5dea8afae99a7e6638f3c4f113ccf127aa5ed76f6e1a7de6d7d4350d3b02e535624dac9c5a68bb7223fbfae2abb15731cfdb4f1e3e7ccf1d39f75c23d9e8dd599bbf03dde469f91a0d38d3768b3878f7f0eedcbb76aaba69a62aaa9bb4c47354cff0087c479fc2dfb0f1eac7c5d5a6e61e6e35cb9a8ddb95559573afbf3314c772df99e2dcf1e29fc708ccac3c8cddcf8976fdbe9d3f02d4ddb533544f7322be69e78f98e8a3aa3cfcf77c7c25762d8ec63eaff00f059d89dcd46f5cff8bbbdceef314fea5bff00b36e7f14fe38967abf17afa7f9432ef5b3d40d671f76626d1db393ecaf5c9b54dfc9a7c5735dc98e9a627fc3111313331e7cff00bd4771ea9f4edc946dec3de1bdaf6a96b32d62dfbd5e74d362b99aa22be8889eaa78e7c73cff00eb67f5dfd37d6b50dc54ee7db56abcabb553445fb36a78bb45747114d74c7e7c447c798e3fda91ac656fad56fdac9cbd8957d468bb6af579d6f45bd4debd55b9898eaaa3c79e239e22397b74a2b9630e4b9baf378bdb363f4fe162dd5a36e8d0748de5a85edd3b922c69976c53a74fd67b93769aeef4553769a679898898e3c53e7f9bc3bb2c6bfa3ec5c4d4f1b77ee5b9ac59a71ee6a78f5ea373a2c537e9aa6df1113cc4f8889e667cca1322bdf99156e39bdb3b3aba75ebf66fe5d13a66471136ae75c453fca267c4f3cf8fe4f6eabacfa9dab51ac59d476f6af9185a95a9b556257a7644dab1e6262ab51fe1989a638e667fd5a889f6edcc3f2c4da271c22798fe16dd736f6af8539b9189bcb755dc2c7d16fe65533a957d56f2e8b745c8a2a9f8e89a6e44c471cf89f3e10d72354c1c0c0c6c9dc3ea06a3ae6569d46a35c697915dcb38f457cf4c551ccd53c78e6798846d7acfa915ceb913b4f3fb5abe1d3857edfd3323a69a69b736e2ba3f955d333e6798fe8fe695ab7a89a761625aa76764dfc9c3c79c4c6cdbda4df9bf6acf131d115471131113311cc4a45670f79859bd667da27fb4b5ab7ab47a6185b8aadc3bc2fe6e4e3645daa6deb945ab566ab75554d3cd15cf5d71e226629999f13f1cc3dd4e1e4e4d7a769387bcb795adc19ba2dbd56d5577519af1aaaa689aa68988e2a8fdb3c4f9ff00d69f4cef2ab6ae1e8395e9fd797630ed5db58f917f4ac99bd6bb954d5555131311cf33e3c7e21efbbac7a875e996b171f655ec6c9a3068d3633ed6917fdcf6298e3a7aeae6239fccc447fa2cd67e845e3cc4f68dfeeb67a03ea5eadabeb73b7b70645599376dd5731b22e7f7915531ccd354ff008a38e6799f31c7fb6fce7ff40bd32d5b48d763716e0c7ab0bb36eaa31b1ee7f795555474cd5547f8638998e27ccf3fefd00e4f51973fe977fa3cfa7fb800f07500000000000131cc4c44cc7f5856f0768d9c39d2e6355d62f7b0b976e717b262af73dce7c5efb7ef8a79fb63c70b20b1698eccda916ef0ad606d1b587f4afed7d66ffb0b976e7ebe4c55ee7b9cf8bdf6fdf14f3f6c78e1f2c4d93878f7348b97351d532ae69b76e5da6ac9bf4d737e6beae22ecf4fdd14754f4fc71cad435a96dd98e9523c2b581b46d61fd2bfb5f59bfec2e5db9faf93157b9ee73e2f7dbf7c53cfdb1e3830368dac3fa57f6beb37fd85cbb73f5f262af73dce7c5efb7ef8a79fb63c70b286a5b734a9b2b581b46d61fd2bfb5f59bfec2e5db9faf93157b9ee73e2f7dbf7c53cfdb1e3830368dac3fa57f6beb37fd85cbb73f5f2286a5b734a9bce246971f56d66ff00b0aeed7f3f6d092db9a261eded26d69da745d8c7b735551ddb9372a9999e67999feb293126f33de56bd3ad7de200196c01ffd93620008391998d3a3414ec8112c8ce2249d26af4f0190ea48afd8b3aa968a65d0eb5395941b9b269982bbf1816ca50d61824a1c9ce80529a6654469394128f5d9064ca42349dde2e8c624320102508862e1f3802b124c24cb7f2b9825e8ba08b1bd8e837bada2434d080d990665f353ed961aef6070fecc80bd71f06618d91b4b499022cac8cdb78a84f', false);
INSERT INTO public.blobs VALUES ('default', 'cbce05a7a853348edd3292b684309ca90bd3c5eadf0d3679342de0b480599ef3', 1838, '\x28b52ffd602e06c51800c62c82241053f4802fea27f21536986ddb70db7ffb09e83e2b94074e44407b647f701f000000000e740079007700de17cf08e8819618ebacdea6f71ddb6dbb14364b7ad5fa7244abfcc78df2a7353208c7cf50a2a49c54b68e7c69d5f3facb20069a563ac09edff6b3e2d870893cb65c4fceaad1ae975ebdde684ffb699d58221fb2f2e866ffa7c5a1c5af96c8f7759e1ee36fea8120f7034dea27d6f6fa5721c013b580e02b7595e9a35170544ace549bb3fabb318059d6618d552387354ea21242b6965570b79290bd4120bc00690218ecff0a9965139c37f41ab949853cdd39656c6ff5b79792a827cd719c189bf8f0029cd7595f83b4aa2e491e47104ff9bd5a4a027c5f5ab93999d2015ba23cbd48e390385394d997f2c40250cf97ff304f65a1a8b8c890c098581cc5fb233b67d92795baee97d3c46960a07aa141786c6ff3feef29bd6fbb94ef81ac1ad57fafeb30966d1cd6340dee698dcefb693f1767df36219494a3929cdc263ff9de1f0fac61965d608de4d5193577f1b457c2c9f22595925aa7c4df2a090a8dfbbe31d6f655d0a47e62def96f87d7e95136601782c01c539232a5a0e05b727e477079721ddead52b9bc3e43ca149bbe46aeedf5cd32bd8d52ff80aa1e29ec36c51eaf964440cc0359e681de6ae68198c4ccd39020c0a857dfce2ea68016e72e1128d9b23089f312616ff503d9077226677aa00bd6e8619edbce915dee6d116da851a161c8a019125292c45818033002429432ab0e11701cca21c2a0a25210a5b06c060f1040d8b1414a6ea471660a45b36c0b8da113df2d8ae94231e104ef6f3cc2fcdd771252eac36c076dfa226918c824b51dd0e7b265174f3f6691e216999bd89a2919101592d928a1d0cf0006c6f203e48f58f7fd7a38a7cae5bd3c53f736ebfc54a3e6bb906273f7d5e18b5610ba23a83e02dd13874b6fe1c1c518d7efd64d61d627aa170c3f8876e81ac98dcee80a8f58b423e43aff0904c9a0489d19b7d0bdbd95ffb14e29cf490a0eb4222b43cb2bb5b26e1a9f9b77ec8b50c379e29dfab90a4a63fcc68319af945aa4ec37ab29b706f15235024afe885a66095eab4f730dbf7954e59c5f90d207', false);
INSERT INTO public.blobs VALUES ('default', 'e5c4a9e97e629cb504ae6f65d29dbbc4dd22fc743301618ffcbc465b40cf568b', 414, '\x28b52ffd609e00fd0700b24e2e23306bd5068821f9efcd4f4888a4c6a68d85c8cc1f8c2bdd89d361d39df9d68b8888020317c395020308322b85ab57700e82410c1214ff619b704e336609ce797bcf74453ade89497e6ad6cb27aaa9e34a5b9686a96e69da2aad056c92a93727265706288c7b8cf70f7bc8b108e04d5d5aee0b05c120c805fb063b25687e0fb6ea5c21e056af61f5002f35ee8bb0cf7858e3432154e43f085b250583b5178e35d306c412936496c7be7eeea0dbca74762a2536d9daf64569051a0001bb450c196cb653318fa6c39181a11bdc00b61acb0838ca7a887510468e9ed17e86311a2c0c03a046c19818485d0d658156be4458192118b46984a699024b3d01', false);
INSERT INTO public.deliveries VALUES ('13985e31-a801-4aba-844e-79c55010c656', 'default', 'f839a78c-7b0a-4b73-a29b-e480d4fd37f2', '5b045c4d-07c8-545b-810c-93ab66ca22e0', 'evidence.changed', '{"type":"evidence.changed","timestamp":"2026-12-25T12:02:14.055972Z","data":{"project":"default","run":{"id":"5b045c4d-07c8-545b-810c-93ab66ca22e0","external_id":"changed","status":"audited","error":null,"task":"What does a day return on the ferry cost?","answer":"A day return costs $22.","agent":null,"agent_version":null,"model":null,"labels":{"team":"ferries"},"sites":["127.0.0.1"],"steps":1,"pages":1,"report_id":"8967ff3c-6e63-4ef8-899a-265cc6ae9efc","verdict":"supported","risk":0.05,"findings":[],"evidence_pages":1,"drifted":true,"review_state":"unreviewed","sampled":false,"hold":false,"started_at":"2026-12-25T12:02:10.614477Z","created_at":"2026-12-25T12:02:10.614477Z","audited_at":"2026-12-25T12:02:12.121241Z"},"replay_id":"4faef5c3-2282-46eb-bde6-327b107f59f3"}}', '2026-12-25 12:02:13.942493+00');
INSERT INTO public.evidence VALUES ('4ee857b7-3a71-5186-8370-bf5c6aa69f0f', 0, 'default', '2026-12-25 12:02:10.614477+00', 'unsupported', 'ticket-finder', 1, 'https://museum.example/prices', '1a72a53a8581d4bcb41b', 'museum.example', 'Prices', 's1', 'fact', 'Day ticket $18', 'unchecked', NULL, DEFAULT);
INSERT INTO public.evidence VALUES ('0e289921-cca1-58a6-a398-373ca12d9ed2', 0, 'default', '2026-05-04 09:30:01+00', 'supported', 'price-checker', 1, 'https://shop.example/kettles', '2538da1ed990bb574fa8', 'shop.example', 'Kettles', 's1', 'fact', 'Fjord kettle $24.50', 'unchecked', NULL, DEFAULT);
INSERT INTO public.evidence VALUES ('5b045c4d-07c8-545b-810c-93ab66ca22e0', 0, 'default', '2026-12-25 12:02:10.614477+00', 'supported', NULL, 0, 'http://127.0.0.1:41295/fares/a89272f7a51a', 'a8f108177be137dcb0e5', '127.0.0.1', 'Ferry fares', 's1', 'fact', 'Day return $22', 'changed', 'Day return $27', DEFAULT);
INSERT INTO public.jobs VALUES ('3a64ca41-7972-431c-ac55-5ec99760acf6', 'default', 'normalize', '{"format":"hansel.event/1","id":"3a64ca41-7972-431c-ac55-5ec99760acf6","project":"default","at":"2026-12-25T12:02:10.636326Z","event":"upload","upload_id":"ad2b314a-2cc4-5c65-baee-f03d5b48af23"}', 'ad2b314a-2cc4-5c65-baee-f03d5b48af23', NULL, 1, 'upload, line 3: not a run: it is a JSON object with the keys cut, in no known format. `hansel formats` lists those that can be read. It was skipped.', '2026-12-25 12:02:10.614477+00', '2026-12-25 12:02:30.844866+00', NULL, '2026-12-25 12:02:11.405359+00');
INSERT INTO public.jobs VALUES ('13985e31-a801-4aba-844e-79c55010c656', 'default', 'webhook', '{"format":"hansel.event/1","id":"13985e31-a801-4aba-844e-79c55010c656","project":"default","at":"2026-12-25T12:02:14.061051Z","event":"webhook","run_id":"5b045c4d-07c8-545b-810c-93ab66ca22e0","delivery_id":"13985e31-a801-4aba-844e-79c55010c656"}', NULL, '5b045c4d-07c8-545b-810c-93ab66ca22e0', 1, 'The receiver answered 501.', '2026-12-25 12:02:13.942493+00', '2026-12-25 12:02:34.18825+00', NULL, '2026-12-25 12:02:14.409595+00');
INSERT INTO public.jobs VALUES ('0a3b90f9-f540-4387-a2d4-ab238b19b350', 'default', NULL, '{"format":"hansel.event/1","id":"0a3b90f9-f540-4387-a2d4-ab238b19b350","project":"default","at":"2026-12-25T12:02:14.415532Z","event":"failure","failure_id":"13985e31-a801-4aba-844e-79c55010c656","failed_stage":"webhook"}', NULL, NULL, 0, NULL, '2026-12-25 12:02:14.409595+00', NULL, NULL, NULL);
INSERT INTO public.jobs VALUES ('f3801a74-b198-4c2d-ae21-876f96f3e649', 'default', 'normalize', '{"format":"hansel.event/1","id":"f3801a74-b198-4c2d-ae21-876f96f3e649","project":"default","at":"2026-12-25T12:02:17.714731Z","event":"upload","upload_id":"8e3951e1-d408-5173-96cd-2248c4adb70f"}', '8e3951e1-d408-5173-96cd-2248c4adb70f', NULL, 0, NULL, '2026-12-25 12:02:17.710734+00', NULL, NULL, NULL);
INSERT INTO public.projects VALUES ('default', '2026-12-25 12:01:44.970138+00');
INSERT INTO public.projects VALUES ('other', '2026-12-25 12:02:10.226915+00');
INSERT INTO public.replays VALUES ('4faef5c3-2282-46eb-bde6-327b107f59f3', 'default', '5b045c4d-07c8-545b-810c-93ab66ca22e0', '8967ff3c-6e63-4ef8-899a-265cc6ae9efc', 'done', NULL, '[{"url": "http://127.0.0.1:41295/fares/a89272f7a51a", "page": 0, "reason": null, "status": "restored", "changes": {"s1": "Day return $27"}, "snippets": {"s1": "changed"}, "taken_at": "2026-12-25T12:02:13.836307Z", "html_sha256": "cbce05a7a853348edd3292b684309ca90bd3c5eadf0d3679342de0b480599ef3", "failed_action": null, "screenshot_sha256": "a3a2b43bb074bac76b74a197531e7fca31abe5b72588ce86940402318b448fdc"}]', '{}', '[]', '2026-12-25 12:02:12.185281+00', '2026-12-25 12:02:13.942493+00');
INSERT INTO public.reports VALUES ('a63ffba7-4c83-4557-9ad6-88081e158639', 'default', '5b045c4d-07c8-545b-810c-93ab66ca22e0', 'local', '1', 'supported', 0.05, 0, 0, '{"format":"hansel.report/1","external_id":"changed","task":"What does a day return on the ferry cost?","answer":"A day return costs $22.","verdict":"supported","risk":0.05,"engine":{"name":"local","version":"1","model":null},"pages":[{"index":0,"url":"http://127.0.0.1:41295/fares/a89272f7a51a","steps":[0],"dropped":null}],"evidence":[{"page":0,"title":"Ferry fares","description":"The agent read “$22”.","snippets":[{"id":"s1","kind":"fact","step":0,"source":"text","start":12,"end":26,"text":"Day return $22"}]}],"claims":[{"text":"A day return costs $22.","status":"supported","snippets":["s1"],"explanation":"","key":true,"start":0,"end":23}],"findings":[],"snapshots":[],"later_evidence":[],"usage":null,"masking":{"secrets":{},"unmasked_screenshots":0},"notes":[]}', '2026-12-25 12:02:11.804488+00');
INSERT INTO public.reports VALUES ('4d3a5bfe-47eb-4077-aab4-3b7d274a85c8', 'default', '4ee857b7-3a71-5186-8370-bf5c6aa69f0f', 'local', '1', 'unsupported', 0.88, 0, 0, '{"format":"hansel.report/1","external_id":"wrong","task":"What does a day ticket for the Harbour Museum cost?","answer":"A day ticket costs $23.","verdict":"unsupported","risk":0.88,"engine":{"name":"local","version":"1","model":null},"pages":[{"index":0,"url":"https://museum.example/","steps":[0],"dropped":"navigation"},{"index":1,"url":"https://museum.example/prices","steps":[1],"dropped":null}],"evidence":[{"page":1,"title":"Prices","description":"The page does not agree with “$23”.","snippets":[{"id":"s1","kind":"fact","step":1,"source":"text","start":0,"end":14,"text":"Day ticket $18"}]}],"claims":[{"text":"A day ticket costs $23.","status":"contradicted","snippets":["s1"],"explanation":"The page gives $18, not $23.","key":true,"start":0,"end":23}],"findings":[],"snapshots":[],"later_evidence":[],"usage":null,"masking":{"secrets":{},"unmasked_screenshots":0},"notes":[]}', '2026-12-25 12:02:11.82378+00');
INSERT INTO public.reports VALUES ('8967ff3c-6e63-4ef8-899a-265cc6ae9efc', 'default', '5b045c4d-07c8-545b-810c-93ab66ca22e0', 'local', '1', 'supported', 0.05, 0, 0, '{"format":"hansel.report/1","external_id":"changed","task":"What does a day return on the ferry cost?","answer":"A day return costs $22.","verdict":"supported","risk":0.05,"engine":{"name":"local","version":"1","model":null},"pages":[{"index":0,"url":"http://127.0.0.1:41295/fares/a89272f7a51a","steps":[0],"dropped":null}],"evidence":[{"page":0,"title":"Ferry fares","description":"The agent read “$22”.","snippets":[{"id":"s1","kind":"fact","step":0,"source":"text","start":12,"end":26,"text":"Day return $22"}]}],"claims":[{"text":"A day return costs $22.","status":"supported","snippets":["s1"],"explanation":"","key":true,"start":0,"end":23}],"findings":[],"snapshots":[],"later_evidence":[],"usage":null,"masking":{"secrets":{},"unmasked_screenshots":0},"notes":[]}', '2026-12-25 12:02:12.121241+00');
INSERT INTO public.reports VALUES ('045d61f9-1446-46a9-900e-17e281138db2', 'default', '0e289921-cca1-58a6-a398-373ca12d9ed2', 'local', '1', 'supported', 0.05, 0, 0, '{"format":"hansel.report/1","external_id":"5b8efff798038103d269b633813fc60c","task":"What does the Fjord kettle cost?","answer":"The Fjord kettle costs $24.50.","verdict":"supported","risk":0.05,"engine":{"name":"local","version":"1","model":null},"pages":[{"index":0,"url":"about:blank","steps":[0],"dropped":"navigation"},{"index":1,"url":"https://shop.example/kettles","steps":[1],"dropped":null}],"evidence":[{"page":1,"title":"Kettles","description":"The agent read “$24.50”.","snippets":[{"id":"s1","kind":"fact","step":1,"source":"text","start":40,"end":59,"text":"Fjord kettle $24.50"}]}],"claims":[{"text":"The Fjord kettle costs $24.50.","status":"supported","snippets":["s1"],"explanation":"","key":true,"start":0,"end":30}],"findings":[],"snapshots":[],"later_evidence":[],"usage":null,"masking":{"secrets":{},"unmasked_screenshots":0},"notes":[]}', '2026-12-25 12:02:13.940348+00');
INSERT INTO public.reviews VALUES ('6ac3763c-49b6-4600-838b-e62e4334eb12', 'default', '5b045c4d-07c8-545b-810c-93ab66ca22e0', 'rejected', 'admin', 'admin', 'f56e4142-2dc8-4264-8d19-b9424720eb61 ', 'supported', NULL, '$27', 'The fare has gone up.', NULL, '2026-12-25 12:02:14.517602+00');
INSERT INTO public.run_index VALUES ('0e289921-cca1-58a6-a398-373ca12d9ed2', 'default', '2026-05-04 09:30:01+00', 0.05, 'supported', false, '''24.50'':11 ''agent price-checker'' ''cost'':6,10 ''day 9620'' ''external_id 5b8efff798038103d269b633813fc60c'' ''fjord'':4,8 ''kettl'':5,9 ''model gpt-5.4'' ''review_state unreviewed'' ''risk 1'' ''site example'' ''site shop.example'' ''status audited'' ''verdict supported''');
INSERT INTO public.run_index VALUES ('5b045c4d-07c8-545b-810c-93ab66ca22e0', 'default', '2026-12-25 12:02:10.614477+00', 0.05, 'supported', false, '''22'':14 ''cost'':9,13 ''day'':4,11 ''day 9855'' ''external_id changed'' ''ferri'':8 ''is drifted'' ''label team=ferries'' ''return'':5,12 ''review_state rejected'' ''risk 1'' ''site 127.0.0.1'' ''status audited'' ''verdict supported''');
INSERT INTO public.run_index VALUES ('4ee857b7-3a71-5186-8370-bf5c6aa69f0f', 'default', '2026-12-25 12:02:10.614477+00', 0.88, 'unsupported', true, '''23'':15 ''agent ticket-finder'' ''cost'':10,14 ''day'':4,12 ''day 9855'' ''external_id wrong'' ''harbour'':8 ''is flagged'' ''is held'' ''museum'':9 ''review_state unreviewed'' ''risk 17'' ''site example'' ''site museum.example'' ''status audited'' ''ticket'':5,13 ''verdict unsupported'' ''version 1.0''');
INSERT INTO public.runs VALUES ('0e289921-cca1-58a6-a398-373ca12d9ed2', 'default', '5b8efff798038103d269b633813fc60c', 'audited', NULL, 'What does the Fjord kettle cost?', 'The Fjord kettle costs $24.50.', 'price-checker', NULL, 'gpt-5.4', '{}', '{shop.example}', 2, 2, '045d61f9-1446-46a9-900e-17e281138db2', 'supported', 0.05, '{}', 1, false, 'unreviewed', 0.44317577672705255, false, false, '2026-05-04 09:30:01+00', '2026-12-25 12:02:13.559855+00', '2026-12-25 12:02:13.940348+00', 0, 0, NULL);
INSERT INTO public.runs VALUES ('5b045c4d-07c8-545b-810c-93ab66ca22e0', 'default', 'changed', 'audited', NULL, 'What does a day return on the ferry cost?', 'A day return costs $22.', NULL, NULL, NULL, '{"team": "ferries"}', '{127.0.0.1}', 1, 1, '8967ff3c-6e63-4ef8-899a-265cc6ae9efc', 'supported', 0.05, '{}', 1, true, 'rejected', 0.09638326753454307, false, false, '2026-12-25 12:02:10.614477+00', '2026-12-25 12:02:10.614477+00', '2026-12-25 12:02:12.121241+00', 0, 0, '{restored}');
INSERT INTO public.runs VALUES ('4ee857b7-3a71-5186-8370-bf5c6aa69f0f', 'default', 'wrong', 'audited', NULL, 'What does a day ticket for the Harbour Museum cost?', 'A day ticket costs $23.', 'ticket-finder', '1.0', NULL, '{}', '{museum.example}', 2, 2, '4d3a5bfe-47eb-4077-aab4-3b7d274a85c8', 'unsupported', 0.88, '{}', 1, false, 'unreviewed', 0.5365368843052958, false, true, '2026-12-25 12:02:10.614477+00', '2026-12-25 12:02:10.614477+00', '2026-12-25 12:02:11.82378+00', 0, 0, NULL);
INSERT INTO public.spans VALUES ('default', '5b8efff798038103d269b633813fc60c', '0000000000000002', '\x28b52ffd601902950d0066195b3f306fd306811586858171030c31414801832709706ce8ff9d45562ead99248292e47203f3d1b7c69a49fe6ce3f7b4367a2123b8aae9277eff1f7964ecae7d0b51004900450033ceaef40033f78162c38a0b8c12140a93c66f592beaf947793a1c00882a148dc5a1a273122145646139b19c7811c3c4070fc6b45814c6b858b643b0299869186d1dc00456576fb686b1c4b673b00206e1977a28c006d6cffe496108577055bf8bf00cd6582da96d0d42f39e9e7b579fbf754610ce38096d42e6eb1480373eb2255ab54aca0e4ee0348c8c5818b3a419436dbeeaade16cdb240114f49847f691b9f79d58860f46b0803deee77b8fee6f8305fca5116f5ce79d42d6f2bf434cb214c4056f2ab17f1407c6d1c639db7e2f9cb179e01aa84d5853cfda4da805b12422d7b4acd50bd1ad52ca351a11afff54c44422696f3482013758feb3ab3bd98781dff5bf2996bcf9b11ebce0bc2416b883dbc00a5f96149b940f7e24a5cfe18e6b1c4e08fb1b18007bdca15c175239ae3180c40016121022c279180d78649d1114fe7e2f60555c6be3e189686eb812e6fb86ef40be88c3f74a75431707812e551e469816d280014401');
INSERT INTO public.spans VALUES ('default', '5b8efff798038103d269b633813fc60c', '0000000000000003', '\x28b52ffd603a04fd130086e37c4520afa603800820082015000260745385a0b8a00050ae1a5bdc897c5bcae95bb9fda93ba2d30709c30c643fdccc18713e63d44482b876cb08768a9bf470f8e73bcf2eab3e06700065006900cc719a8eaadbdbe6f4600550434bcb870354282a711e8ddc7d8e51b76e432575ae22e08620285e585430b1014302adf27d725b55f9a8a9783c00607d3036aa8e15293ba514b2c567e753c2c50b11321fcc232a0c661295751ccc352ce498b41c012e50f916e9734ce658bf1dcc804338209c8074013e8d7fe5bd918307904430e56fc5dae7bfe334cad69b95eb15d51fb598666b04a1f5db65b0c608027c359e6ad7befda6aaade9ae7a30c007aaa7feb4622046819bffd5b91abc51f9acf63dd1bb9ec57b7d3b7dc75119c221687a26a1e7320101d2a674e274691a5f5a4444c463823d274a1e15b014c2ba253eb92d7ef0c755ed96945c97fbd7acbeac693b0bc4089354f7a96f5d66e30a5fe81f339913e9c97e7085d1cec602c7c011e6e18c0a25df9c113bcd5a3f025380efe404d4dfd59ad857f6cbbed7bbac59024f64f24c24505f9805dc0d98e5bb6af1e844c2232812bd5109e4b4c3d0d78c4964f24c24d03553dafc65375f332447b1712bd37fe5ec10cf2dea7cd52e1729870c7df97c09d357cb4b870eb167d18527908c8c38a85fb3e759e4fa654c45be37343434eca88af56b59362080a299ba290fa509a50df282dd80d981d90e70413c0cb372795404251f89cfca3dbedc892ecd480e3547307170b558aeadfd7030118b0b4375d082094dd6209618c0cc06f1ce90659f190055374563bab84ba588317c3a00450191c1cfc335d4c53a1fdfaef315f8d3e48bef33f7369def9bef902f627cafa41b1a0e825eaa3c54988234600051');
INSERT INTO public.spans VALUES ('default', '5b8efff798038103d269b633813fc60c', '0000000000000001', '\x28b52ffd2054a102000a210a1f0a0c736572766963652e6e616d65120f0a0d70726963652d636865636b6572122f0a00122b0a105b8efff798038103d269b633813fc60c120800000000000000012a046d61696e3900ba63c9ce52ac18');
INSERT INTO public.tallies VALUES ('default', '', 'version', 'ticket-finder1.0', 'day', '2026-12-25 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'agent', 'ticket-finder', 'month', '2026-12-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'version', '', 'day', '2026-12-25 00:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'version', 'price-checker', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'agent', '', 'day', '2026-12-25 00:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'agent', 'ticket-finder', 'day', '2026-12-25 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'site', 'museum.example', 'month', '2026-12-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'version', 'ticket-finder1.0', 'month', '2026-12-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'model', '', 'hour', '2026-12-25 12:00:00+00', 3, 0, 0, 2, 2, 0, 2, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 0, 2, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'model', '', 'month', '2026-12-01 00:00:00+00', 3, 0, 0, 2, 2, 0, 2, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 0, 2, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', 'shop.example', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', 'museum.example', 'hour', '2026-12-25 12:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'site', 'museum.example', 'hour', '2026-12-25 12:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'version', 'price-checker', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'agent', '', 'hour', '2026-12-25 12:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'model', '', 'day', '2026-12-25 00:00:00+00', 3, 0, 0, 2, 2, 0, 2, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 0, 2, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'version', 'ticket-finder1.0', 'hour', '2026-12-25 12:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'version', '', 'month', '2026-12-01 00:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'agent', 'ticket-finder', 'hour', '2026-12-25 12:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'model', '', 'hour', '2026-12-25 12:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'agent', 'price-checker', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', 'shop.example', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', '127.0.0.1', 'month', '2026-12-01 00:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'all', '', 'day', '2026-12-25 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'label:team', 'ferries', 'hour', '2026-12-25 12:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'all', '', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', '127.0.0.1', 'day', '2026-12-25 00:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'model', 'gpt-5.4', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'site', 'example', 'hour', '2026-12-25 12:00:00+00', 2, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'agent', 'price-checker', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'agent', '', 'month', '2026-12-01 00:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'version', 'price-checker', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'all', '', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'version', 'ticket-finder1.0', 'month', '2026-12-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', 'museum.example', 'month', '2026-12-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', 'example', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'all', '', 'month', '2026-12-01 00:00:00+00', 3, 0, 0, 2, 2, 0, 2, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 0, 2, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'site', 'shop.example', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', '127.0.0.1', 'hour', '2026-12-25 12:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', 'example', 'day', '2026-12-25 00:00:00+00', 2, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'model', '', 'day', '2026-12-25 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'site', 'example', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'site', 'example', 'day', '2026-12-25 00:00:00+00', 2, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'version', 'ticket-finder1.0', 'day', '2026-12-25 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'agent', 'ticket-finder', 'day', '2026-12-25 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'model', 'gpt-5.4', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'all', '', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', 'example', 'month', '2026-12-01 00:00:00+00', 2, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'all', '', 'day', '2026-12-25 00:00:00+00', 3, 0, 0, 2, 2, 0, 2, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 0, 2, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'model', 'gpt-5.4', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'all', '', 'hour', '2026-12-25 12:00:00+00', 3, 0, 0, 2, 2, 0, 2, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, 0, 2, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'site', 'museum.example', 'day', '2026-12-25 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'version', 'ticket-finder1.0', 'hour', '2026-12-25 12:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'site', 'example', 'month', '2026-12-01 00:00:00+00', 2, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'label:team', 'ferries', 'day', '2026-12-25 00:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'version', '', 'hour', '2026-12-25 12:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'site', 'example', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'all', '', 'hour', '2026-12-25 12:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'agent', 'price-checker', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', 'example', 'hour', '2026-12-25 12:00:00+00', 2, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'label:team', 'ferries', 'month', '2026-12-01 00:00:00+00', 1, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'model', '', 'month', '2026-12-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'agent', 'ticket-finder', 'hour', '2026-12-25 12:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'all', '', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'site', 'shop.example', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', 'museum.example', 'day', '2026-12-25 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'ticket-finder', 'all', '', 'month', '2026-12-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'site', 'example', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'agent', 'ticket-finder', 'month', '2026-12-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'version', 'price-checker', 'day', '2026-05-04 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', 'price-checker', 'model', 'gpt-5.4', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.tallies VALUES ('default', '', 'agent', 'price-checker', 'month', '2026-05-01 00:00:00+00', 2, 0, 0, 1, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0);
INSERT INTO public.traces VALUES ('default', '5b8efff798038103d269b633813fc60c', true, 2215, NULL, '2026-12-25 12:02:10.44742+00', 0, 'b1a61739-590b-5952-9497-1961b66b47dc');
INSERT INTO public.trajectories VALUES ('4ee857b7-3a71-5186-8370-bf5c6aa69f0f', 'default', '5d44d853c75558005aff13eb4df479b08487cc0c049136cfa094345f3f6da8b3', '{"format":"hansel.trajectory/1","id":"wrong","task":"What does a day ticket for the Harbour Museum cost?","answer":"A day ticket costs $23.","agent":{"name":"ticket-finder","version":"1.0"},"labels":{},"steps":[],"source_format":"hansel","masking":{"secrets":{},"unmasked_screenshots":0}}', '{f2cccbcbaf7f8172cb5d563f8c39b66ee529bd221d0cb9a85bc361362969c3bf}', '{0}');
INSERT INTO public.trajectories VALUES ('5b045c4d-07c8-545b-810c-93ab66ca22e0', 'default', '618b626c58617004d23f0d5a86fe75cc733cf3f8bccaef878d961709c75ca18c', '{"format":"hansel.trajectory/1","id":"changed","task":"What does a day return on the ferry cost?","answer":"A day return costs $22.","agent":{},"labels":{"team":"ferries"},"steps":[],"source_format":"hansel","masking":{"secrets":{},"unmasked_screenshots":0}}', '{5706e8df92925ba1df3ea8749724bac6edb0f59e4027856829531e97db561410}', '{0}');
INSERT INTO public.trajectories VALUES ('0e289921-cca1-58a6-a398-373ca12d9ed2', 'default', '1637671cb09f209decddf05b90127b98883975ee93bb4b759351d85676b30886', '{"format":"hansel.trajectory/1","id":"5b8efff798038103d269b633813fc60c","task":"What does the Fjord kettle cost?","answer":"The Fjord kettle costs $24.50.","agent":{"name":"price-checker","model":"gpt-5.4"},"labels":{},"started_at":"2026-05-04T09:30:01Z","steps":[],"source_format":"otlp","masking":{"secrets":{},"unmasked_screenshots":0}}', '{c7d9533777e67ea444522d843ddfa1c8b0d4fe633cc85cd66066572acaed5f7d}', '{0}');
INSERT INTO public.upload_runs VALUES ('ad2b314a-2cc4-5c65-baee-f03d5b48af23', '5b045c4d-07c8-545b-810c-93ab66ca22e0', 'default', 0);
INSERT INTO public.upload_runs VALUES ('ad2b314a-2cc4-5c65-baee-f03d5b48af23', '4ee857b7-3a71-5186-8370-bf5c6aa69f0f', 'default', 1);
INSERT INTO public.upload_runs VALUES ('b1a61739-590b-5952-9497-1961b66b47dc', '0e289921-cca1-58a6-a398-373ca12d9ed2', 'default', 0);
INSERT INTO public.uploads VALUES ('ad2b314a-2cc4-5c65-baee-f03d5b48af23', 'default', 'done', 'upload', '{d5836582ac33a86dcb4e450164288045f26aeffd9080b75bae7f03479be2ea99}', '{"part": 0, "task": null, "answer": null, "labels": {}, "identity": "content"}', '{"upload, line 3: not a run: it is a JSON object with the keys cut, in no known format. `hansel formats` lists those that can be read. It was skipped."}', '{}', false, '2026-12-25 12:02:10.614477+00');
INSERT INTO public.uploads VALUES ('b1a61739-590b-5952-9497-1961b66b47dc', 'default', 'done', 'trace 5b8efff798038103d269b633813fc60c', NULL, NULL, '{}', '{}', false, '2026-12-25 12:02:13.559855+00');
INSERT INTO public.uploads VALUES ('8e3951e1-d408-5173-96cd-2248c4adb70f', 'default', 'queued', 'upload', '{e5c4a9e97e629cb504ae6f65d29dbbc4dd22fc743301618ffcbc465b40cf568b}', '{"part": 0, "task": null, "answer": null, "labels": {}, "identity": "content"}', '{}', '{}', false, '2026-12-25 12:02:17.710734+00');
INSERT INTO public.webhooks VALUES ('f839a78c-7b0a-4b73-a29b-e480d4fd37f2', 'default', 'http://127.0.0.1:41295/hook', '{evidence.changed}', 'none', '2026-12-25 12:02:10.547054+00');
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_sha256_key UNIQUE (sha256);
ALTER TABLE ONLY public.audit_times
    ADD CONSTRAINT audit_times_pkey PRIMARY KEY (project, grain, bucket, bin);
ALTER TABLE ONLY public.blob_refs
    ADD CONSTRAINT blob_refs_pkey PRIMARY KEY (owner, sha256);
ALTER TABLE ONLY public.blobs
    ADD CONSTRAINT blobs_pkey PRIMARY KEY (project, sha256);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT evidence_pkey PRIMARY KEY (run_id, countdown);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.model_replies
    ADD CONSTRAINT model_replies_pkey PRIMARY KEY (project, key);
ALTER TABLE ONLY public.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.rate_limits
    ADD CONSTRAINT rate_limits_pkey PRIMARY KEY (key_id);
ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.review_leases
    ADD CONSTRAINT review_leases_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.run_index
    ADD CONSTRAINT run_index_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.spans
    ADD CONSTRAINT spans_pkey PRIMARY KEY (project, trace_id, id);
ALTER TABLE ONLY public.tallies
    ADD CONSTRAINT tallies_pkey PRIMARY KEY (project, scope, dimension, value, grain, bucket);
ALTER TABLE ONLY public.traces
    ADD CONSTRAINT traces_pkey PRIMARY KEY (project, id);
ALTER TABLE ONLY public.trajectories
    ADD CONSTRAINT trajectories_pkey PRIMARY KEY (run_id);
ALTER TABLE ONLY public.upload_runs
    ADD CONSTRAINT upload_runs_pkey PRIMARY KEY (upload_id, run_id);
ALTER TABLE ONLY public.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.web_sessions
    ADD CONSTRAINT web_sessions_pkey PRIMARY KEY (sha256);
ALTER TABLE ONLY public.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (name, service);
CREATE INDEX blob_refs_blob ON public.blob_refs USING btree (project, sha256);
CREATE INDEX blobs_released ON public.blobs USING btree (project, sha256) WHERE released;
CREATE INDEX deliveries_run ON public.deliveries USING btree (run_id);
CREATE INDEX deliveries_webhook ON public.deliveries USING btree (webhook_id, created_at);
CREATE INDEX evidence_terms ON public.evidence USING gin (terms) WITH (gin_pending_list_limit='256');
CREATE INDEX evidence_time ON public.evidence USING btree (project, started_at, run_id, countdown);
CREATE INDEX jobs_failed ON public.jobs USING btree (project, failed_at) WHERE (failed_at IS NOT NULL);
CREATE INDEX jobs_run ON public.jobs USING btree (run_id) WHERE (run_id IS NOT NULL);
CREATE INDEX jobs_upload ON public.jobs USING btree (upload_id) WHERE (upload_id IS NOT NULL);
CREATE INDEX jobs_waiting ON public.jobs USING btree (created_at) WHERE (failed_at IS NULL);
CREATE INDEX model_replies_run ON public.model_replies USING btree (run_id);
CREATE INDEX replays_report ON public.replays USING btree (report_id);
CREATE INDEX replays_run ON public.replays USING btree (run_id);
CREATE INDEX reports_run ON public.reports USING btree (run_id);
CREATE INDEX reviews_newest ON public.reviews USING btree (project, created_at, id);
CREATE INDEX reviews_run ON public.reviews USING btree (run_id);
CREATE INDEX run_index_risk ON public.run_index USING btree (project, risk, started_at, run_id, flagged);
CREATE INDEX run_index_terms ON public.run_index USING gin (terms) WITH (gin_pending_list_limit='256');
CREATE INDEX run_index_time ON public.run_index USING btree (project, started_at, run_id);
CREATE INDEX run_index_verdict ON public.run_index USING btree (project, verdict, risk, started_at, run_id);
CREATE INDEX runs_age ON public.runs USING btree (project, created_at);
CREATE INDEX runs_audited ON public.runs USING btree (project, audited_at);
CREATE INDEX runs_lot ON public.runs USING btree (project, lot);
CREATE INDEX runs_review_queue ON public.runs USING btree (project, risk DESC, created_at) WHERE ((review_state = 'unreviewed'::text) AND (status = 'audited'::text));
CREATE INDEX tallies_empty ON public.tallies USING btree (runs) WHERE (runs = 0);
CREATE INDEX tallies_hours ON public.tallies USING btree (bucket) WHERE (grain = 'hour'::text);
CREATE INDEX tallies_runs ON public.tallies USING btree (project, scope, dimension, grain, bucket, runs) WHERE (named > 0);
CREATE INDEX tallies_unsupported ON public.tallies USING btree (project, scope, dimension, grain, bucket, unsupported) WHERE ((named > 0) AND (unsupported > 0));
CREATE INDEX traces_due ON public.traces USING btree (due_at) WHERE (due_at IS NOT NULL);
CREATE INDEX traces_open ON public.traces USING btree (last_span_at) WHERE (size > 0);
CREATE INDEX traces_upload ON public.traces USING btree (upload_id) WHERE (upload_id IS NOT NULL);
CREATE INDEX upload_runs_run ON public.upload_runs USING btree (run_id);
CREATE INDEX uploads_raw ON public.uploads USING btree (created_at) WHERE (chunks IS NOT NULL);
CREATE INDEX uploads_spent ON public.uploads USING btree (created_at) WHERE spent;
CREATE TRIGGER follow_run AFTER INSERT OR DELETE OR UPDATE ON public.runs FOR EACH ROW EXECUTE FUNCTION public.follow_run();
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_project_fkey FOREIGN KEY (project) REFERENCES public.projects(id);
ALTER TABLE ONLY public.blob_refs
    ADD CONSTRAINT blob_refs_project_sha256_fkey FOREIGN KEY (project, sha256) REFERENCES public.blobs(project, sha256);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES public.webhooks(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.evidence
    ADD CONSTRAINT evidence_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_upload_id_fkey FOREIGN KEY (upload_id) REFERENCES public.uploads(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.model_replies
    ADD CONSTRAINT model_replies_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_report_id_fkey FOREIGN KEY (report_id) REFERENCES public.reports(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.replays
    ADD CONSTRAINT replays_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reports
    ADD CONSTRAINT reports_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.review_leases
    ADD CONSTRAINT review_leases_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.reviews
    ADD CONSTRAINT reviews_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.run_index
    ADD CONSTRAINT run_index_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.spans
    ADD CONSTRAINT spans_project_trace_id_fkey FOREIGN KEY (project, trace_id) REFERENCES public.traces(project, id) ON DELETE CASCADE;
ALTER TABLE ONLY public.trajectories
    ADD CONSTRAINT trajectories_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.upload_runs
    ADD CONSTRAINT upload_runs_run_id_fkey FOREIGN KEY (run_id) REFERENCES public.runs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.upload_runs
    ADD CONSTRAINT upload_runs_upload_id_fkey FOREIGN KEY (upload_id) REFERENCES public.uploads(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.web_sessions
    ADD CONSTRAINT web_sessions_key_id_fkey FOREIGN KEY (key_id) REFERENCES public.api_keys(id) ON DELETE CASCADE;
