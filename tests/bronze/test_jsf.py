"""ADM's real pages, joined by a local server. Its ajax replies and paginator are made up."""

import re
from urllib.parse import parse_qsl

import pytest
from bs4 import BeautifulSoup

from mapslake.bronze.download import download_batches

FOLDER = "/ConsultazioneOnLineTabacchi/ricercaConcessioni"
STATE = "javax.faces.ViewState"
TABLE = "j_idt77:tab_concessioni"
FORM = {"submit": "Cerca", "fields": {"regione": "ABRUZZO"}, "each": ["provincia"]}


class Adm:
    def __init__(self, shared):
        self.form, self.found, self.blank = (
            (shared / f"data/adm/cerca-concessioni_20260316_{name}.html").read_text()
            for name in ("form", "altino", "no-result")
        )
        self.empty = re.sub(
            r"(?s)<tr data-ri.*</tr>", "<tr><td>Nessun record trovato.</td></tr>", self.found
        )
        self.state, self.more_rows = 0, ""

    def __call__(self, request):
        data = dict(parse_qsl(request.body.decode(), keep_blank_values=True))
        is_valid = (
            data.get(STATE) == str(self.state) and request.headers["Cookie"] == "JSESSIONID=1"
        )
        self.state += 1
        if not data:
            text = self.form
        elif not is_valid:
            text = "<html>ViewExpiredException</html>"
        elif request.headers["Faces-Request"] == "partial/ajax":
            updates = self.update(data) | {STATE: self.state}
            parts = (f'<update id="{id}"><![CDATA[{v}]]></update>' for id, v in updates.items())
            text = f"<partial-response><changes>{''.join(parts)}</changes></partial-response>"
        elif data.get("mode") == "list" and "j_idt16:j_idt65" in data and data["j_idt16:regione"]:
            text = {"CH": self.found, "AQ": self.empty}[data["j_idt16:provincia"]]
        else:
            text = self.blank
        text = re.sub(rf'(name="{STATE}"[^>]*value=")[^"]*', rf"\g<1>{self.state}", text)
        request.reply(text.encode(), Set_Cookie="JSESSIONID=1; Path=/")

    def update(self, data):
        if data.get(f"{TABLE}_first") == "4":
            return {TABLE: self.more_rows}
        if data["javax.faces.source"] != "j_idt16:regione":
            return {}
        select = BeautifulSoup(self.form, "lxml").find(id="j_idt16:provincia")
        options = '<option value="AQ">AQ</option><option value="CH">CH</option></select>'
        return {"j_idt16:provincia": str(select).replace("</select>", options)}

    def paginate(self, count):
        self.found = self.found.replace("groupColumnIndexes", f"paginator:{{rowCount:{count}}},g")
        self.found = self.found.replace("</h1>", '</h1><div class="ui-paginator"></div>')
        self.more_rows = '<tr data-ri="4"><td>sample</td><td>row</td></tr>'


@pytest.fixture
def adm(site, shared):
    adm = Adm(shared)
    site.routes |= {f"{FOLDER}/{page}-concessioni.xhtml": adm for page in ("cerca", "lista")}
    return adm


@pytest.fixture
def search(lake, site, make_spec):
    spec = make_spec({"url": f"{site.url}{FOLDER}/cerca-concessioni.xhtml", "form": FORM})
    return lambda: download_batches(lake, spec)


def count_rows(lake, downloads):
    assert downloads.failures == []
    return {
        file.name: (lake.storage / file.path).read_text().count("data-ri=")
        for file in downloads.batches[0].files
    }


def test_form_yields_the_four_tobacconists_of_altino_once(lake, adm, search):
    assert count_rows(lake, search()) == {"CH.html": 4}
    again = search()
    assert (again.batches, again.failures) == ([], [])


def test_form_returned_without_results_is_not_zero(adm, search):
    adm.empty = adm.blank
    downloads = search()
    assert "no table of results" in str(downloads.failures[0])
    assert downloads.batches == []


def test_later_pages_join_the_first(lake, adm, search):
    adm.paginate(5)
    assert count_rows(lake, search()) == {"CH.html": 5}


def test_missing_page_fails(adm, search):
    adm.paginate(9)
    assert "announced 9 rows but gave 5" in str(search().failures[0])
