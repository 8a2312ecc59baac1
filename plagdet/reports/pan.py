"""A comparison in the XML of PAN's text-alignment task."""

from xml.etree import ElementTree

from plagdet.results import Comparison


def to_pan_xml(pair: Comparison) -> str:
    root = ElementTree.Element("document", reference=pair.suspect.name)
    for passage in pair.passages:
        ElementTree.SubElement(
            root,
            "feature",
            name="detected-plagiarism",
            this_offset=str(passage.suspect.start),
            this_length=str(passage.suspect.end - passage.suspect.start),
            source_reference=pair.source.name,
            source_offset=str(passage.source.start),
            source_length=str(passage.source.end - passage.source.start),
        )
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode") + "\n"
