"""Declares who holds the data. DCAT-AP_IT requires it, so CKAN does not start without it."""

from ckan import plugins
from ckan.config.declaration import Declaration, Key

OPTIONS = {
    "holder_name": "The body that holds and publishes the data.",
    "holder_code": "Its IPA code or, for a private body, its VAT number.",
    "contact_email": "Where questions about the data go.",
}


class MapslakePlugin(plugins.SingletonPlugin):
    plugins.implements(plugins.IConfigDeclaration)

    def declare_config_options(self, declaration: Declaration, key: Key) -> None:
        for name, description in OPTIONS.items():
            option = declaration.declare(f"ckanext.mapslake.{name}")
            option.set_description(description).set_validators("not_empty").required()
