"""Read an ontology: an OBO file, or a table of parents and children."""

import contextlib
import hashlib
import io
import re
from pathlib import Path
from typing import Any

from hemlib.cache import cache_folder
from hemlib.dag import Dag
from hemlib.errors import InputError
from hemlib.formats import stored
from hemlib.formats.files import PathLike, read_bytes
from hemlib.ontology import Ontology

_IS_OBO = re.compile(rb"^\s*(\[Term\]|format-version:)", re.MULTILINE)
_USED_LINE = re.compile(
    r"^[ \t]*((?:\[\w+\]|relationship:\s+(?:part_of|BFO:0000050)\s|"
    r"(?:id|name|namespace|alt_id|is_a|is_obsolete|replaced_by|data-version|default-namespace):).*)",
    re.MULTILINE,
)


def read_ontology(path: PathLike) -> Ontology:
    """Read an OBO file (GO, HPO, ...) or a `parent`, `child` table, compressed or not.

    Of an OBO file, only `is_a` and `part_of` edges inside a namespace are kept. The parsed file is
    cached by its content.
    """
    content = read_bytes(path)
    if not _IS_OBO.search(content):
        return _read_edge_table(path, content)
    digest = hashlib.sha256(content)
    digest.update(Path(__file__).read_bytes())
    cached = cache_folder("ontologies") / f"{digest.hexdigest()}.npz"
    with contextlib.suppress(OSError, InputError):
        return load_ontology(cached)
    ontology = _parse_obo(path, content.decode("utf-8-sig", errors="replace"))
    with contextlib.suppress(InputError):  # A cache that cannot be written only costs time.
        save_ontology(cached, ontology)
    return ontology


def save_ontology(path: PathLike, ontology: Ontology) -> None:
    facts = {name: getattr(ontology, name) for name in Ontology.__dataclass_fields__ if name != "dag"}
    stored.save(path, "parsed ontology", {"terms": ontology.dag.terms, "edges": ontology.dag.edges, **facts})


def load_ontology(path: PathLike) -> Ontology:
    content = stored.load(path, "parsed ontology")
    return Ontology(Dag(content.pop("terms"), content.pop("edges")), **content)


def _parse_obo(path: PathLike, text: str) -> Ontology:
    import obonet

    # Definitions, synonyms and cross-references would take most of obonet's time.
    lines = (f"\n{line}" if line[0] == "[" else line for line in map(str.strip, _USED_LINE.findall(text)))
    try:
        graph = obonet.read_obo(io.StringIO("\n".join(["ontology: any", *lines])), ignore_obsolete=False)
    except (ValueError, KeyError) as error:
        raise InputError(f"{path} is not valid OBO ({error}): it is probably cut short.") from None
    stanzas: dict[str, dict[str, Any]] = {
        term: graph.nodes[term] for term in re.findall(r"^\s*id:\s*(\S+)", text, re.M) if term in graph
    }
    live = {term: tags for term, tags in stanzas.items() if tags.get("is_obsolete", "").lower() != "true"}
    if not live:
        raise InputError(f"{path} has no [Term] stanza: it is probably cut short. Download it again.")
    default = "".join(graph.graph.get("default-namespace", [])[:1])
    namespace = {term: tags.get("namespace", default) for term, tags in live.items()}
    edges = []
    for child, parent, relation in graph.edges(keys=True):
        if child not in live:
            continue
        into_other_ontology = relation != "is_a" and parent.split(":")[0] != child.split(":")[0]
        if parent not in stanzas and not into_other_ontology:
            raise InputError(
                f"{path}: {child} has the parent {parent}, which has no stanza. "
                "The file is probably cut short: download it again."
            )
        if namespace.get(parent) == namespace[child]:
            edges.append((parent, child))
    dag = _build_dag(path, edges, list(live))
    return Ontology(
        dag,
        names=[live[term].get("name", "") for term in dag.terms],
        namespaces=[namespace[term] for term in dag.terms],
        alt_ids={alt: term for term, tags in stanzas.items() for alt in tags.get("alt_id", [])},
        replaced_by={term: tags.get("replaced_by", []) for term, tags in stanzas.items() if term not in live},
        release=graph.graph.get("data-version", "").removeprefix("releases/"),
    )


def _read_edge_table(path: PathLike, content: bytearray) -> Ontology:
    from hemlib.formats.tables import parse_table

    table = parse_table(path, content)
    columns = table.find_columns(["parent", "parents", "parentid"], ["child", "children", "childid"])
    if columns is None:
        raise InputError(
            f"{path} is neither an OBO file nor a table with the columns `parent` and `child`: "
            f"it starts with {table.first_row[:3]}. In a table, name the columns in a header."
        )
    if not len(table):
        raise InputError(f"{path} has a header but no edge.")
    parents, children = ([ids[row] for row in rows] for ids, rows in map(table.ids, columns))
    dag = _build_dag(path, list(zip(parents, children, strict=True)), [])
    return Ontology(dag, names=[""] * len(dag), namespaces=[""] * len(dag))


def _build_dag(path: PathLike, edges: list[tuple[str, str]], terms: list[str]) -> Dag:
    try:
        return Dag.from_edges(edges, terms)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
