"""The spec of meter and sensor deliveries: `kind: telemetry`."""

import re
from collections.abc import Callable
from datetime import timedelta
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal, Self
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, StringConstraints, field_validator, model_validator

from mapslake.errors import suggest_nearest
from mapslake.registry.base import Column, SpecModel, Texts
from mapslake.registry.shaping import DecimalMark
from mapslake.registry.spec import BaseSpec

PROJECT_NAME = r"^[a-z0-9][a-z0-9_-]{0,62}$"
_SECONDS = {"s": 1, "min": 60, "h": 3600, "d": 86400}


def read_duration(text: Any) -> timedelta:
    match = re.fullmatch(r"([1-9]\d{0,4}) ?(s|min|h|d)", str(text))
    if not match:
        raise ValueError(f"{text!r} is not a duration such as 30s, 15min, 1h or 7d")
    return timedelta(seconds=int(match[1]) * _SECONDS[match[2]])


Duration = Annotated[timedelta, BeforeValidator(read_duration, json_schema_input_type=str)]


class TagRules(SpecModel):
    """What a tag is, and what gold asks of its samples."""

    unit: str | None = None
    """The unit of its values."""
    interval: Duration | None = None
    """How often a sample is due, such as `15min`. Lets absent rows be noticed and filled."""
    aggregate: Literal["mean", "sum"] = "mean"
    """How samples become a longer step: `sum` for amounts such as rain. Consumption is summed."""
    cumulative: bool = False
    """The values are a meter's register. Gold holds the consumption since the last reading."""
    rollover: float | None = Field(default=None, gt=0)
    """The reading at which the register starts again from zero: 100000 for five digits."""
    min: float | None = None
    """A lower value is flagged `bounds`."""
    max: float | None = None
    """A higher value is flagged `bounds`."""
    max_change_per_hour: float | None = Field(default=None, gt=0)
    """A value that moves faster from the one before is flagged `rate_of_change`."""
    stale_after: int | None = Field(default=None, ge=2)
    """In a run of at least this many equal values, all but the first are flagged `stale`."""
    duplicates: Literal["last", "first"] = "last"
    """Which stands where one delivery has different values for an instant. It is flagged."""
    interpolate: Duration | None = None
    """Fill a gap whose neighbours are at most this far apart. By default gaps stay open."""


class TagSpec(TagRules):
    column: Column = ()
    """Its header in a wide file, or its name in a long one. By default the tag's own name."""
    label: str | None = None
    """What it measures, for people."""
    device: str | None = None
    """The entry of `devices` that measures it."""
    total_of: Texts = ()
    """For a zone's total: its meters' tags, or patterns for them."""
    max_excess: float = Field(default=5, ge=0)
    """How far, in per cent, the meters may exceed the total before it is flagged `zone_total`."""
    max_loss: float = Field(default=100, ge=0, le=100)
    """How far, in per cent, the meters may fall short of the total."""


class DeviceSpec(SpecModel):
    asset: str | None = None
    """The pipe, zone or building that it belongs to, by the client's own code."""
    longitude: float | None = Field(default=None, ge=-180, le=180)
    """In degrees. With `latitude`, links the device to its comune."""
    latitude: float | None = Field(default=None, ge=-90, le=90)
    """In degrees."""


class LongSpec(SpecModel):
    """The columns of a file that has a row per sample."""

    tag: Column
    """The column that names the tag."""
    value: Column
    """The column of values."""
    device: Column = ()
    """The column of serial numbers. A new one under the same tag is a replaced meter."""
    asset: Column = ()
    """The column of the assets that devices belong to."""
    longitude: Column = ()
    """The column of devices' longitudes."""
    latitude: Column = ()
    """The column of devices' latitudes."""


class DeliveryChecks(SpecModel):
    max_rejected: float = Field(default=0, ge=0, le=100)
    """The largest share, in per cent, of rows that may be rejected."""


