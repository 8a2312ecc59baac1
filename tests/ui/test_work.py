from streamlit.testing.v1 import AppTest


def test_progress_shows_though_another_thread_reports_it():
    def script():
        from threading import Thread

        import streamlit as st

        from plagdet.ui import work

        with work.working() as progress:
            download = Thread(target=progress, args=("Downloading", 0, 470))
            download.start()
            download.join()
            st.stop()

    (bar,) = AppTest.from_function(script, default_timeout=60).run().get("progress")
    assert bar.proto.text == "Downloading"
