"""A draft runs as it is, from wherever its file came."""

import json
from dataclasses import replace

import pytest

from mapslake.draft import target
from mapslake.errors import MapslakeError
from mapslake.settings import Settings
from tests.support import cli, query, run

BIRTHS = "Codice comune;Nati\n078044;1.200\n078108;800\n"  # Two comuni that merged in 2018.


def read_gold(lake, draft, variable):
    return query(
        lake,
        f"SELECT anno, codice_istat, {variable} FROM gold.{draft.spec.id}"
        f" WHERE {variable} IS NOT NULL ORDER BY 1, 2",
    )


def test_a_local_file_runs_with_no_address_and_other_years_by_hand(lake, new, tmp_path):
    (tmp_path / "nati_2015.csv").write_text(BIRTHS)
    (tmp_path / "nati_2016.csv").write_text(BIRTHS.replace("800", "900"))
    (tmp_path / "undated.csv").write_text(BIRTHS)
    draft = new(tmp_path / "nati_2015.csv")
    assert not run(lake, draft.spec.id)
    assert not run(lake, draft.spec.id, tmp_path / "nati_2016.csv")
    assert "--year" in run(lake, draft.spec.id, tmp_path / "undated.csv")
    assert read_gold(lake, draft, "nati") == [(2015, "078157", 2000), (2016, "078157", 2100)]


def test_the_command_writes_a_spec_that_runs_beside_a_mirror(lake, tmp_path):
    (tmp_path / "nati_2015.csv").write_text(BIRTHS)
    arguments = "new", tmp_path / "nati_2015.csv", "--id", "regione_marche_nati"
    done = cli(lake.settings, *arguments)
    assert done.returncode == 0 and "2 load, 0 set aside, 0 rejected" in done.stdout
    path = lake.settings.registry / "regione-marche/nati.yaml"
    path.write_text(edited := path.read_text() + "licence: CC0-1.0\n")
    assert "--force" in cli(lake.settings, *arguments).stderr and path.read_text() == edited
    mirrored = replace(lake, settings=replace(lake.settings, mirror=tmp_path))
    assert not run(mirrored, "regione_marche_nati")
    assert query(lake, "SELECT sum(nati) FROM gold.regione_marche_nati") == [(2000,)]


def test_an_installed_package_is_never_written_to(monkeypatch, tmp_path):
    monkeypatch.setattr(target, "BUNDLED", target.PACKAGE / "_bundled")
    with pytest.raises(MapslakeError, match="mapslake init"):
        target.find_target(Settings(tmp_path), "acme_sample")


@pytest.mark.parametrize("dataset", ["sample", "../a_b", "Acme_sample", "a__b"])
def test_an_id_names_a_source_and_a_dataset(tmp_path, dataset):
    with pytest.raises(MapslakeError, match="SOURCE_DATASET"):
        target.find_target(Settings(tmp_path, registry=tmp_path), dataset)


def test_a_page_is_fetched_now_and_at_each_run(lake, new, site):
    rows = "<tr><th>Comune<th>Anno<th>Nati<tr><td>Roma<td>2023<td>17"
    site.routes["/nati"] = f"<html><table>{rows}</table></html>".encode()
    draft = new(f"{site.url}/nati")
    assert not run(lake, draft.spec.id)
    assert read_gold(lake, draft, "nati") == [(2023, "058091", 17)]


def test_with_a_mirror_nothing_is_downloaded(lake, new, site, tmp_path):
    mirrored = replace(lake, settings=replace(lake.settings, mirror=tmp_path))
    with pytest.raises(MapslakeError, match="MAPSLAKE_MIRROR"):
        new(f"{site.url}/nati.csv", mirrored)
    assert not site.requests


def write_structure(codes):
    """A made-up dataflow, in SDMX-JSON 1.0."""
    urn = "urn:sdmx:org.sdmx.infomodel.codelist.Codelist=XX:CL_{}(1.0)"
    dimensions = [
        {"id": name, "position": n, "localRepresentation": {"enumeration": urn.format(name)}}
        for n, name in enumerate(codes)
    ]
    data = {
        "dataflows": [{"agencyID": "XX", "id": "F1", "version": "1.0", "name": "Nascite"}],
        "dataStructures": [
            {"dataStructureComponents": {"dimensionList": {"dimensions": dimensions}}}
        ],
        "codelists": [
            {"id": f"CL_{name}", "codes": [{"id": c, "name": n} for c, n in labels.items()]}
            for name, labels in codes.items()
        ],
    }
    return json.dumps({"data": data}).encode()


def test_a_dataflow_is_drafted_from_its_structure_in_one_request(lake, new, site):
    comuni = [f"058{number:03}" for number in range(1, 6)]
    site.routes["/rest/dataflow/XX/F1/1.0"] = write_structure(
        {
            "FREQ": {"A": "annuale", "M": "mensile"},
            "REF_AREA": dict.fromkeys(["IT", "ITE4", *comuni], ""),
            "DATA_TYPE": {"B": "nati vivi", "R": "tasso di natalità", "U": "non pubblicato"},
            "SEX": {"1": "maschi", "2": "femmine", "9": "totale"},
        }
    )
    draft = new(f"{site.url}/rest/data/XX,F1,1.0")
    assert len(site.requests) == 1
    assert [v.rule for v in draft.spec.variables.values()] == ["sum", "none", "none"]

    rows = [f"A,{code},{cell}" for code in comuni for cell in ("B,9,2023,7", "R,9,2023,6.125")]
    header = "FREQ,REF_AREA,DATA_TYPE,SEX,TIME_PERIOD,OBS_VALUE"
    site.routes["/rest/data/XX,F1,1.0/A...9"] = "\n".join([header, *rows, ""]).encode()
    assert not run(lake, draft.spec.id)
    assert read_gold(lake, draft, "tasso_di_natalita") == [(2023, c, 6.125) for c in comuni]
