"""The XML parts inside a DOCX or an ODT."""

from zipfile import ZipFile

from lxml import etree

from plagdet.reading import limits

type Element = etree._Element


def part_bytes(package: ZipFile, name: str) -> bytes:
    """The part's bytes, or an empty element if the package has no such part."""
    if name not in package.namelist():
        return b"<missing/>"
    size = package.getinfo(name).file_size
    if size > limits.FILE_BYTES:
        raise limits.Refusal(limits.TOO_LONG)
    with package.open(name) as part:
        return part.read(size)  # with no size given, a part that lies about its own is inflated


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
