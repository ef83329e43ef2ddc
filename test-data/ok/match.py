match a:
    case [1, *_] | B(c={"d": e}) if e: pass
