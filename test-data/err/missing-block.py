if a:
def f(): pass
