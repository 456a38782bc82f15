import gzip
import io
import zipfile

import pytest

from mapslake.errors import FileError, SpecError
from mapslake.parse.readers import limits, read_table
from mapslake.registry.reading import ReadSpec

CSV = "id;v\n1;5\n"


def pack(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def test_the_member_with_the_columns_is_found_among_other_files(read):
    members = {"leggimi.txt": "Dati", "logo.png": bytes(20) + b"x", "__MACOSX/._a": "x", "d/a": CSV}
    assert read(pack(members), "id", "v").location == {"member": "d/a"}


def test_two_members_that_fit_are_refused_named_or_stacked(read):
    archive = pack({"2023.csv": CSV, "2024.csv": "Titolo\nValore;ID\n6;1\n7;2;3\n", "note": "x"})
    wanted = ("id", ["v", "valore"])
    with pytest.raises(FileError, match=r"read\.member"):
        read(archive, *wanted)
    assert read(archive, *wanted, member="2023*").cells["v"].tolist() == ["5"]
    table = read(archive, *wanted, stack=True)
    assert table.cells.to_numpy().tolist() == [["1", "5", "2023.csv"], ["1", "6", "2024.csv"]]
    assert table.cells.index.is_unique
    assert "member '2024.csv', row 4" in table.left_out[0].reason


def test_a_member_can_be_named_inside_an_inner_archive(read):
    archive = pack(
        {"in.zip": pack({"a.csv.gz": gzip.compress(CSV.encode()), "b.csv": "id;v\n1;6"})}
    )
    assert read(archive, member="a.*").cells["v"].tolist() == ["5"]


def test_no_member_is_written_to_disk(read, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    assert len(read(pack({"../out.csv": CSV})).cells) == 1
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["stored", "work"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pack({"a": CSV * 200}), "1,000 bytes"),
        (gzip.compress(CSV.encode() * 200), "1,000 bytes"),
        (pack({"a": pack({"a": CSV * 60}), "b": pack({"b": CSV * 60})}), "1,000 bytes"),
        (pack(dict.fromkeys("abcdef", CSV)), "5 members"),
        (pack({"a": pack({"b": pack({"c": pack({"d": CSV})})})}), "nested past"),
    ],
    ids=["zip", "gzip", "inner archives together", "members", "nesting"],
)
def test_an_archive_past_a_limit_is_refused(read, monkeypatch, content, message):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1000)
    monkeypatch.setattr(limits, "MAX_MEMBERS", 5)
    with pytest.raises(FileError, match=message):
        read(content)


@pytest.mark.parametrize(
    "name",
    [
        "dpc/classificazione2020.xlsx",
        "istat/ElencoUnitaAmministrative1991.xls",
        "istat/Reg01012025_g.zip",
        "istat/pendolarismo_2011_regioni.json",
        "istat/sdmx_56_1045_university_students.xml",
        "miur/SCUANAGRAFESTAT20252620250901.csv.gz",
        "agenziaentrate/cinque_per_mille_2022.parquet",
        "dpc/dpc-covid19-ita-scheda-regioni-20200324.pdf",
        "interno/elenco_codici_comuni_20240916.html",
    ],
)
def test_a_file_cut_short_is_refused(read, shared, name):
    with pytest.raises(FileError, match=r"(?i)download it again"):
        data = (shared / "data" / name).read_bytes()
        read(data[: len(data) // 2])


@pytest.mark.parametrize("content", [b"", b"\n\n", b"\x89PNG" + b"\0\1" * 50, b"<?xml ?><a/>"])
def test_a_file_with_no_table_is_refused(read, content):
    with pytest.raises(FileError, match="sample: it "):
        read(content)


def test_a_parser_is_found_beside_the_users_registry(tmp_path):
    parsers = tmp_path / "include/parsers"
    parsers.mkdir(parents=True)
    (parsers / "pairs.py").write_text(
        "from mapslake.parse.readers import Table\n"
        "def read(source):\n"
        "    return Table.from_rows('kv', [p.split('=') for p in source.read_text().split()])\n"
    )
    (tmp_path / "file").write_text("a=1 b=2")

    def read_with(parser):
        spec = ReadSpec(parser=parser)
        return read_table(tmp_path / "file", "file", spec, registries=[tmp_path / "registry"])

    assert read_with("pairs").cells["v"].tolist() == ["1", "2"]
    with pytest.raises(SpecError, match="Did you mean 'pairs'"):
        read_with("pair")
