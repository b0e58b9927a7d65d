# From a GAF's accessions to the network's nodes: by id, and then by sequence.


rule map_accessions:
    localrule: True
    input:
        annotations=ANNOTATIONS,
        network=f"{NETWORK}/links.npz",
        ids=f"{NETWORK}/ids.npz",
    output:
        node_map=f"{MAPPING}/mapped.npz",
    log:
        f"{LOGS}/map_accessions/{{organism}}/{{network}}/{{release}}/{{selection}}.log",
    conda:
        "../../envs/hemlib.yaml"
    threads: 1
    resources:
        mem_mb=grows(500, 5),
        runtime=grows(10, 0.1),
    params:
        selection=jobs.selection,
        code=source_hash("map_accessions"),
    script:
        "../../scripts/map_accessions.py"


rule isolate_sequences:
    """One pass over a UniProt file serves all organisms and releases."""
    input:
        unpack(jobs.scan_files),
    output:
        sequences=SEQUENCES,
    log:
        f"{LOGS}/isolate_sequences/{{fasta}}.log",
    conda:
        "../../envs/hemlib.yaml"
    threads: 1
    resources:
        mem_mb=grows(500),
        runtime=grows(10, 0.002),
    params:
        code=source_hash("isolate_sequences"),
    script:
        "../../scripts/isolate_sequences.py"


rule collect_queries:
    localrule: True
    input:
        node_map=f"{MAPPING}/mapped.npz",
        uniprot=lambda w: [source.path for source in jobs.uniprot(w.organism).values()],
        # A new scan for another organism's sake changes nothing here.
        scanned=lambda w: [ancient(path) for path in jobs.scanned(w)],
        fetched=jobs.fetched,
    output:
        queries=f"{MAPPING}/queries.fasta",
    log:
        f"{LOGS}/collect_queries/{{organism}}/{{network}}/{{release}}/{{selection}}.log",
    conda:
        "../../envs/hemlib.yaml"
    threads: 1
    resources:
        mem_mb=grows(500),
        runtime=grows(10),
    params:
        code=source_hash("collect_queries"),
    script:
        "../../scripts/collect_queries.py"


rule collect_subjects:
    localrule: True
    input:
        fasta=lambda w: jobs.network(w).fasta.path,
        network=f"{NETWORK}/links.npz",
    output:
        subjects=f"{NETWORK}/subjects.fasta",
    log:
        f"{LOGS}/collect_subjects/{{organism}}/{{network}}.log",
    conda:
        "../../envs/hemlib.yaml"
    threads: 1
    resources:
        mem_mb=grows(500, 5),
        runtime=grows(10, 0.1),
    params:
        code=source_hash("collect_subjects"),
    script:
        "../../scripts/collect_subjects.py"


rule make_blast_db:
    localrule: True
    input:
        subjects=f"{NETWORK}/subjects.fasta",
    output:
        database=directory(f"{NETWORK}/blast"),
    log:
        f"{LOGS}/make_blast_db/{{organism}}/{{network}}.log",
    conda:
        "../../envs/blast.yaml"
    threads: 1
    resources:
        mem_mb=grows(500, 5),
        runtime=grows(10, 0.1),
    params:
        code=source_hash("make_blast_db"),
    script:
        "../../scripts/make_blast_db.py"


rule blast_queries:
    input:
        queries=f"{MAPPING}/queries.fasta",
        database=f"{NETWORK}/blast",
    output:
        hits=f"{MAPPING}/blast.tsv",
    log:
        f"{LOGS}/blast_queries/{{organism}}/{{network}}/{{release}}/{{selection}}.log",
    conda:
        "../../envs/blast.yaml"
    threads: 4
    resources:
        mem_mb=grows(1000, 20),
        runtime=grows(30, 60),
    params:
        selection=jobs.selection,
        code=source_hash("blast_queries"),
    script:
        "../../scripts/blast_queries.py"


rule match_queries:
    localrule: True
    input:
        queries=f"{MAPPING}/queries.fasta",
        subjects=f"{NETWORK}/subjects.fasta",
    output:
        hits=f"{MAPPING}/exact.tsv",
    log:
        f"{LOGS}/match_queries/{{organism}}/{{network}}/{{release}}/{{selection}}.log",
    conda:
        "../../envs/hemlib.yaml"
    threads: 1
    resources:
        mem_mb=grows(500, 5),
        runtime=grows(10, 0.1),
    params:
        code=source_hash("match_queries"),
    script:
        "../../scripts/match_queries.py"


rule rescue:
    localrule: True
    input:
        node_map=f"{MAPPING}/mapped.npz",
        queries=f"{MAPPING}/queries.fasta",
        hits=f"{MAPPING}/{settings.rescue}.tsv",
    output:
        node_map=f"{MAPPING}/rescued.npz",
    log:
        f"{LOGS}/rescue/{{organism}}/{{network}}/{{release}}/{{selection}}.log",
    conda:
        "../../envs/hemlib.yaml"
    threads: 1
    resources:
        mem_mb=grows(500, 5),
        runtime=grows(10, 0.1),
    params:
        selection=jobs.selection,
        code=source_hash("rescue"),
    script:
        "../../scripts/rescue.py"
