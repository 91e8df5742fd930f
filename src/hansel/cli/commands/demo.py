"""`hansel demo`"""

from typing import Annotated

import typer

from hansel.cli.commands.up import DataDirOption, PortOption

app = typer.Typer()

QuickOption = Annotated[
    bool, typer.Option("--quick", envvar="HANSEL_DEMO_QUICK", help="Leave out the runs that only fill the dashboards.")
]


@app.command()
def demo(port: PortOption = None, data_dir: DataDirOption = None, quick: QuickOption = False) -> None:
    """Like `up`, with sample sites and the runs of scripted agents that browse them."""
    from hansel.cli.demo_tour import run_demo
    from hansel.cli.foreground import local_settings

    run_demo(local_settings(port, data_dir), quick=quick)
