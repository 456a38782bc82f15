"""Carries a user's own table to other areas, with no spec."""

from mapslake.research.harmonize.columns import HarmonizeRequest
from mapslake.research.harmonize.inputs import read_file, read_frame
from mapslake.research.harmonize.run import harmonize

__all__ = ["HarmonizeRequest", "harmonize", "read_file", "read_frame"]
