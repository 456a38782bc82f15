"""The keys of a `files` entry that say where its files come from."""

import re
from datetime import date
from typing import Literal, Self

from pydantic import Field, field_validator, model_validator

from mapslake.registry.addresses import YEAR, fill, redact
from mapslake.registry.base import SpecModel, Texts

ISTAT_SDMX = "https://esploradati.istat.it/SDMXWS/rest"


class PagesSpec(SpecModel):
    records: str = ""
    """Where a page's list of records is, such as `result.records`. By default, the page itself."""
    by: Literal["offset", "number"] = "offset"
    """What `{page}` counts: the records read so far, or pages."""
    first: int | None = None
    """The first value of `{page}`. By default 0 for an offset and 1 for a number."""
    total: str | None = None
    """Where a page states how many records there are in all. The download must have that many."""


class SdmxSpec(SpecModel):
    flow: str
    """The dataflow, such as `IT1,22_289,1.0`."""
    key: str = "all"
    """One position per dimension, joined by dots; an empty one means all its codes."""
    start: int | None = None
    """The first year asked for, in an entry without `years`."""
    end: int | None = None
    """The last year asked for, in an entry without `years`."""
    labels: bool = False
    """Ask for Italian labels beside the codes."""


class CkanSpec(SpecModel):
    resource: str
    """The resource's id or, with `dataset`, a pattern for its name or address."""
    dataset: str | None = None
    """The name of the CKAN dataset that holds it."""


class FormSpec(SpecModel):
    submit: str
    """The label of the button that sends the form."""
    each: Texts = ()
    """Drop-down lists, outermost first. The form is sent for every combination of choices."""
    fields: dict[str, str] = Field(default_factory=dict)
    """Fixed values, by name without the generated prefix: `regione` for `j_idt16:regione`."""


