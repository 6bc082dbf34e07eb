"""Runs the Lua Language Server over the base game's scripts, with the stubs that modders get.

    python tests/project/check_lua.py

It needs `lua-language-server` on the PATH, and fails on any warning.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from shardfall.mods.files import base_folder
from shardfall.mods.installed import load_content
from shardfall.tools.scaffold import write_editor_setup


def main():
    server = shutil.which("lua-language-server")
    if not server:
        return "lua-language-server is not on the PATH"
    with TemporaryDirectory() as scratch:
        folder, content = Path(scratch, "base"), load_content()
        shutil.copytree(base_folder() / "scripts", folder / "scripts")
        write_editor_setup(folder, content.mods[0], content)
        options = ["--checklevel=Warning", f"--logpath={scratch}/log", f"--metapath={scratch}/meta"]
        return subprocess.run([server, f"--check={folder}", *options], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
