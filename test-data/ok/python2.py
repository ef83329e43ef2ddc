def f((a, b)):
    try: print >>a, `b`,
    except E, e: exec ur"c" in d
    raise E, 0777L
