scheming_version: 2
dataset_type: dataset
about: Datasets that can be served as DCAT-AP_IT. Vocabulary fields hold full IRIs.

dataset_fields:
  - {field_name: title, label: Title, preset: title, required: true}
  - {field_name: name, label: URL, preset: dataset_slug}
  - {field_name: notes, label: Description, form_snippet: markdown.html, required: true}
  - {field_name: owner_org, label: Organization, preset: dataset_organization}
  - {field_name: tag_string, label: Tags, preset: tag_string_autocomplete}
  - {field_name: license_id, label: Licence}
  - {field_name: version, label: Release}
  - {field_name: modified, label: Approved on, preset: date}
  - {field_name: frequency, label: Frequency, required: true, display_snippet: link.html}
  - {field_name: theme, label: Theme, required: true, display_snippet: link.html}
  - {field_name: subtheme, label: Sub-theme, display_snippet: link.html}
  - {field_name: temporal_start, label: From, preset: date}
  - {field_name: temporal_end, label: To, preset: date}
  - {field_name: provenance, label: Provenance, form_snippet: markdown.html}
  - field_name: mapslake_table
    label: Gold table
    help_text: Set by mapslake, which changes no dataset that lacks it.

resource_fields:
  - {field_name: url, label: URL, preset: resource_url_upload}
  - {field_name: name, label: Name}
  - {field_name: description, label: Description, form_snippet: markdown.html}
  - {field_name: format, label: Format, preset: resource_format_autocomplete}
  - field_name: license
    label: Licence
    display_snippet: link.html
    help_text: An IRI. By default, that of the first resource that has one.
  - {field_name: hash, label: Checksum}
  - {field_name: hash_algorithm, label: Checksum algorithm}
