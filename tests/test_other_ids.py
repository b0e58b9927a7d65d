import pytest
from helpers import gaf_row

from hemlib import InputError
from hemlib.datasets.mapping import map_accessions, with_renamed, with_secondary
from hemlib.formats.gaf import read_gaf
from hemlib.formats.identifiers import read_aliases, read_idmapping, read_renamed, read_secondary
from hemlib.formats.links import read_links
from hemlib.protocol import EXPERIMENTAL_EVIDENCE


@pytest.mark.parametrize("version", ["11.0", "12.0"])
def test_yeasts_sgd_ids_map_through_the_aliases(shared, version):
    yeast = shared / "data/yeast"
    annotations = read_gaf(yeast / "sgd.2021-11.gaf.gz").select(EXPERIMENTAL_EVIDENCE)
    nodes = read_links(yeast / "4932.protein.physical.links.v12.0.txt.gz").nodes
    mapped = map_accessions(annotations, read_aliases(yeast / f"4932.protein.aliases.v{version}.txt.gz"), nodes).mapped
    assert len({node for found in mapped.values() for node in found}) > 4500
    assert [nodes[node] for node in mapped["S000001855"]] == ["4932.YFL039C"]  # ACT1
    with pytest.raises(InputError, match=r"such as S\d+.*`aliases`"):
        map_accessions(annotations, read_idmapping(yeast / "yeast.idmapping.derived.dat.gz"), nodes)


def test_e_colis_gaf_maps_both_its_kinds_of_id(shared):
    ecoli = shared / "data/ecoli"
    annotations = read_gaf(ecoli / "ecocyc.2019-07.gaf.gz").select(["IDA", "IEA", "IBA"])
    nodes = read_links(ecoli / "511145.protein.physical.links.v12.0.txt.gz").nodes
    mapped = map_accessions(annotations, read_aliases(ecoli / "511145.protein.aliases.v12.0.txt.gz"), nodes).mapped
    assert sum(name.startswith("EG") for name in mapped) > 500
    assert [nodes[node] for node in mapped["P00722"]] == ["511145.b0344"]  # lacZ


@pytest.mark.parametrize(
    ("database", "gene", "alias"),
    [
        ("MGI", "MGI:98834", "MGI:98834"),
        ("MGI", "MGI:MGI:98834", "MGI:98834"),
        ("ZFIN", "ZDB-GENE-990415-270", "ZDB-GENE-990415-270"),
        ("FB", "FBgn0039044", "FBgn0039044"),
        ("WB", "WBGene00000467", "WBGene00000467"),
        ("SGD", "S000001855", "SGD:S000001855"),
    ],
)
def test_each_databases_gene_ids_are_matched(write, database, gene, alias):
    annotations = read_gaf(write("x.gaf", gaf_row(gene, "GO:1", "enables", database=database, kind="gene")))
    ids = read_aliases(write("aliases", f"## string_protein_id ## alias ## source ##\n1.a\t{alias}\tOne Two\n"))
    assert list(map_accessions(annotations, ids, ["1.a"]).mapped.values()) == [[0]]


@pytest.mark.parametrize(
    "row",
    [
        "1\ta\tP00001\tEnsembl_UniProt_AC",
        "1.a\tP00001\tEnsembl_HGNC_UniProt_ID(supplied_by_UniProt) Other",
        "1.a\tP00001\tEnsembl_HGNC_UniProt_ID(supplied_by_UniProt)_AC",
    ],
)
def test_the_aliases_of_older_versions(write, row):
    assert read_aliases(write("aliases", row)) == {"P00001": ["1.a"]}


def test_a_merged_accession_leads_to_its_heirs_node(write):
    text = "Secondary AC  Primary AC\n____  ____\nP00001    P00002\nP00003    P00004\nP00005 P00004"
    ids = with_secondary({"P00002": ["a"], "P00003": ["b"]}, read_secondary(write("sec_ac.txt", text)))
    assert ids == {"P00001": ["a"], "P00002": ["a"], "P00003": ["b"], "P00004": ["b"], "P00005": ["b"]}


def test_ids_are_translated_to_the_networks_version(write):
    table = write("v10_v11.tsv", "#taxon\told\tnew\n1\t1.old\t1.new\n2\t2.old\t2.new\n")
    ids = {"A": ["1.old"], "B": ["1.new"], "C": ["1.same"]}
    assert with_renamed(ids, read_renamed(table), ["1.new"]) == {"A": ["1.new"], "B": ["1.new"], "C": ["1.same"]}
    assert with_renamed(ids, read_renamed(table), ["1.old"])["B"] == ["1.old"]


def test_one_taxon_is_taken_from_a_gaf_of_many(write):
    taxa = {"A": "taxon:37", "B": "taxon:3702", "C": "NCBITaxon:37|taxon:5", "D": "taxon:5|taxon:37"}
    gaf = write("all.gaf", "\n".join(gaf_row(name, "GO:1").replace("taxon:1", taxon) for name, taxon in taxa.items()))
    assert read_gaf(gaf, 37).proteins == ["A", "C"]
    with pytest.raises(InputError, match="no protein of the taxon 9"):
        read_gaf(gaf, 9)
