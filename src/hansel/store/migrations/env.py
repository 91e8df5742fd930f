"""Alembic's entry point. `hansel.store.migrate` hands it an open transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
with context.begin_transaction():
    context.run_migrations()
