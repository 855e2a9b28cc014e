"""The `tenfold` command. Each command imports what is heavy only when it runs."""

import typer

app = typer.Typer()


@app.callback()
def tenfold() -> None:
    """Assignments, autograding and exam questions for classical machine learning."""


def main() -> None:
    app()
