import numpy as np
import pytest

from hemlib import InputError
from hemlib.formats.channels import CHANNELS, HOMOLOGY, channels_named, discounts_homologs, recombine
from hemlib.formats.links import read_links

HEADER = "protein1 protein2 homology experiments experiments_transferred database textmining combined_score\n"


def test_two_channels_combine_as_in_strings_example():
    assert recombine({"a": np.array([500]), "b": np.array([400])}, discount_homologs=False).tolist() == [687]


def test_all_channels_give_strings_own_score(shared):
    links = np.genfromtxt(shared / "data/ecoli/511145.protein.physical.links.full.v12.0.txt.gz", names=True)
    columns = {name: links[name] for name in (*CHANNELS, HOMOLOGY) if name in links.dtype.names}
    assert not discounts_homologs(columns, links["combined_score"])
    assert (np.abs(recombine(columns, discount_homologs=False) - links["combined_score"]) <= 3).mean() >= 0.99


@pytest.mark.parametrize(("combined", "expected"), [(900, 900), (470, 470)], ids=["v12", "v11"])
def test_a_dropped_channel_takes_its_transferred_scores_and_weak_pairs_along(write, combined, expected):
    # Up to v11.5 a homology of 500 halves the textmining above the prior: 41 + 859 / 2.
    rows = f"a b 0 800 300 500 400 950\nb c 0 700 0 100 0 718\nc d 500 0 0 0 900 {combined}\n"
    network = read_links(write("links", HEADER + rows), drop_channels=channels_named(["Experimental"]))
    assert network.scores.toarray().diagonal(1).tolist() == [687, 0, expected]


def test_a_file_without_the_channel_is_refused(write):
    with pytest.raises(InputError, match="no column for the channel fusion.*links.full"):
        read_links(write("links", HEADER + "a b 0 800 0 0 0 800\n"), drop_channels=["fusion"])
