# The report.


rule write_report:
    input:
        mapping=jobs.tables("mapping"),
        datasets=jobs.tables("datasets"),
        metrics=jobs.tables("metrics"),
        comparisons=jobs.tables("comparisons"),
    output:
        report="results/report.html",
    log:
        f"{LOGS}/write_report.log",
    conda:
        "../../envs/hemlib.yaml"
    threads: 1
    resources:
        mem_mb=grows(1000, 100),
        runtime=grows(10, 0.1),
    params:
        experiments=lambda w: jobs.report_settings(),
        synthetic=settings.is_demo,
        code=source_hash("write_report"),
    script:
        "../../scripts/write_report.py"
