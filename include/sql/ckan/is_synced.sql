-- Whether CKAN was last seen to hold exactly this, and nothing has failed since.
SELECT EXISTS (
    SELECT FROM datastore.ckan_packages WHERE dataset = %(dataset)s AND fingerprint = %(fingerprint)s
) AND NOT EXISTS (
    SELECT FROM quality.catalog_faults WHERE catalog = 'ckan' AND dataset = %(dataset)s
)
