"""`hansel doctor`"""

from typing import Annotated

import typer
from rich.text import Text

from hansel.cli.output import EXIT_UNUSABLE, printable, stderr, stdout

app = typer.Typer()


@app.command()
def doctor(
    fetch: Annotated[bool, typer.Option("--fetch", help="Fetch missing programs into the cache folder.")] = False,
) -> None:
    """Say which programs and servers were found, and how to get the others."""
    from hansel.local.checkup import Checkup
    from hansel.settings import load_settings

    def tell(message: str) -> None:
        stderr.print(message, style="dim", soft_wrap=True)

    usable = True
    for check in Checkup(load_settings(), tell if fetch else None):
        mark = ("ok      ", "green") if check.ok else ("problem ", "red") if check.needed else ("optional", "yellow")
        stdout.print(Text.assemble(mark, (f"  {check.subject:<11}", "bold"), printable(check.detail)), soft_wrap=True)
        usable &= check.ok or not check.needed
    if not usable:
        raise typer.Exit(EXIT_UNUSABLE)
