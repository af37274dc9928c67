"""The command: looks for anything in the way, installs the hall, and says how to start it."""

import os
from typing import Annotated

import typer

from components.runtime.config.section import account
from deploy.domain import read as read_domain
from tablehall import UsageError


def attach(
    domain: Annotated[
        str, typer.Option("--domain", metavar="NAME", help="A domain for the hall alone, such as hall.example.org.")
    ],
    admins: Annotated[
        list[str] | None, typer.Option("--admin", metavar="ACCOUNT", help="An administrator. Repeat it for more.")
    ] = None,
) -> None:
    """Set a hall up beside this machine's Prosody, nginx and certbot. It overwrites and restarts nothing."""
    from deploy.attach import clashes, installing  # They are slow to import, and `--help` loads every command.
    from deploy.attach.plan import SETTINGS, SNIPPET, Plan
    from deploy.attach.survey import Survey

    domain, accounts = read_domain(domain), [_account(typed) for typed in admins or ()]
    if os.geteuid():
        raise UsageError("this writes to /etc, so run it as root.")
    program = clashes.program_for_units()
    clashes.refuse_other_hall()
    plan = Plan(domain, accounts, Survey.take(), program, clashes.free_web_port())
    paths = [file.path for file in plan.files()]
    clashes.refuse_existing(paths)
    clashes.refuse_taken_names(domain, plan.prosody)
    clashes.require_certificate(domain)
    installing.install(plan)
    print("Made the house's accounts, gave Prosody the certificate, and wrote:", *paths, sep="\n    ")
    if plan.replaced_options:
        print(f"For all of Prosody's hosts, {SNIPPET} replaces your: {', '.join(plan.replaced_options)}.")
    for host, modules in plan.missing_modules.items():
        print(f"For encrypted play, members of {host} need these of Prosody's modules: {', '.join(modules)}.")
    print(f"""\
To open the hall at {plan.url} (the restart disconnects Prosody's users):
    systemctl restart prosody
    systemctl reload nginx
    systemctl enable --now tablehall.target
A few seconds later:
    {program} doctor --federation --config {SETTINGS}""")


def _account(typed: str) -> str:
    try:
        return account(typed.strip())
    except ValueError:
        raise UsageError(f"{typed!r} is not an account. Give --admin one such as ada@example.org.") from None
