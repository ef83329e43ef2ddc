//! Invariants of scopes, targets and the API on source with syntax errors.

use fastrand::Rng;
use pyrowan::{Parsed, node, semantic::Scopes};

use crate::create_index;

const SOURCE: &str = r#"
from . import a as b, c
from d.e import *
import f.g as h, i.j
__all__ = ["K"] + b.__all__
type L[T: K = int] = list[T]
@dataclass(kw_only=True)
class K[*U](b.M, metaclass=N):
    o: int = field(default=(1))
    @property
    async def p(self, q: T = h, /, *r, s, **t) -> K:
        global u
        self.v, *u = [w := x async for x, y in q if (lambda z=x: z)]
        for u in s:
            with q as (r, t): del r, t
        try: return super().p(self.__v)
        except E as error: yield f"{error!r:{s}}"
        match q:
            case K(o=[1, *a] | {"k": a}) as c if c: nonlocal s
if __name__ == "__main__": K().p()
"#;

/// Returns `SOURCE` with up to three tokens deleted or replaced by others of it.
fn mutate_source(rng: &mut Rng) -> String {
    let mut text = SOURCE.to_owned();
    for _ in 0..rng.u8(1..4) {
        let ranges = pyrowan::parse(&text).tree().tokens().ranges().to_vec();
        let [target, other] = [(); 2].map(|()| ranges[rng.usize(..ranges.len())]);
        let replacement = if rng.bool() { text[other].to_owned() } else { String::new() };
        text.replace_range(std::ops::Range::<usize>::from(target), &replacement);
    }
    text
}

fn list_qualnames(scopes: Scopes) -> Vec<String> {
    scopes.iter().filter(|scope| scope.is_definition()).map(|scope| scope.qualname()).collect()
}

fn check_scopes(parsed: &Parsed) {
    let (scopes, text) = (parsed.scopes(), parsed.text());
    assert_eq!(list_qualnames(parsed.outline()), list_qualnames(scopes), "{text}");
    for occurrence in scopes.occurrences() {
        assert_eq!(scopes.resolve(occurrence.node()), Some(occurrence), "{text}");
        assert!(!occurrence.name().is_empty(), "{text}");
        assert!(occurrence.symbol().name().ends_with(&*occurrence.name()), "{text}");
        assert!(occurrence.symbol().occurrences().any(|other| other == occurrence), "{text}");
    }
}

#[test]
fn mutated_source_has_consistent_names() {
    assert_eq!(pyrowan::parse(SOURCE).errors(), []);
    let mut rng = Rng::with_seed(1);
    for _ in 0..400 {
        let text = mutate_source(&mut rng);
        let parsed = pyrowan::parse(&text);
        check_scopes(&parsed);

        let index = create_index(&[("p/__init__.py", ""), ("p/m.py", &text)]);
        let resolver = index.get_file("p/m.py").unwrap().resolver(&parsed);
        let callees = parsed.root().find_all(node::CALL).filter_map(|call| call.children().next());
        let call_targets = callees.filter_map(|callee| resolver.find_call_target(callee));
        let name_targets =
            parsed.scopes().occurrences().filter_map(|name| resolver.find_name_target(name));
        for target in call_targets.chain(name_targets) {
            assert!(!target.is_empty() && !target.starts_with('.'), "{target:?} in {text}");
        }
        assert_eq!(index.compare_api(&index), [], "{text}");
    }
}
