"""Specs of the files from which territories are built."""

from typing import Literal

from mapslake.registry.spec import BaseSpec


class FoundationSpec(BaseSpec):
    kind: Literal["foundation"]
