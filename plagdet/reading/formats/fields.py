"""Word's fields, which show a result and never their instruction."""


class Fields:
    def __init__(self) -> None:
        self._in_instruction: list[bool] = []  # for each open field, from the outermost

    def meet(self, mark: str) -> None:
        if mark == "begin":
            self._in_instruction.append(True)
        elif self._in_instruction:
            self._in_instruction[-1:] = [False] if mark == "separate" else []

    @property
    def hide_text(self) -> bool:
        return any(self._in_instruction)
