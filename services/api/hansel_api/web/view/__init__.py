"""What the templates show. Nothing here imports a server or a database, so the standalone report shares it."""
