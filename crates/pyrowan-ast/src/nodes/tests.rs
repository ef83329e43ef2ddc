//! Tests of the node types and of reflection, and the small trees that other tests share.

use bumpalo::Bump;
use text_size::{TextRange, TextSize};

use super::reflect::{Class, Node, Value};
use super::*;

pub(crate) const EMPTY_RANGE: TextRange = TextRange::empty(TextSize::new(0));
pub(crate) const DEPTH: usize = 100_000;

pub(crate) fn create_range(start: u32, end: u32) -> TextRange {
    TextRange::new(start.into(), end.into())
}

pub(crate) fn create_name<'a>(arena: &'a Bump, id: &'a str) -> Expr<'a> {
    Expr::Name(arena.alloc(Name { range: EMPTY_RANGE, id, ctx: ExprContext::Load }))
}

/// `first + b + b + ...`, with [`DEPTH`] operators.
pub(crate) fn create_deep_sum<'a>(arena: &'a Bump, first: &'a str) -> Expr<'a> {
    let right = create_name(arena, "b");
    (0..DEPTH).fold(create_name(arena, first), |left, _| {
        Expr::BinOp(arena.alloc(BinOp { range: EMPTY_RANGE, left, op: Operator::Add, right }))
    })
}

pub(crate) fn run_on_small_stack(test: fn()) {
    std::thread::Builder::new().stack_size(2 << 20).spawn(test).unwrap().join().unwrap();
}

#[test]
#[cfg(target_pointer_width = "64")]
fn node_sizes_are_pinned() {
    assert_eq!(size_of::<Option<Expr<'_>>>(), 16);
    assert_eq!(size_of::<Stmt<'_>>(), 16);
    assert_eq!(size_of::<Pattern<'_>>(), 16);
    assert_eq!(size_of::<Node<'_>>(), 16);
    assert_eq!(size_of::<ConstantValue<'_>>(), 24);
    assert_eq!(size_of::<Pass>(), 8);
    assert_eq!(size_of::<ExprStmt<'_>>(), 24);
    assert_eq!(size_of::<Name<'_>>(), 32);
    assert_eq!(size_of::<Constant<'_>>(), 40);
    assert_eq!(size_of::<Assign<'_>>(), 40);
    assert_eq!(size_of::<Keyword<'_>>(), 40);
    assert_eq!(size_of::<Attribute<'_>>(), 48);
    assert_eq!(size_of::<BinOp<'_>>(), 48);
    assert_eq!(size_of::<Call<'_>>(), 56);
    assert_eq!(size_of::<Arg<'_>>(), 56);
    assert_eq!(size_of::<Arguments<'_>>(), 96);
    assert_eq!(size_of::<FunctionDef<'_>>(), 96);
}

#[test]
fn class_ids_are_dense() {
    for (index, class) in Class::ALL.iter().enumerate() {
        assert_eq!(class.id(), index);
    }
}

#[test]
fn classes_have_python_names() {
    assert_eq!(Class::Expr.name(), "Expr");
    assert_eq!(Class::MatchCase.name(), "match_case");
    assert_eq!(Class::from(CmpOperator::NotIn).name(), "NotIn");
    assert_eq!(Class::ExceptHandler.field_names(), ["type", "name", "body", "target"]);
    assert_eq!(
        Class::FunctionDef.field_names(),
        ["name", "args", "body", "decorator_list", "returns", "type_comment", "type_params"],
    );
}

#[test]
fn python_2_fields_appear_only_when_filled() {
    let arena = Bump::new();
    let plain = Arg { range: EMPTY_RANGE, arg: "a", annotation: None, unpack: None };
    assert_eq!(
        Node::from(&plain).fields().collect::<Vec<_>>(),
        [("arg", Value::Str("a")), ("annotation", Value::None), ("type_comment", Value::None)],
    );

    let target = create_name(&arena, "b");
    let unpacking = Arg { unpack: Some(target), ..plain };
    let last = Node::from(&unpacking).fields().last();
    assert_eq!(last, Some(("unpack", Value::Node(target.into()))));
    assert_ne!(plain, unpacking);
}

#[test]
fn equality_compares_classes_and_ranges() {
    let pass = Pass { range: create_range(0, 4) };
    assert_eq!(Stmt::from(&pass).range(), create_range(0, 4));
    assert_eq!(Stmt::from(&pass), Stmt::Pass(&Pass { range: create_range(0, 4) }));
    assert_ne!(Stmt::from(&pass), Stmt::Pass(&Pass { range: create_range(1, 5) }));
    assert_ne!(Stmt::from(&pass), Stmt::Break(&Break { range: create_range(0, 4) }));
}

#[test]
fn deep_trees_compare_on_a_small_stack() {
    run_on_small_stack(|| {
        let arena = Bump::new();
        let tree = create_deep_sum(&arena, "a");
        assert!(tree == create_deep_sum(&arena, "a"));
        assert!(tree != create_deep_sum(&arena, "z"));
    });
}

#[test]
fn constant_accessors() {
    let surrogates = ConstantValue::SurrogateStr(b"a\xED\xA0\x80\xED\xB0\x80\xED\x9F\xBF");
    assert!(surrogates.is_str());
    assert_eq!(surrogates.to_str_lossy().unwrap(), "a\u{FFFD}\u{FFFD}\u{D7FF}");
    assert_eq!(ConstantValue::Bytes(b"a").to_str_lossy(), None);

    let big = ConstantValue::BigInt("0x10000000000000000");
    assert_eq!(big.to_decimal().unwrap(), "18446744073709551616");
    assert_eq!(ConstantValue::Int(7).to_decimal().unwrap(), "7");
    assert_eq!(ConstantValue::Float(7.0).to_decimal(), None);
}
