with (a as b, c): pass
with (a, c) as b: pass
