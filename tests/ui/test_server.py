from types import SimpleNamespace

import pytest

from plagdet import PlagdetError
from plagdet.ui.server import patch


def test_the_app_does_not_start_if_what_it_patches_has_been_renamed():
    library = SimpleNamespace(__name__="library", new_name=1)
    with pytest.raises(PlagdetError, match="old_name is no longer in library"):
        patch(library, old_name=2)
