"""Why a download failed, and what would mend it."""

import errno
import ssl
from collections.abc import Iterator
from urllib.request import getproxies

_DISK = {
    errno.EACCES,
    errno.EDQUOT,
    errno.EEXIST,
    errno.EFBIG,
    errno.ENOENT,
    errno.ENOSPC,
    errno.ENOTDIR,
    errno.EPERM,
    errno.EROFS,
}


class WrongFileError(Exception):
    """The server's file is not the pinned one."""


def cause_and_remedy(error: BaseException) -> tuple[str, str]:
    from huggingface_hub import constants
    from huggingface_hub.errors import HfHubHTTPError

    if isinstance(error, WrongFileError):
        return f"the server's {error} has the wrong checksum", "Try another network or mirror"
    # The network's errors come wrapped, so a bare one is the disk's.
    if isinstance(error, OSError) and error.errno in _DISK:
        cause = f"{constants.HF_HUB_CACHE} cannot be written ({error.strerror})"
        return cause, "Set HF_HOME to a writable folder with room for it"
    if constants.HF_HUB_OFFLINE:
        return "HF_HUB_OFFLINE is set", "Unset it and connect to the internet once"
    for reason in _chain(error):
        if isinstance(reason, ssl.SSLCertVerificationError):
            cause = "the server's certificate is not trusted"
            return cause, "Set SSL_CERT_FILE to your network's certificate"
        if isinstance(reason, HfHubHTTPError):
            return f"the server answered {reason.response.status_code}", "Try again later"
    # Never the proxy's address, which may hold a password.
    if used := [f"{kind.upper()}_PROXY" for kind in ("https", "all") if kind in getproxies()]:
        cause = f"nothing came through the proxy ({used[0]})"
        return cause, "Check that it is a working http:// or socks5:// address"
    return "the server cannot be reached", "Connect to the internet once"


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
