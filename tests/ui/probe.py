"""The command line, as the browser tests start it.

It notes each file that it opens to write and each other host that it looks up. It evaluates each
line of its input, so that a test can hold a job half-way or look into the server's memory.
"""

import gc
import os
import sys
import threading
from pathlib import Path

from streamlit import runtime

from plagdet.archive import archive
from plagdet.cli import main
from plagdet.encoders import loading
from plagdet.encoders.base import Encoder
from plagdet.text.document import Document
from plagdet.ui import jobs, workspace
from plagdet.ui.forms import Analysed

log = Path("audit.log").open("w", buffering=1)  # noqa: SIM115
held, encoded, released = [], [], threading.Event()


def note(event, details):
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR)
    if writes and not isinstance(details[0], int):
        print(details, file=log)
    if event == "socket.getaddrinfo" and details[0] != "127.0.0.1":
        print(details, file=log)


def hold(stage, after=0):
    """Jobs wait in this stage, once so many of its steps are done."""
    released.clear()
    held[:] = [(stage, after)]


def release():
    held.clear()
    released.set()


def progress(job, stage, done, total, report=jobs.Job.progress):
    report(job, stage, done, total)
    while any(name in stage and done >= after for name, after in held):
        released.wait(0.05)
        job.stop_if_cancelled()


def word_vectors(encoder, sentences, encode=Encoder.word_vectors):
    encoded.extend(" ".join(sentence) for sentence in sentences)
    return encode(encoder, sentences)


def model_file(model, file, progress, variable, find=loading.model_file):
    """While a test holds downloads, the second model seems to be missing."""
    if model == loading.MULTILINGUAL_ENCODER and ("470 MB", 1) in held:
        progress("Downloading", 1, 4)
    return find(model, file, progress, variable)


def texts_with(word):
    return sum(isinstance(one, Document) and word in one.text for one in gc.get_objects())


def sentences_with(word):
    kept = (one for one in gc.get_objects() if isinstance(one, Analysed))
    return sum(word in s for one in kept for known in one.sentences.values() for s in known)


def forget_tabs():
    """As Streamlit does with one that has been away for two minutes."""
    server = runtime.get_instance()
    for tab in server._session_mgr.list_sessions():
        server._get_async_objs().eventloop.call_soon_threadsafe(
            server.close_session, tab.session.id
        )


def knows_a_tab():
    tabs = runtime.get_instance()._session_mgr.list_active_sessions()
    return any("token" in tab.session.session_state for tab in tabs)


def reset():
    release()
    encoded.clear()
    workspace.MOST_REVIEWS = 10
    workspace._workspaces.clear()


def answer():
    for line in sys.stdin:
        try:
            print("=", repr(eval(line)), flush=True)
        except Exception as error:
            print("=", repr(repr(error)), flush=True)


archive.SECONDS_BETWEEN_COMMITS = 0
jobs.Job.progress, Encoder.word_vectors, loading.model_file = progress, word_vectors, model_file
threading.Thread(target=answer, daemon=True).start()
sys.addaudithook(note)
main()
