import jsonschema
import pytest
import yaml

from mapslake.errors import MapslakeError, SpecError
from mapslake.registry.load import Registry
from mapslake.registry.schema import build_schema
from mapslake.registry.spec import BaseSpec
from mapslake.settings import Settings

GOOD = "title: Figures\nterritory: {istat: codice}\nvariables:\n  valore: {rule: sum}\n"


@pytest.fixture
def registry_of(tmp_path):
    def write(**files):
        (tmp_path / "test").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / "test" / f"{name}.yaml").write_text(text)
        return Registry(Settings(tmp_path, registry=tmp_path))

    return write


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            GOOD + "  altro:\n    rul: sum",
            "line 6: unknown key 'variables.altro.rul'. Did you mean 'rule'",
        ),
        (GOOD + "files:\n  - urll: x", "line 6: unknown key 'files.0.urll'. Did you mean 'url'"),
        (GOOD.replace("title", "titel"), "line 1: unknown key 'titel'. Did you mean 'title'"),
        (GOOD.replace("sum", "add"), "line 4: variables.valore.rule: Input should be 'sum'"),
        (GOOD + "  valore: {rule: last}", "line 5: the key 'valore' appears twice"),
        (GOOD + "  medio: {ratio: [valore, valori]}", "names no variable 'valori'"),
        (GOOD + "  anno: {}", "'anno' is taken"),
        (
            GOOD.replace("{istat", "{level: regione, istat") + "  n: {weight: {of: population}}",
            "needs figures by comune",
        ),
        (GOOD + "  - oops: [", "line 5: not valid YAML"),
        ("", "a spec is a list of `key: value` lines"),
        ("a: &a [*a]", "levels deep"),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(registry_of, text, expected):
    with pytest.raises(SpecError) as caught:
        registry_of(bad=text).get("test_bad")
    assert "bad.yaml" in str(caught.value)
    assert expected in str(caught.value)


def test_a_broken_spec_harms_only_itself(registry_of):
    specs, errors = registry_of(good=GOOD, bad="title: [").load_all()
    assert "test_good" in {spec.id for spec in specs}
    assert list(errors) == ["test_bad"]


def test_codes_and_plates_stay_text(registry_of):
    spec = registry_of(one=GOOD + "  zona: {type: string, allowed: [001001, NO, 1.10]}").get(
        "test_one"
    )
    assert spec.variables["zona"].allowed == ("001001", "NO", "1.10")


def test_shared_keys_are_merged_under_the_specs_own(registry_of):
    registry = registry_of(
        _defaults="licence: CC-BY-4.0\nchecks: {coverage: 50, max_row_loss: 5}",
        _family="frequency: annual",
        one=GOOD + "extends: _family\nchecks: {coverage: 80}",
    )
    spec = registry.get("test_one")
    assert (spec.licence, spec.frequency) == ("CC-BY-4.0", "annual")
    assert (spec.checks.coverage, spec.checks.max_row_loss) == (80, 5)


def test_a_misspelt_dataset_gets_a_suggestion(registry_of):
    with pytest.raises(MapslakeError, match="Did you mean 'mef_irpef'"):
        registry_of().get("mef_irpf")


def test_the_schema_accepts_a_spec_and_refuses_an_unknown_key():
    validator = jsonschema.Draft202012Validator(build_schema())
    assert validator.is_valid(yaml.safe_load(GOOD))
    assert not validator.is_valid(yaml.safe_load(GOOD + "colour: red"))


def test_the_schema_describes_own_inherited_and_renamed_keys():
    models = build_schema()["$defs"]
    assert models["VariableSpec"]["properties"]["min"]["description"].startswith("The lowest value")
    assert models["VariableSpec"]["properties"]["decimal"]["description"].startswith("The decimal")
    assert models["Condition"]["properties"]["not"]["description"] == "None of these values."


def test_an_uploaded_file_finds_its_entry_whatever_placeholders_its_name_has():
    names = ["a_{year}.csv", "a_{year+1}.csv", "b{yy}_{part}.csv"]
    files = [{"mirror": name, "years": "2020-2023", "parts": ["01"]} for name in names]
    spec = BaseSpec(title="", files=files)
    found = [spec.find_entry(None, name, 2021) for name in ("a_2022.csv", "B21_01.CSV", "b9_1.csv")]
    assert [entry.mirror for entry in found] == [names[1], names[2], names[2]]
