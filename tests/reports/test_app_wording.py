import ast
import re
from pathlib import Path

import plagdet
from plagdet.reports.app_wording import in_app_words

PACKAGE = Path(plagdet.__file__).parent
NEVER_IN_THE_APP = {"cli", "adapting", "terminal", "app_wording.py", "install_gensim.py"}
OPTION = re.compile(r"[ (]--[a-z]")


def strings(file):
    """With a name in each gap of an f-string."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.JoinedStr):
            yield "".join(
                part.value if isinstance(part, ast.Constant) else "X" for part in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value


def test_no_message_of_the_library_reaches_the_app_with_an_option_in_it():
    files = (
        f
        for f in PACKAGE.rglob("*.py")
        if NEVER_IN_THE_APP.isdisjoint(f.relative_to(PACKAGE).parts)
    )
    messages = {text for file in files for text in strings(file) if re.match(r"[A-Z].*\. ", text)}
    assert sum(bool(OPTION.search(text)) for text in messages) > 5
    assert [text for text in messages if OPTION.search(in_app_words(text))] == []


def test_the_cause_stays_as_it_is_and_a_remedy_without_a_control_goes():
    assert (
        in_app_words("my --draft.txt: It is odd. Leave out --gpu.") == "my --draft.txt: It is odd."
    )
    assert in_app_words("None was read (a: It is odd. Omit --gpu.). Add more.") == (
        "None was read (a: It is odd.). Add more."
    )
