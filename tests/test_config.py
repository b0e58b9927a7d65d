import pytest

from hemlib import InputError
from hemlib.config.loading import load_config

CONFIG = """
ontologies: {2019.10: data.txt}
organisms:
  NO:
    gaf: {010: data.txt, 2019.10: data.txt}
    networks:
      11.0: {links: data.txt, aliases: data.txt, date: 2019-01-19}
experiments:
  lapse:
    design: timelapse
    train: 010
    test: 2019.10
    network: 11.0
    organisms: [NO]
    learners: [SVM]
    corrections: [htd, ISOtprW]
    settings: {svm: {C: 1e-3}}
"""


@pytest.fixture
def load(write):
    write("data.txt", "")
    return lambda text: load_config([write("config.yaml", text)])


def test_names_stay_text_and_paths_follow_the_config(load, tmp_path):
    config = load(CONFIG)
    experiment = config.experiments["lapse"]
    assert (experiment.releases, experiment.networks) == (["010", "2019.10"], {"NO": "11.0"})
    assert (experiment.corrections, experiment.settings) == (["flat", "HTD", "ISOtprW"], {"svm": {"C": 0.001}})
    assert config.ontologies["2019.10"].path == str(tmp_path / "data.txt")
    assert config.organisms["NO"].networks["11.0"].date == "2019-01-19"


def test_the_inner_split_runs_only_when_there_is_a_choice(load):
    tuned, fixed = (load(text).experiments["lapse"] for text in (CONFIG, CONFIG + "    tuning: {w: 0.5}"))
    assert tuned.stages("svm", "ISOtprW") == ["outer", "inner"]
    assert tuned.stages("svm", "HTD") == tuned.stages("rf", "ISOtprW") == fixed.stages("svm", "ISOtprW") == ["outer"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("learners:", "lerners:", "experiments.lapse: unknown key 'lerners'. Did you mean 'learners'"),
        ("htd", "hdt", "Unknown correction 'hdt'. Did you mean 'HTD'"),
        ("timelapse", "time-lapse", "Did you mean 'timelapse'"),
        ("C: 1e-3", "cost: 1", "settings of svm: unknown key 'cost'"),
        ("train: 010", "train: 10", "no GAF of the release '10'. Did you mean '010'"),
        ("train: 010", "release: 010", "`train` and `test`"),
        ("links: data.txt", "links: date.txt", "11.0.links: there is no file .*Did you mean 'data.txt'"),
        ("aliases: data.txt", "min_score: 0.7", "write 700"),
        (", aliases: data.txt", "", "`idmapping` or `aliases`"),
        ("2019-01-19", "January", "YYYY-MM-DD"),
        ("  lapse:", "  ../lapse:", "becomes a folder"),
        ("network: 11.0", "test: 010", "line 13: each key"),
        ("[SVM]", "[SVM", "not valid YAML"),
        (CONFIG, "&a {b: *a}", "refer to itself"),
        (CONFIG, "[1]", "not of type 'object'"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(load, old, new, message):
    with pytest.raises(InputError, match=f"config.yaml.*{message}"):
        load(CONFIG.replace(old, new))
