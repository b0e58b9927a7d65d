# Flat scores. The outer stage scores the test proteins; the inner one gives the scores that tune a correction.


rule select_features:
    input:
        dataset=f"{DATASET}/dataset.npz",
        network=jobs.links,
    output:
        selection=f"{DATASET}/features-{{stage}}.npz",
    log:
        f"{LOGS}/select_features/{{experiment}}/{{organism}}/{{aspect}}/{{stage}}.log",
    conda:
        "../../envs/hemlib.yaml"
    threads: 1
    resources:
        mem_mb=grows(500, 5),
        runtime=grows(10, 0.1),
    params:
        features=lambda w: jobs.experiment(w).features,
        inner_folds=lambda w: jobs.experiment(w).inner_folds if w.stage == "inner" else None,
        seed=lambda w: jobs.experiment(w).seed,
        code=source_hash("select_features"),
    script:
        "../../scripts/select_features.py"


rule train:
    input:
        dataset=f"{DATASET}/dataset.npz",
        selection=f"{DATASET}/features-{{stage}}.npz",
        network=jobs.links,
    output:
        scores=f"{DATASET}/{{learner}}/{{stage}}-{{shard}}-of-{{shards}}.npz",
    log:
        f"{LOGS}/train/{{experiment}}/{{organism}}/{{aspect}}/{{learner}}/{{stage}}-{{shard}}-of-{{shards}}.log",
    conda:
        "../../envs/hemlib.yaml"
    threads: 1
    resources:
        mem_mb=grows(700, 12),
        runtime=grows(30, 5),
    params:
        settings=jobs.training_settings,
    script:
        "../../scripts/train.py"
