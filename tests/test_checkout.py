"""What a host gets by cloning the project: its data folder, its version and its Docker files."""

import re
import shutil
import subprocess
import tomllib
from pathlib import Path

from keno.parsing.paytable_files import load_tables

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
SHIPPED_DATA = ["data/README.md", "data/example-paytable.toml"]


def text_of(name):
    return (ROOT / name).read_text("utf-8")


def test_git_sees_the_shipped_data_and_nothing_of_the_hosts(tmp_path):
    hosts_files = [
        "data/keno.db",
        "data/keno.db-wal",
        "data/keno-status.json",
        "data/keno-backups/order.txt",
        "data/it.po",
        "data/paytables/lucky.toml",
        "data/paytables/README.md",
    ]
    shutil.copy(ROOT / ".gitignore", tmp_path)
    for name in SHIPPED_DATA + hosts_files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    seen = subprocess.check_output(["git", "ls-files", "-o", "--exclude-standard", "data"], cwd=tmp_path)
    assert seen.decode().split() == SHIPPED_DATA


def test_the_example_table_is_offered_only_after_the_readmes_steps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shipped = load_tables().keys()
    Path("data").mkdir()
    for name in SHIPPED_DATA:
        shutil.copy(ROOT / name, name)
    assert load_tables().keys() == shipped
    example, copy = re.search(r"copy `(.+?)` to `(.+?)`", text_of("data/README.md")).groups()
    Path("data", copy).parent.mkdir()
    shutil.copy(Path("data", example), Path("data", copy))
    assert load_tables().keys() - shipped == {Path(copy).stem}


def test_the_changelog_begins_with_this_version_and_goes_back_in_order():
    versions = re.findall(r"^## (.*)", text_of("CHANGELOG.md"), re.MULTILINE)
    assert versions[0] == PROJECT["version"]
    numbers = [tuple(map(int, version.split("."))) for version in versions]
    assert numbers == sorted(set(numbers), reverse=True)


def test_the_readme_claims_the_pythons_whose_wheels_are_checked():
    pythons = re.findall(r"Python :: (3\.\d+)", " ".join(PROJECT["classifiers"]))
    assert f"Python {pythons[0]} to {pythons[-1]}" in text_of("README.md")
    assert PROJECT["requires-python"] == f">={pythons[0]}"


def test_compose_keeps_the_data_on_a_volume_that_the_image_does_not_declare():
    """Railway refuses to build an image that declares one."""
    assert not re.search(r"^\s*VOLUME\b", text_of("Dockerfile"), re.MULTILINE | re.IGNORECASE)
    assert re.search(r"^ +- data:/app/data$", text_of("compose.yaml"), re.MULTILINE)
