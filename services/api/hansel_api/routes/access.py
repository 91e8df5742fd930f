"""Keys and projects."""

from uuid import UUID

from fastapi import APIRouter
from pydantic import TypeAdapter

from hansel.contracts.access import IssuedKey, Key, NewKey, NewProject, Project, ProjectId
from hansel.contracts.resources import Listing
from hansel.errors import ConflictError
from hansel.store.keys import issue_key, list_keys, revoke_key
from hansel.store.projects import add_project, get_project, list_projects
from hansel_api.dependencies import Admin, BackendDep, Operator
from hansel_api.paging import DEFAULT_LIMIT, NEWEST_FIRST, Cursor, Limit, page_of, read_cursor

router = APIRouter(prefix="/v1", tags=["access"])

_BY_NAME: TypeAdapter[str] = TypeAdapter(ProjectId)


@router.post("/keys", status_code=201)
async def create_key(asked: NewKey, backend: BackendDep, caller: Admin) -> IssuedKey:
    """Makes a key for the caller's project. Its secret is shown only in this answer."""
    async with backend.write() as tx:
        return await issue_key(tx, caller.project, asked)


@router.get("/keys")
async def read_keys(
    backend: BackendDep, caller: Admin, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Listing[Key]:
    """The project's keys, newest first, revoked ones too."""
    async with backend.read() as tx:
        keys = await list_keys(tx, caller.project, limit + 1, read_cursor(cursor, NEWEST_FIRST))
    return page_of(keys, limit, lambda key: (key.created_at, key.id))


@router.delete("/keys/{key_id}", status_code=204)
async def delete_key(key_id: UUID, backend: BackendDep, caller: Admin) -> None:
    """Revokes a key at once, and ends the sign-ins that were made with it."""
    if key_id == caller.key_id:
        raise ConflictError("A key cannot revoke itself, which could lock the project. Use another admin key.")
    async with backend.write() as tx:
        await revoke_key(tx, caller.project, key_id)


@router.post("/projects", status_code=201)
async def create_project(asked: NewProject, backend: BackendDep, _: Operator) -> IssuedKey:
    """Makes a project, and gives its first admin key. Only the server's own `HANSEL_API_KEY` may."""
    async with backend.write() as tx:
        project = await add_project(tx, asked.id)
        return await issue_key(tx, project.id, NewKey(name="admin", role="admin"))


@router.get("/projects")
async def read_projects(
    backend: BackendDep, _: Operator, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> Listing[Project]:
    """Every project, by name. Only the server's own `HANSEL_API_KEY` may ask."""
    async with backend.read() as tx:
        projects = await list_projects(tx, limit + 1, read_cursor(cursor, _BY_NAME))
    return page_of(projects, limit, lambda project: project.id)


@router.post("/projects/{project}/keys", status_code=201)
async def create_project_key(project: ProjectId, asked: NewKey, backend: BackendDep, _: Operator) -> IssuedKey:
    """Makes a key for a project that has lost its own. Only the server's own `HANSEL_API_KEY` may."""
    async with backend.write() as tx:
        return await issue_key(tx, (await get_project(tx, project)).id, asked)
