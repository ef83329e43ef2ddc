import a.b as c, d
from . import e as f, g
from h import *

@decorator
class A[T: int, *U, **V](Base, key=1, **more):
    async def method(self, /, a: int = 1, *b: int, c, **d) -> None:
        async for x in y: await z
        async with a as b, c: yield
    def other():
        global g
        nonlocal n
        return (yield from a)

type Alias = int
a = b, c
a += b * 2
a: int = (b := -1)
del a[1:2], a[b, c], a.b
assert a and b, a < b
for x in [1, *a]: continue
while {1}: break
if {1: 2}: pass
elif (1, 2): pass
with a: raise b from c
try: lambda a, *b: a if b else c
except E as e: ...
try: f(x for x in y)
except* E: (x for x in y)
[x for x in y], {x for x in y}, {x: 1 for x in y}
f"a{b!r:>{c}}{d=}", t"a{b}", "a" "b", "a" f"{b}", None
match a:
    case 1 | -1 | None | a.b: pass
    case [a, *b] | {1: a, **b} as c: pass
    case A(a, b=_), (c): pass
