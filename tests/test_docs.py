import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_python_example_runs(monkeypatch, capsys):
    (example,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S
    )
    monkeypatch.chdir(ROOT)
    exec(example, {})
    assert "reworded" in capsys.readouterr().out


def test_links_between_the_pages_lead_somewhere():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("corpora/*.md")]
    links = [
        page.parent / target
        for page in pages
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    ]
    assert links and [link for link in links if not link.exists()] == []
