# This sets the hub up, which must happen before a test imports it.
import plagdet.encoders.download  # noqa: F401
