-- Run by psql when the server is first created: a role and a database for each service.
\getenv lake_password LAKE_DB_PASSWORD
\getenv airflow_password AIRFLOW_DB_PASSWORD
\getenv ckan_password CKAN_DB_PASSWORD
\getenv ckan_reader_password CKAN_READER_DB_PASSWORD
\getenv openmetadata_password OPENMETADATA_DB_PASSWORD

CREATE ROLE mapslake LOGIN CREATEROLE PASSWORD :'lake_password';  -- It creates its own reader.
CREATE ROLE airflow LOGIN PASSWORD :'airflow_password';
CREATE ROLE ckan LOGIN PASSWORD :'ckan_password';
CREATE ROLE ckan_reader LOGIN PASSWORD :'ckan_reader_password';
CREATE ROLE openmetadata LOGIN PASSWORD :'openmetadata_password';

CREATE DATABASE mapslake OWNER mapslake;
CREATE DATABASE airflow OWNER airflow;
CREATE DATABASE ckan OWNER ckan;
CREATE DATABASE ckan_datastore OWNER ckan;
CREATE DATABASE openmetadata OWNER openmetadata;
REVOKE CONNECT ON DATABASE mapslake, airflow, ckan, ckan_datastore, openmetadata FROM PUBLIC;
GRANT CONNECT ON DATABASE ckan_datastore TO ckan_reader;

\connect mapslake
CREATE EXTENSION postgis;
