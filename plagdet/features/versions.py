"""Sources that are versions of one work, such as a preprint and its article."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from plagdet.arrays import Ints, connected_groups
from plagdet.text.document import Document

_SHARED = 0.5  # of the shorter one's runs
_ONE_IN = 4  # runs are sampled by their hashes


def main_versions(sources: Sequence[Document], holders: Ints, hashes: Ints) -> Ints:
    """For each source, the longest version of its work. `holders` has each run's source."""
    sampled = hashes % _ONE_IN == 0
    distinct, columns = np.unique(hashes[sampled], return_inverse=True)
    cells = np.ones(len(columns), bool), (holders[sampled], columns)
    holds = sparse.csr_array(cells, (len(sources), len(distinct))).astype(np.int32)
    shared, sizes = (holds @ holds.T).tocoo(), np.diff(holds.indptr)
    alike = shared.data >= _SHARED * np.minimum(sizes[shared.row], sizes[shared.col])
    works = connected_groups(len(sources), shared.row[alike], shared.col[alike])
    by_length = sorted(
        range(len(sources)), key=lambda n: (len(sources[n].words), sources[n].sha256)
    )
    longest = {works[number]: number for number in by_length}
    return np.array([longest[work] for work in works], np.int64)
