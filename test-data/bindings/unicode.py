# 🐍
def café(数="😀"):
    return f"{数!r:>4}😀"
