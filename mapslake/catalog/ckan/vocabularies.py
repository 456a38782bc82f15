"""A spec's theme and frequency in the vocabularies of DCAT-AP_IT. No validator checks these."""

EU = "http://publications.europa.eu/resource/authority/"

FREQUENCIES = {
    "daily": "DAILY",
    "weekly": "WEEKLY",
    "monthly": "MONTHLY",
    "quarterly": "QUARTERLY",
    "annual": "ANNUAL",
    "decennial": "DECENNIAL",
    "irregular": "IRREG",
    "never": "NEVER",
}

# An EU theme and a EuroVoc sub-theme, with the words of a spec's theme that lead to them.
THEMES = {
    ("AGRI", "100246"): "agriculture",
    ("ECON", "100186"): "economy income",
    ("ECON", "100197"): "retail",
    ("ECON", "100200"): "banks",
    ("ECON", "100204"): "public_finance budgets spending",
    ("ECON", "100206"): "taxes",
    ("ECON", "100226"): "business",
    ("ECON", "100273"): "public_works housing infrastructure",
    ("EDUC", "100213"): "culture",
    ("EDUC", "100217"): "education",
    ("EDUC", "100223"): "digital connectivity",
    ("ENER", "100263"): "energy",
    ("ENVI", "100242"): "environment",
    ("ENVI", "100244"): "risk pollution",
    ("GOVE", "100165"): "elections",
    ("GOVE", "100169"): "government public_sector services",
    ("HEAL", None): "health",  # The national list gives it no sub-theme.
    ("JUST", "100181"): "justice",
    ("REGI", "100278"): "territory territories reference",
    ("SOCI", "100209"): "migration",
    ("SOCI", "100210"): "population",
    ("SOCI", "100211"): "society",
    ("SOCI", "100212"): "tourism",
    ("SOCI", "100214"): "welfare",
    ("SOCI", "100233"): "labour",
    ("TRAN", "100238"): "transport mobility",
}


def find_theme(theme: str | None) -> tuple[str, str | None]:
    """The first known word gives the theme, and the last one of that theme the sub-theme."""
    by_word = {word: codes for codes, words in THEMES.items() for word in words.split()}
    known = [by_word[word] for word in (theme or "").split("/") if word in by_word]
    known = known or [by_word["territory"]]  # Any table here is about territories.
    code, subtheme = [codes for codes in known if codes[0] == known[0][0]][-1]
    return f"{EU}data-theme/{code}", subtheme and f"http://eurovoc.europa.eu/{subtheme}"


def find_frequency(frequency: str) -> str:
    return f"{EU}frequency/{FREQUENCIES[frequency]}"
