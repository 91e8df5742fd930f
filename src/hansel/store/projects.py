"""Projects."""

from sqlalchemy import select
from sqlalchemy.dialects.postgresql import insert

from hansel.contracts.access import Project
from hansel.errors import ConflictError, NotFoundError
from hansel.store.tables.pipeline import projects
from hansel.store.transaction import Transaction


async def add_project(tx: Transaction, project: str) -> Project:
    row = await tx.first(insert(projects).values(id=project).on_conflict_do_nothing().returning(projects))
    if row is None:
        raise ConflictError(f"A project named {project} exists already.")
    return Project.model_validate(row)


async def get_project(tx: Transaction, project: str) -> Project:
    row = await tx.first(select(projects).where(projects.c.id == project))
    if row is None:
        raise NotFoundError(f"No project is named {project}.")
    return Project.model_validate(row)


async def list_projects(tx: Transaction, limit: int | None = None, after: str | None = None) -> list[Project]:
    """In the order of their names."""
    rows = await tx.all(select(projects).where(projects.c.id > (after or "")).order_by(projects.c.id).limit(limit))
    return [Project.model_validate(row) for row in rows]
