"""OTLP/HTTP: spans are stored as they come, and each trace becomes an upload once it has gone quiet."""
