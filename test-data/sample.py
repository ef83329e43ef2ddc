"""A file to try the command on."""


def greet(name: str, *, loud: bool = False) -> str:
    greeting = f"Hello, {name}!"  # f-strings are parsed down to their fields
    return greeting.upper() if loud else greeting