class FetchSpec(SpecModel):
    url: str | None = None
    """The file's address. It may hold `{year}`, `{year+1}`, `{yy}`, `{part}` and `{today}`."""
    path: str | None = None
    """Instead of `url`: a file on this machine, absolute or relative to the spec's folder."""
    mirror: str | None = None
    """Its name in `<mirror>/<source>/`, with `{year}`, `{part}` and `*` if needed. By default, the
    name in `url`, or else the spec's own name: `irpef_{year}.*` for `irpef.yaml`."""
    years: str | None = None
    """`2020`, `2015-2020`, `2011,2019-2023`, or open: `2000-`. Each year is a batch."""
    parts: Texts = ()
    """The values of `{part}`, such as region codes. All the parts belong to one batch."""
    matches: Literal["one", "latest", "all"] = "one"
    """When `mirror`, `link` or a CKAN pattern matches several files: refuse them, take the one
    with the latest date in its name, or take them all as one batch."""
    optional: bool = False
    """The batch is whole without this entry's files."""
    id: str | None = None
    """Tells apart two entries that take the same file, for instance to read two of its sheets."""
    link: str | None = None
    """`url` is a page, and the file is its link whose address, name or text fits this."""
    pages: PagesSpec | None = None
    """`url` answers in pages of JSON. `{page}`, in `url` or `body`, says which one."""
    sdmx: SdmxSpec | None = None
    """A query to the SDMX service at `url`, by default ISTAT's."""
    ckan: CkanSpec | None = None
    """A resource of the CKAN portal at `url`."""
    form: FormSpec | None = None
    """`url` is a JSF search form, and the files are its pages of results."""
    headers: dict[str, str] = Field(default_factory=dict)
    """Headers to send, such as `Referer`."""
    body: str | None = None
    """Sent with POST: JSON, or `a=1&b=2`. It may hold the same placeholders as `url`."""
    html: bool = False
    """The data is a web page. Otherwise a page is an error, unless its name ends in .html."""
    requests_per_minute: float | None = Field(default=None, gt=0)
    """The most that the host allows. It holds across datasets and processes."""
    timeout_s: float | None = Field(default=None, gt=0, le=3600)
    """How long the server may stay silent. A whole reply may take ten times as long."""
    max_size_mb: float = Field(default=2000, gt=0)
    """The most that the entry's files of one year may weigh."""

    @field_validator("years")
    @classmethod
    def _check_years(cls, years: str | None) -> str | None:
        if years is not None:
            expand_years(years)
        return years

    @model_validator(mode="after")
    def _check_address(self) -> Self:
        ways = [way for way in ("link", "pages", "sdmx", "ckan", "form") if getattr(self, way)]
        if len(ways) > 1:
            raise ValueError(f"{' and '.join(ways)} cannot be used together")
        if ways and not self.address:
            raise ValueError(f"{ways[0]} needs a url")
        if self.url and not re.match(r"(?i)https?://[^/\s]", self.url):
            raise ValueError("url must start with http:// or https://; for a local file use path")
        if self.path and (self.address or self.parts or len(self.list_years()) > 1):
            raise ValueError("path names one file: it goes with no url, parts or range of years")
        if self.mirror and (self.mirror.startswith("/") or ".." in self.mirror.split("/")):
            raise ValueError("mirror must name a file inside the source's folder")
        return self

    @model_validator(mode="after")
    def _check_placeholders(self) -> Self:
        request = self._describe_request()
        if bool(self.pages) != ("{page}" in request):
            raise ValueError("pages and a {page} in url or body go together")
        # Without its placeholder, one file would be loaded as every year's, or as every part.
        for name, template in (("url", request), ("mirror", self.mirror)):
            is_dated = YEAR.search(template or "") or (name == "url" and self.sdmx)
            if template and not is_dated and len(self.list_years()) > 1:
                raise ValueError(f"{name} needs {{year}}, since years names several")
        if request and self.parts and "{part}" not in request:
            raise ValueError("url needs {part}, since there are parts")
        templates = f"{request} {self.mirror}".replace("{page}", "")
        filled = fill(templates, 2000 if self.years else None, "" if self.parts else None)
        if unknown := re.search(r"\{[A-Za-z_][\w+-]*\}", filled):
            raise ValueError(
                f"{unknown[0]} has no value: {{year}} and {{yy}} need years, {{part}} needs parts, "
                "and the only others are {today} and {page}"
            )
        return self

    def _describe_request(self) -> str:
        texts = [self.address, self.link, self.body]
        texts += [self.sdmx.flow, self.sdmx.key] if self.sdmx else []
        texts += [self.ckan.dataset, self.ckan.resource] if self.ckan else []
        texts += self.form.fields.values() if self.form else []
        return " ".join(filter(None, texts))

    @property
    def address(self) -> str | None:
        """Where the first request goes. None if the entry's files only come by hand."""
        return self.url or (ISTAT_SDMX if self.sdmx else None)

    @property
    def key(self) -> str:
        """Ties an archived file to this entry, even after entries are reordered."""
        request = self._describe_request().removesuffix(self.body or "")
        return self.id or self.path or self.mirror or redact(request)

    def list_years(self) -> list[int]:
        return expand_years(self.years) if self.years else []

    def may_lack(self, year: int | None) -> bool:
        """Whether the year is in an open range, and so may not be out yet."""
        starts = re.findall(r"(\d{4})-\s*(?:,|$)", self.years or "")
        return year is not None and any(year >= int(start) for start in starts)


def expand_years(text: str) -> list[int]:
    """Expand `2011,2019-2023`. An open range, `2000-`, runs to the current year."""
    years: set[int] = set()
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d{4})(-(\d{4})?)?\s*", part)
        if not match or (match[3] and match[3] < match[1]):
            raise ValueError(f"{text!r} is not a list of years such as 2011,2019-2023 or 2000-")
        last = match[3] or (date.today().year if match[2] else match[1])
        years.update(range(int(match[1]), int(last) + 1))
    return sorted(years)
