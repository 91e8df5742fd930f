"""`hansel demo`"""

import typer

from hansel.cli.commands.up import DataDirOption, PortOption

app = typer.Typer()


@app.command()
def demo(port: PortOption = None, data_dir: DataDirOption = None) -> None:
    """Like `up`, with sample sites and the runs of scripted agents that browse them."""
    from hansel.cli.demo_tour import run_demo
    from hansel.cli.foreground import local_settings

    run_demo(local_settings(port, data_dir))
