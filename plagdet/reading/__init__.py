"""Files to documents; folders to submissions."""

from plagdet.reading.files import read
from plagdet.reading.submissions import Batch, NotChecked, read_batch, read_uploads

__all__ = ["Batch", "NotChecked", "read", "read_batch", "read_uploads"]
