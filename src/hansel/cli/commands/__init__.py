"""One module a command. Each has a Typer `app`, and imports heavy code only inside the command that needs it."""
