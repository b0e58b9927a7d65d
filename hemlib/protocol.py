"""The two protocols: `strict` gives the right answer, `paper` does what HEMDAG's authors did."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields

from hemlib.errors import choose

EXPERIMENTAL_EVIDENCE = ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP")
EVIDENCE_CODES = (
    *EXPERIMENTAL_EVIDENCE,
    *("IBA", "IBD", "IKR", "IRD", "ISS", "ISO", "ISA", "ISM", "IGC", "RCA", "TAS", "NAS", "IC", "ND", "IEA"),
)
ASPECTS = {"BP": "biological_process", "MF": "molecular_function", "CC": "cellular_component"}


@dataclass(frozen=True)
class Protocol:
    """Each switch is on in the strict protocol. docs/methods.md says what the paper does instead."""

    drop_negated: bool = True
    follow_replaced_by: bool = True
    map_to_all_ids: bool = True
    careful_rescue: bool = True
    drop_binding_only: bool = True
    refuse_later_network: bool = True
    annotated_rows_only: bool = True
    count_terms_on_training: bool = True
    all_feature_columns: bool = True
    skip_terms_without_positives: bool = True
    exact_fmax: bool = True


STRICT = Protocol()
PROTOCOLS = {"strict": STRICT, "paper": Protocol(*(False for _ in fields(Protocol)))}


def evidence_codes(given: str | Iterable[str]) -> list[str]:
    """The sorted codes in a list or a text, in which `experimental` and `all` stand for several."""
    groups = {"experimental": EXPERIMENTAL_EVIDENCE, "all": tuple(set(EVIDENCE_CODES) - {"ND"})}
    words = re.findall(r"[^\s,;]+", given if isinstance(given, str) else " ".join(given))
    names = [choose(word, [*EVIDENCE_CODES, *groups], "evidence code") for word in words]
    return sorted({code for name in names for code in groups.get(name, (name,))})
