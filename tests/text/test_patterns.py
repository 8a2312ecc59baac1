import re

from plagdet.text.patterns import lazily


def test_a_pattern_is_compiled_when_it_is_first_used_and_not_for_its_source():
    compiled = []

    def compiler(source, flags):
        compiled.append(source)
        return re.compile(source, flags)

    pattern = lazily(compiler, "a+", re.IGNORECASE)
    assert (pattern.pattern, compiled) == ("a+", [])
    assert [pattern.findall(text) for text in ("bAa", "b")] == [["Aa"], []]
    assert compiled == ["a+"]
