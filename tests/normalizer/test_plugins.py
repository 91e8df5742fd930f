"""A third party's format, found through its entry point, and `hansel formats`."""

import json
import re

from tests.normalizer.logs import ANSWER, SAMPLES, URL, chat


def install(folder, source):
    """Lays out a distribution as pip would."""
    (folder / "diary_format.py").write_text(source)
    (folder / "diary-1.0.dist-info").mkdir()
    (folder / "diary-1.0.dist-info/METADATA").write_text("Metadata-Version: 2.1\nName: diary\nVersion: 1.0\n")
    (folder / "diary-1.0.dist-info/entry_points.txt").write_text("[hansel.formats]\ndiary = diary_format:FORMAT\n")


def test_the_plug_in_in_the_manual_is_listed_used_and_masked(tmp_path, hansel_command):
    manual = (SAMPLES.parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
    install(tmp_path, re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1])
    good = {"diary": 1, "name": "d1", "turns": chat(("visit", {"url": f"{URL}?password=plum"}, "Fjord $24.50"))}
    logs = "\n".join(map(json.dumps, [{"diary": 1}, good]))

    listed = hansel_command("formats", PYTHONPATH=str(tmp_path))
    done = hansel_command("normalize", "-", stdin=logs, PYTHONPATH=str(tmp_path))

    assert all(word in listed.stdout for word in ("diary", "browser-use", "Shows", "Cannot show"))
    run = json.loads(done.stdout)
    assert (run["source_format"], run["id"], run["answer"]) == ("diary", "d1", ANSWER)
    assert run["steps"][1]["url"] == f"{URL}?password=[masked]"
    assert "looks like diary" in done.stderr


def test_a_plug_in_that_does_not_load_is_named(tmp_path, hansel_command):
    install(tmp_path, "import missing_dependency")
    done = hansel_command("formats", "--json", PYTHONPATH=str(tmp_path))
    assert done.returncode == 2
    assert "diary_format:FORMAT does not load" in done.stderr
