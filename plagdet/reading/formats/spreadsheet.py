"""XLSX, XLS and ODS. They are tables, not documents: the text is each sheet's cells, as JSON."""

import json
from io import BytesIO

import pandas as pd
from python_calamine import PasswordError

from plagdet.reading import limits
from plagdet.reading.content import Content


def parse(raw: bytes) -> Content:
    try:
        sheets = pd.read_excel(
            BytesIO(raw), None, header=None, dtype=str, na_filter=False, engine="calamine"
        )
    except PasswordError as error:
        raise limits.Refusal(limits.LOCKED) from error
    cells = {name: sheet.fillna("").to_numpy().tolist() for name, sheet in sheets.items()}
    if len(text := json.dumps(cells, ensure_ascii=False)) > limits.FILE_BYTES:
        raise limits.Refusal(limits.too_large())
    return Content(text)
