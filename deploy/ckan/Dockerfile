FROM ckan/ckan-base:2.11.4

USER 0
COPY . /srv/app/src/ckanext-mapslake
RUN pip3 install --no-cache-dir /srv/app/src/ckanext-mapslake \
    ckanext-dcat==2.4.4 ckanext-scheming==3.1.0

# hadolint ignore=DL3066
USER ckan
RUN ckan config-tool /srv/app/ckan.ini -f /srv/app/src/ckanext-mapslake/ckan.ini
