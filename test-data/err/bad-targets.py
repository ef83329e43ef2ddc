f() = 1
del 2
