u"a" f"{b!r:>{c}}{d=}"
t"{e}"
