match(type)
type lazy = case
lazy from .a import b as c
