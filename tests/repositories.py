"""Real git repositories for tests."""

import subprocess

OPTIONS = ["-c", "user.name=Dev", "-c", "user.email=dev@shop.test", "-c", "protocol.file.allow=always"]


def git(folder, *arguments):
    subprocess.run(["git", *OPTIONS, "-C", folder, *map(str, arguments)], check=True, capture_output=True)


def repository(folder, remote=None):
    """Its first commit is unlike any other's."""
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init")
    git(folder, "commit", "--allow-empty", "-m", f"Start {folder} {remote}")
    if remote:
        git(folder, "remote", "add", "origin", remote)
    return folder


def clone(source, folder, remote=None):
    git(source, "clone", "--no-local", source, folder)
    if remote:
        git(folder, "remote", "set-url", "origin", remote)
    return folder