class TelemetrySpec(BaseSpec):
    """Time series that clients deliver."""

    kind: Literal["telemetry"]
    """Time series from meters and sensors."""
    source_type: Literal["scada", "meter", "weather", "other"] = "other"
    """What sends the files. It is recorded with each delivery."""
    project: Annotated[str, StringConstraints(pattern=PROJECT_NAME)] | None = None
    """The project of a delivery that names none. By default, the spec's folder."""
    time: Column
    """The column of timestamps, or of dates."""
    time_of_day: Column = ()
    """The column of times, where `time` holds only the date."""
    timezone: str = "Europe/Rome"
    """The zone of timestamps that state no offset, and of days and months in downsampling."""
    date_format: str | None = None
    """The order of a date's parts, such as `%d/%m/%Y`. Needed only where that is ambiguous."""
    decimal: DecimalMark | None = None
    """The decimal mark. Needed only for a column such as 1.234 that nothing else settles."""
    missing: Texts = ()
    """Marks of a missing value, such as -9999, besides the usual ones (#N/A, NaN, n.d.)."""
    long: LongSpec | None = None
    """For files with a row per sample. Without it, each tag is a column."""
    personal: Texts = ()
    """Columns about people. They stay in bronze's files, and no message quotes a row."""
    rules: TagRules = TagRules()
    """Keys that hold for every tag that does not set them itself."""
    tags: dict[str, TagSpec] = Field(min_length=1)
    """The tags by name. A name with `*` stands for all that fit it and have no entry."""
    devices: dict[str, DeviceSpec] = Field(default_factory=dict)
    """The instruments, by name or serial number."""
    checks: DeliveryChecks = DeliveryChecks()
    """The limits past which a delivery is refused."""
    certify: Literal["auto", "review"] = "auto"
    """Whether a delivery that passes its checks reaches gold at once, or on `mapslake certify`."""

    @field_validator("timezone")
    @classmethod
    def _check_zone(cls, name: str) -> str:
        try:
            return ZoneInfo(name).key
        except (KeyError, ValueError, OSError):
            raise ValueError("is not a time zone, such as Europe/Rome or UTC") from None

    @field_validator("tags", mode="before")
    @classmethod
    def _allow_bare_tags(cls, tags: Any) -> Any:
        return {name: tag or {} for name, tag in tags.items()} if isinstance(tags, dict) else tags

    @model_validator(mode="after")
    def _check_tags(self) -> Self:
        for name, tag in self.complete_tags().items():
            if tag.device and tag.device not in self.devices:
                nearest = suggest_nearest(tag.device, self.devices)
                raise ValueError(f"the tag {name} names no entry of devices.{nearest}")
            if tag.min is not None and tag.max is not None and tag.min > tag.max:
                raise ValueError(f"the tag {name} has a min above its max")
            if tag.cumulative and tag.interpolate:
                raise ValueError(f"{name} is cumulative: its next reading covers a gap already")
            if "*" in name and (tag.column or tag.total_of):
                raise ValueError(f"the pattern {name} can have neither column nor total_of")
            for meter in tag.total_of:
                if not any(fits_tag(meter, n) or fits_tag(n, meter) for n in self.tags):
                    raise ValueError(f"{name} is the total of {meter!r}, which is no tag")
        used = {header.casefold() for headers in self.list_columns() for header in headers}
        if both := [header for header in self.personal if header.casefold() in used]:
            raise ValueError(f"the column {both[0]!r} is personal, so nothing can be read from it")
        return self

    @property
    def default_project(self) -> str:
        return self.project or self.source

    @property
    def needs_territories(self) -> bool:
        in_files = bool(self.long and self.long.longitude)
        return in_files or any(device.longitude is not None for device in self.devices.values())

    def list_columns(self) -> list[tuple[str, ...]]:
        """Return the columns that are read, each as its alternative headers."""
        named = [tag.column or (name,) for name, tag in self.tags.items() if "*" not in name]
        columns = list(self.long.model_dump().values()) if self.long else named
        return list(filter(None, [self.time, self.time_of_day, *columns]))

    def complete_tags(self) -> dict[str, TagSpec]:
        """Return the entries of `tags`, with what they take from `rules`."""
        shared = self.rules.model_dump(exclude_unset=True)
        return {
            name: tag.model_copy(update=shared | tag.model_dump(exclude_unset=True))
            for name, tag in self.tags.items()
        }

    def index_tags(self) -> Callable[[str], TagSpec | None]:
        """Return a function that gives a tag's own entry, or the first pattern's that it fits."""
        tags = self.complete_tags()
        patterns = [name for name in tags if "*" in name]
        return lambda name: (
            tags.get(name) or next((tags[p] for p in patterns if fits_tag(name, p)), None)
        )


def fits_tag(name: str, pattern: str) -> bool:
    """Only `*` is special: brackets are common in tags' names."""
    return fnmatchcase(name.casefold(), re.sub(r"[\[?]", r"[\g<0>]", pattern.casefold()))
