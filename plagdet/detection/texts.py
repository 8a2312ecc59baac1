"""What the detector is given."""

from dataclasses import dataclass, replace

from plagdet.text.document import Document


@dataclass(frozen=True)
class Texts:
    submissions: tuple[Document, ...]
    sources: tuple[Document, ...] = ()
    """Compared with the submissions, but not with each other."""
    templates: tuple[Document, ...] = ()
    """The assignment's wording."""
    earlier_work: tuple[str, ...] = ()
    """The names of the sources that are known to be other students' work."""

    @classmethod
    def pair(cls, suspect: Document, source: Document, *templates: Document) -> Texts:
        """A lone pair is compared whoever wrote it."""
        suspect, source = (replace(d, author=None) if d.author else d for d in (suspect, source))
        return cls((suspect,), (source,), templates)

    @property
    def template_name(self) -> str | None:
        return "; ".join(dict.fromkeys(template.name for template in self.templates)) or None
