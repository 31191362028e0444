"""A released name. See `sungkaan.rules.options`."""

from sungkaan.rules.options import complaint

text = complaint
