"""The parts inside an office file or an e-book, which are ZIPs of XML."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from plagdet.reading import limits
from plagdet.reading.content import Margins

type Element = etree._Element

_UNDERSTOOD = re.compile(
    r"urn:schemas-microsoft-com:.*|http://(?:schemas.openxmlformats.org|purl.oclc.org/ooxml)/.*"
    r"|http://schemas.microsoft.com/office/(?:\w+/)*20(?:0[6-9]|1\d|2[0-4])/.*"
)


def part_bytes(package: ZipFile, name: str) -> bytes:
    """The part's bytes, or an empty element if the package has no such part."""
    if name not in package.namelist():
        return b"<missing/>"
    size = package.getinfo(name).file_size
    if size > limits.FILE_BYTES:
        raise limits.Refusal(limits.TOO_LONG)
    with package.open(name) as part:
        return part.read(size)  # with no size given, a part that lies about its own is inflated


def part_name(source: str, address: str) -> str:
    """The name of the part that another one links to."""
    path = posixpath.join("/", posixpath.dirname(source), unquote(address))
    return posixpath.normpath(path).lstrip("/")


def parts_by_id(package: ZipFile, part: str) -> dict[str, str]:
    return {link.get("Id", ""): name for link, name in _links(package, part)}


def parts_by_role(package: ZipFile, part: str) -> dict[str, str]:
    return {posixpath.basename(link.get("Type", "")): name for link, name in _links(package, part)}


def _links(package: ZipFile, part: str) -> Iterator[tuple[Element, str]]:
    folder, name = posixpath.split(part)
    for link in parse_xml(part_bytes(package, posixpath.join(folder, "_rels", f"{name}.rels"))):
        yield link, part_name(part, link.get("Target", ""))


def shown_children(parent: Element) -> Element | list[Element]:
    """Of alternatives for new and old programs, only the first that Office understands."""
    if local_name(parent) != "AlternateContent":
        return parent
    for choice in parent.iterchildren("{*}Choice", "{*}Fallback"):
        needed = (choice.nsmap.get(prefix, "") for prefix in choice.get("Requires", "").split())
        if all(map(_UNDERSTOOD.fullmatch, needed)):
            return [choice]
    return []


def cropping(blip: Element) -> Margins:
    """Office keeps the whole of a picture that was cropped."""
    holder = blip.getparent()
    sides = attributes(None if holder is None else holder.find("{*}srcRect"))
    thousandths = (sides.get(side, "") for side in "ltrb")  # of a per cent; negative for a border
    return tuple(min(int(n) / 100_000, 1) if n.isdecimal() else 0 for n in thousandths)


def parse_xml(raw: bytes) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(raw, parser)
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError from error
        raise


def local_name(element: Element) -> str:
    """The tag without its namespace; empty for an entity reference."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attributes(element: Element | None) -> dict[str, str]:
    """The attributes by their names without namespaces."""
    pairs = element.items() if element is not None else []
    return {name.rpartition("}")[2]: value for name, value in pairs}
