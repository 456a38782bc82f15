"""Adds what DCAT-AP_IT asks for to the graph that the profile `euro_dcat_ap_3` has made."""

from datetime import date
from typing import Any

from ckan import model
from ckan.plugins.toolkit import config
from ckanext.dcat.profiles import RDFProfile
from ckanext.dcat.profiles.base import CleanedURIRef
from ckanext.dcat.utils import catalog_uri, resource_uri
from rdflib import DCAT, FOAF, RDF, SKOS, BNode, Literal, Namespace, URIRef
from rdflib import DCTERMS as DCT
from rdflib.term import Node
from sqlalchemy import func

IT = Namespace("http://dati.gov.it/onto/dcatapit#")
EU = Namespace("http://publications.europa.eu/resource/authority/")
VCARD = Namespace("http://www.w3.org/2006/vcard/ns#")
LICENCE_TYPE = Namespace("http://purl.org/adms/licencetype/")

FILE_TYPES = ("CSV", "TSV", "JSON", "GEOJSON", "GPKG", "SHP", "XLSX", "ODS", "PDF", "ZIP")
FORMATS = {name: EU[f"file-type/{name}"] for name in FILE_TYPES} | {
    "PARQUET": URIRef("https://www.iana.org/assignments/media-types/application/vnd.apache.parquet")
}
# By the start of a licence's code in the Italian list.
LICENCE_TYPES = {"A1": "PublicDomain", "A2": "Attribution", "A3": "ViralEffect-ShareAlike"}


class ItalianProfile(RDFProfile):
    def graph_from_catalog(self, catalog_dict: dict[str, Any], catalog: URIRef) -> None:
        g = self.g
        g.bind("dcatapit", IT)
        g.add((catalog, RDF.type, IT.Catalog))
        g.set((catalog, DCT.publisher, self._add_holder()))
        self._link(catalog, DCT.language, EU["language/ENG"], DCT.LinguisticSystem)
        self._link(catalog, DCAT.themeTaxonomy, EU["data-theme"], SKOS.ConceptScheme)
        g.set((EU["data-theme"], DCT.title, Literal("Data theme")))
        for homepage in g.objects(catalog, FOAF.homepage):
            g.add((homepage, RDF.type, FOAF.Document))
        if first := model.Session.query(func.min(model.Package.metadata_created)).scalar():
            g.set((catalog, DCT.issued, Literal(first.date())))

    def graph_from_dataset(self, dataset_dict: dict[str, Any], dataset: URIRef) -> None:
        g, holder = self.g, self._add_holder()
        g.bind("dcatapit", IT)
        g.add((dataset, RDF.type, IT.Dataset))
        identifier = f"{config['ckanext.mapslake.holder_code']}:{dataset_dict['name']}"
        g.set((dataset, DCT.identifier, Literal(identifier)))
        for organization in list(g.objects(dataset, DCT.publisher)):
            g.remove((organization, None, None))
        g.set((dataset, DCT.publisher, holder))
        g.set((dataset, DCT.rightsHolder, holder))
        g.set((dataset, DCAT.contactPoint, self._add_contact()))
        for predicate, key in ((DCAT.theme, "theme"), (DCT.subject, "subtheme")):
            if iri := dataset_dict.get(key):
                self._link_concept(dataset, predicate, CleanedURIRef(iri))
        for period in g.objects(dataset, DCT.temporal):
            for predicate, key in ((IT.startDate, "temporal_start"), (IT.endDate, "temporal_end")):
                if day := dataset_dict.get(key):
                    g.set((period, predicate, Literal(date.fromisoformat(day[:10]))))
        resources = dataset_dict.get("resources", [])
        licence = next((each["license"] for each in resources if each.get("license")), None)
        for resource in resources:
            self._complete_distribution(resource, resource.get("license") or licence)

    def _complete_distribution(self, resource: dict[str, Any], licence_iri: str | None) -> None:
        g, distribution = self.g, CleanedURIRef(resource_uri(resource))
        g.add((distribution, RDF.type, IT.Distribution))
        g.remove((distribution, DCAT.mediaType, None))
        name = resource.get("format") or "unknown"
        file_type = FORMATS.get(name.upper(), BNode())
        self._link(distribution, DCT["format"], file_type, DCT.MediaTypeOrExtent)
        if isinstance(file_type, BNode):
            g.add((file_type, RDF.value, Literal(name)))
        if licence_iri:
            licence = CleanedURIRef(licence_iri)
            self._link(distribution, DCT.license, licence, IT.LicenseDocument, DCT.LicenseDocument)
            kind = LICENCE_TYPES.get(licence.rsplit("/", 1)[-1][:2], "UnknownIPR")
            self._link_concept(licence, DCT.type, LICENCE_TYPE[kind])

    def _add_holder(self) -> URIRef:
        holder = URIRef(f"{catalog_uri().rstrip('/')}/about#holder")
        self._describe(holder, IT.Agent, FOAF.Agent)
        self.g.set((holder, FOAF.name, Literal(config["ckanext.mapslake.holder_name"])))
        self.g.set((holder, DCT.identifier, Literal(config["ckanext.mapslake.holder_code"])))
        return holder

    def _add_contact(self) -> URIRef:
        contact = URIRef(f"{catalog_uri().rstrip('/')}/about#contact")
        self._describe(contact, IT.Organization, VCARD.Organization, VCARD.Kind)
        self.g.set((contact, VCARD.fn, Literal(config["ckanext.mapslake.holder_name"])))
        email = URIRef(f"mailto:{config['ckanext.mapslake.contact_email']}")
        self.g.set((contact, VCARD.hasEmail, email))
        return contact

    def _link_concept(self, subject: Node, predicate: URIRef, concept: URIRef) -> None:
        self._link(subject, predicate, concept, SKOS.Concept)
        self.g.set((concept, SKOS.prefLabel, Literal(concept.rsplit("/", 1)[-1])))

    def _link(self, subject: Node, predicate: URIRef, target: Node, *classes: URIRef) -> None:
        self.g.set((subject, predicate, target))
        self._describe(target, *classes)

    def _describe(self, node: Node, *classes: URIRef) -> None:
        for each in classes:
            self.g.add((node, RDF.type, each))
