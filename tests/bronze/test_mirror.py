import hashlib
from dataclasses import replace

import pytest

from mapslake.bronze.download import download_batches

YEARLY = {"mirror": "t_{year}.*", "years": "2020-"}


def list_names(downloads):
    assert downloads.failures == []
    return [(batch.year, [file.name for file in batch.files]) for batch in downloads.batches]


def test_every_irpef_edition_is_archived_once(lake, shared, make_spec):
    lake = replace(lake, settings=replace(lake.settings, mirror=shared / "data"))
    entry = {"mirror": "Redditi_*_base_comunale_CSV_{year}.*", "years": "2000-"}
    spec = make_spec(entry, path="mef/irpef.yaml")
    batches = download_batches(lake, spec).batches
    assert [b.year for b in batches] == [2001, 2011, 2013, 2015, 2018, 2020, 2021, 2022, 2023]
    [file] = batches[-1].files
    assert file.sha256 in (shared / "data/MANIFEST.tsv").read_text()
    assert hashlib.sha256((lake.storage / file.path).read_bytes()).hexdigest() == file.sha256
    assert list_names(download_batches(lake, spec)) == []


def test_dataset_with_no_file_is_skipped_but_a_named_year_fails(mirrored, make_spec):
    assert download_batches(mirrored, make_spec(YEARLY)).is_skipped
    [failure] = download_batches(mirrored, make_spec(YEARLY), year=2021).failures
    assert "has no t_2021.*" in str(failure)
    [failure] = download_batches(mirrored, make_spec(YEARLY), year=1999).failures
    assert "its years are 2020-" in str(failure)


def test_half_a_batch_fails_and_other_years_go_on(mirrored, mirror, make_spec):
    for name in ("t_2020.csv", "t_2021.csv", "u_2021.csv"):
        (mirror / name).write_text(name)
    other = {"mirror": "u_{year}.csv", "years": "2020-"}
    downloads = download_batches(mirrored, make_spec(YEARLY, other))
    assert "but not u_2020.csv" in str(downloads.failures[0])
    assert [(batch.year, len(batch.files)) for batch in downloads.batches] == [(2021, 2)]
    optional = make_spec(YEARLY, other | {"optional": True})
    assert list_names(download_batches(mirrored, optional)) == [(2020, ["t_2020.csv"])]


@pytest.mark.parametrize(
    ("matches", "names", "taken"),
    [
        ("one", ["x.csv", "x.zip"], None),
        ("one", ["x.csv", "x.csv.part", ".x.csv"], ["x.csv"]),
        ("all", ["x.csv", "x.zip"], None),
        ("all", ["x_nord.csv", "x_sud.csv"], ["x_nord.csv", "x_sud.csv"]),
        ("latest", ["x_31012024.csv", "x_01022024.csv"], ["x_01022024.csv"]),
        ("latest", ["x_1991_2026-01-01.xlsx", "x_1991_2024-01-22.csv"], ["x_1991_2026-01-01.xlsx"]),
        ("latest", ["x2022.csv", "x-maggio-2025.csv"], ["x-maggio-2025.csv"]),
        ("latest", ["x_2024.csv", "x_2024.zip"], None),
        ("latest", ["x_2024.csv", "x_new.csv"], None),
    ],
)
def test_several_matches_are_never_a_guess(mirrored, mirror, make_spec, matches, names, taken):
    for name in names:
        (mirror / name).write_text(name)
    downloads = download_batches(mirrored, make_spec({"mirror": "x*", "matches": matches}))
    if taken:
        assert list_names(downloads) == [(None, taken)]
    else:
        assert not downloads.batches
        assert all(name in str(downloads.failures[0]) for name in names)


def test_mirror_name_defaults_to_the_address_or_the_spec(mirrored, mirror, make_spec, site):
    for name in ("Dati 2021.csv", "sample_2021.xlsx"):
        (mirror / name).write_text(name)
    spec = make_spec({"url": site.url + "/Dati%20{year+1}.csv", "years": "2020"})
    assert list_names(download_batches(mirrored, spec)) == [(2020, ["Dati 2021.csv"])]
    spec = make_spec({"url": site.url + "/{year}/dati.csv", "years": "2021-"})
    assert list_names(download_batches(mirrored, spec)) == [(2021, ["sample_2021.xlsx"])]
    assert site.requests == []


def test_saved_error_object_is_refused(lake, shared, make_spec):
    lake = replace(lake, settings=replace(lake.settings, mirror=shared / "data"))
    spec = make_spec({"mirror": "*_error.json"}, path="regione-lombardia/tamponi.yaml")
    assert "Token Required" in str(download_batches(lake, spec).failures[0])


def test_upload_takes_its_year_from_its_name(lake, mirror, make_spec):
    paths = [mirror / name for name in ("t_2021.csv", "T_2012.CSV", "other_2022.csv")]
    for path in paths:
        path.write_text(path.name)
    downloads = download_batches(lake, make_spec(YEARLY), files=paths)
    assert [year for year, _ in list_names(downloads)] == [None, 2012, 2021]


def test_upload_that_does_not_exist_is_a_clear_failure(lake, mirror, make_spec):
    [failure] = download_batches(lake, make_spec(), files=[mirror / "no.csv"]).failures
    assert "no.csv is not a file" in str(failure)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"mirror": "t.csv", "years": "2020-2021"}, "mirror needs {year}"),
        ({"url": "http://127.0.0.1/t.csv", "years": "2020-2021"}, "url needs {year}"),
        ({"url": "http://127.0.0.1/{anno}.csv"}, "{anno} has no value"),
        ({"url": "ftp://127.0.0.1/t.csv"}, "must start with http"),
        ({"mirror": "../t.csv"}, "inside the source's folder"),
    ],
)
def test_entry_that_would_take_the_wrong_file_is_refused(make_spec, entry, message):
    with pytest.raises(ValueError, match=message):
        make_spec(entry)


def test_one_file_serves_two_entries_only_if_they_have_ids(mirrored, mirror, make_spec):
    path = mirror / "t.xlsx"
    path.write_text("A")
    overlapping = make_spec({"mirror": "t.*"}, {"mirror": "*.xlsx"})
    assert "counted twice" in str(download_batches(mirrored, overlapping).failures[0])
    spec = make_spec({"mirror": "t.*", "id": "north"}, {"mirror": "t.*", "id": "south"})
    for files in ([path], []):
        [batch] = download_batches(mirrored, spec, files=files).batches
        assert [file.entry for file in batch.files] == ["north", "south"]
        assert len({file.path for file in batch.files}) == 1
