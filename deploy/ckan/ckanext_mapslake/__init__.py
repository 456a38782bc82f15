"""What CKAN needs to serve mapslake's releases as DCAT-AP_IT."""
