"""Starts Red-DiscordBot (in its own venv) with its Economy cog and no slot cooldown.

    RED_VENV/bin/python red.py N

N accounts exist at the start, for the stand-in's first N players. A round is the message `!slot 5`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

here, tools = Path.cwd(), Path(sys.executable).parent
os.environ["XDG_CONFIG_HOME"] = str(here)
subprocess.run(
    [tools / "redbot-setup", "--no-prompt", "--instance-name", "peer", "--data-path", here], check=True
)
guild = str(11 * 10**17)
accounts = {
    str(12 * 10**17 + n): {"name": f"player{n}", "balance": 10**6, "created_at": 1}
    for n in range(int(sys.argv[1]))
}
for cog, settings in {
    "Bank": {"384734293238749": {"MEMBER": {guild: accounts}}},
    "Economy": {"1256844281": {"GUILD": {guild: {"SLOT_TIME": 0}}}},
}.items():
    (here / "cogs" / cog).mkdir(parents=True)
    (here / "cogs" / cog / "settings.json").write_text(json.dumps(settings))
# Red loads no cog until it has seen this Python once.
(here / "core").mkdir(exist_ok=True)
(here / "core/settings.json").write_text(
    json.dumps({"0": {"GLOBAL": {"last_system_info": {"python_version": sys.version_info[:2]}}}})
)
os.execv(
    tools / "redbot",
    [
        "redbot",
        "peer",
        "--no-prompt",
        "--token",
        os.environ["DISCORD_TOKEN"],
        "--prefix",
        "!",
        "--load-cogs",
        "economy",
    ],
)
