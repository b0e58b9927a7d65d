import gzip

import numpy as np
import pytest
from conftest import OBO

from hemlib import InputError, read_ontology
from hemlib.dag import Dag


def named_edges(dag):
    return {(dag.terms[parent][-1], dag.terms[child][-1]) for parent, child in dag.edges}


@pytest.mark.parametrize("text", [OBO, "\ufeff" + OBO.replace("\n", "\r\n"), OBO.replace("\n\n", "\n")])
def test_only_is_a_and_part_of_inside_a_namespace_count(write, text):
    for ontology in (read_ontology(write("go.obo", text)), read_ontology(write("again", gzip.compress(text.encode())))):
        assert named_edges(ontology.dag) == {("1", "2"), ("1", "3"), ("2", "4"), ("3", "4"), ("5", "6")}
        assert (ontology.release, ontology.names[1]) == ("2020-01-01", "<b>left</b>")


def test_old_ids_lead_to_live_terms(obo):
    ontology = read_ontology(obo)
    ids = ["GO:0000022", "GO:0000007", "GO:0000009", "GO:1234567", "go_0000003"]
    assert [ontology.resolve(term) for term in ids] == [[1], [3], [], [], [2]]
    assert ontology.resolve("GO:0000007", follow_replaced_by=False) == []


def test_the_full_go_has_three_roots_and_no_cycle(shared):
    dag = read_ontology(shared / "data/go/go.2016-12-06.obo.gz").dag
    assert np.array(dag.terms)[dag.is_root].tolist() == ["GO:0003674", "GO:0005575", "GO:0008150"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (OBO.replace("name: root", "is_a: GO:0000004"), r"cycle: GO:\d+ > GO"),
        (OBO.replace("is_a: GO:0000005", "is_a: GO:0000099"), "GO:0000099.*cut short"),
        ("<!DOCTYPE html><html>404</html>", "web page"),
        (gzip.compress(OBO.encode())[:-30], "cut short"),
        ("", "empty"),
        ("a\tb\nc\td\n", "`parent` and `child`"),
    ],
)
def test_a_bad_ontology_is_named(write, content, message):
    with pytest.raises(InputError, match=f"bad.obo.*{message}"):
        read_ontology(write("bad.obo", content))


def test_a_table_of_edges_is_read_by_its_header(write):
    assert named_edges(read_ontology(write("edges.csv", "Child,Parent\nb,a\nc,b\n")).dag) == {("a", "b"), ("b", "c")}


def test_a_left_out_term_is_bridged():
    dag = Dag.from_parents({"a": [], "b": ["a"], "c": ["b"], "d": ["c"]})
    assert named_edges(dag.subgraph(np.array([0, 2, 3]))) == {("a", "c"), ("c", "d")}
