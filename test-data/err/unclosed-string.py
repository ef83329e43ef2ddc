f("a)
b
