"""`hem correct` and `hem evaluate`."""

import json
import math
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from hemlib.errors import InputError
from hemlib.hierarchy.methods import METHODS, NORMALISATIONS
from hemlib.metrics import METRICS

Scores = Annotated[Path, Argument(help="Wide or long scores: TSV, CSV or Parquet, compressed or not.")]
OntologyFile = Annotated[Path, Option(help="An OBO file, or a table with the columns parent and child.")]


def correct(
    scores: Scores,
    ontology: OntologyFile,
    method: Annotated[str, Option(help=f"One of {', '.join([*METHODS, *NORMALISATIONS])}.")],
    out: Annotated[Path, Option(help="The result. Its name sets the separator and the compression.")],
    t: Annotated[float, Option("--t", help="The threshold of the T and WT methods.")] = 0.5,
    w: Annotated[float, Option("--w", help="A term's own weight in the W and WT methods.")] = 0.5,
    tau: Annotated[float, Option(help="The children's weight in the TAU methods.")] = 0.5,
    normalise: Annotated[str | None, Option(help="maxnorm or qnorm, applied first.")] = None,
    weights: Annotated[Path | None, Option(help="A table of terms and their GPAV weights.")] = None,
) -> None:
    """Make scores obey the ontology."""
    from hemlib.api.correcting import Request, correct_scores
    from hemlib.formats.obo import read_ontology
    from hemlib.formats.scores import read_scores
    from hemlib.formats.truth import read_term_numbers

    refuse_to_overwrite(out, scores, ontology, weights)
    request = Request(method, t, w, tau, normalise, read_term_numbers(weights) if weights else None)
    request.checked()
    terms = read_ontology(ontology)
    table = read_scores(scores, terms.knows)
    table.write(out, correct_scores(table.scores, terms, request))


def evaluate(
    scores: Scores,
    ontology: OntologyFile,
    truth: Annotated[Path, Option(help="A table of proteins and terms, or a GAF.")],
    ia: Annotated[Path | None, Option(help="Each term's information accretion. Default: from the truth.")] = None,
    evidence: Annotated[str, Option(help="A GAF's evidence codes, with commas; or all.")] = "experimental",
    as_json: Annotated[bool, Option("--json", help="Print JSON: an object for each namespace.")] = False,
    per_term: Annotated[Path | None, Option(help="Write each term's AUROC and AUPRC here.")] = None,
) -> None:
    """Measure scores against the truth."""
    from hemlib.api.evaluating import evaluate_scores
    from hemlib.formats.obo import read_ontology
    from hemlib.formats.output import write_records
    from hemlib.formats.scores import read_scores
    from hemlib.formats.truth import read_term_numbers, read_truth
    from hemlib.protocol import evidence_codes

    if per_term:
        refuse_to_overwrite(per_term, scores, ontology, truth, ia)
    codes, terms = evidence_codes(evidence), read_ontology(ontology)
    true, accretion = read_truth(truth, terms.knows, codes), read_term_numbers(ia) if ia else None
    results = evaluate_scores(read_scores(scores, terms.knows).scores, true, terms, accretion)
    if per_term:
        write_records(per_term, results.by_term)
    if as_json:
        defined = [
            {key: None if _is_nan(value) else value for key, value in row.items()} for row in results.by_namespace
        ]
        print(json.dumps(defined, indent=2))
    else:
        print(_as_text(results.by_namespace))
        if not ia:
            print("\nThe information accretion behind wfmax and smin comes from the truth; --ia gives another.")


def refuse_to_overwrite(out: Path, *inputs: Path | None) -> None:
    for path in inputs:
        if path and out.is_file() and path.exists() and out.samefile(path):
            raise InputError(f"{out} is an input, and would be lost. Write to another file.")


def _is_nan(value: Any) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _as_text(records: list[dict[str, Any]]) -> str:
    names = [*METRICS, "terms", "undefined_terms", "proteins", "coverage"]
    lines = [["", *(record["namespace"] or "all terms" for record in records)]]
    for name in names:
        values = [record[name] for record in records]
        lines.append(
            [
                name,
                *("NA" if _is_nan(v) else f"{v:.4f}" if isinstance(v, float) else f"{v:,}" for v in values),
            ]
        )
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]) for line in lines)
