"""Small files of the kinds that break other tools."""

from dataclasses import replace

from tests.support import query, read_tsv, run


def test_each_file_gives_its_stated_result(real_lake, shared, tmp_path, subtests):
    folder = shared / "inputs"
    lake = replace(real_lake, settings=replace(real_lake.settings, registry=tmp_path))
    (tmp_path / "test").mkdir()
    for number, case in enumerate(read_tsv(folder / "CASES.tsv")):
        # A dataset of its own, so that no case is compared with the one before.
        spec = folder / "registry" / "test" / f"{case['dataset'].removeprefix('test_')}.yaml"
        (tmp_path / "test" / f"case_{number}.yaml").symlink_to(spec)
        with subtests.test(case["file"]):
            failures = run(
                lake, f"test_case_{number}", folder / case["file"], year=int(case["year"])
            )
            if case["expected"].startswith("refused: "):
                assert case["expected"].removeprefix("refused: ") in failures
                continue
            assert failures == ""
            values = (
                f"SELECT codice_istat, valore FROM gold.test_case_{number} WHERE valore IS NOT NULL"
            )
            pairs = (pair.split("=") for pair in case["expected"].split())
            assert dict(query(lake, values)) == {code: float(value) for code, value in pairs}
