//! Tests of the printers. The expected dumps of Python 3 trees are CPython 3.15's.

use std::io;

use bumpalo::Bump;

use pyrowan_tokenizer::LineIndex;

use super::*;
use crate::nodes::ConstantValue::{BigInt, Bytes, Float, Imaginary, Int, Str, SurrogateStr};
use crate::nodes::reflect::Node;
use crate::nodes::tests::{
    DEPTH, EMPTY_RANGE, create_deep_sum, create_name, create_range, run_on_small_stack,
};
use crate::nodes::*;

fn dump_json_to_string<'a>(node: impl Into<Node<'a>>, positions: Option<&LineIndex<'_>>) -> String {
    let mut text = Vec::new();
    dump_json(node, JsonOptions { positions }, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[track_caller]
fn check_repr(value: ConstantValue<'_>, expected: &str) {
    let node = MatchSingleton { range: EMPTY_RANGE, value };
    assert_eq!(format!("{node:?}"), format!("MatchSingleton(value={expected})"));
}

#[track_caller]
fn check_json(value: ConstantValue<'_>, expected: &str) {
    let node = MatchSingleton { range: EMPTY_RANGE, value };
    assert_eq!(
        dump_json_to_string(&node, None),
        format!(r#"{{"_type":"MatchSingleton","value":{expected}}}"#)
    );
}

#[test]
fn number_reprs() {
    check_repr(Int(u64::MAX), "18446744073709551615");
    check_repr(BigInt("18446744073709551616"), "18446744073709551616");
    check_repr(BigInt("0o2000000000000000000001"), "18446744073709551617");
    check_repr(BigInt(&format!("0b1{:064}", 0)), "18446744073709551616");
    check_repr(Float(0.0), "0.0");
    check_repr(Float(0.0001), "0.0001");
    check_repr(Float(0.00001), "1e-05");
    check_repr(Float(0.000012), "1.2e-05");
    check_repr(Float(1.5e-7), "1.5e-07");
    check_repr(Float(5e-324), "5e-324");
    check_repr(Float(1e15), "1000000000000000.0");
    check_repr(Float(1e16), "1e+16");
    check_repr(Float(f64::INFINITY), "inf");
    check_repr(Imaginary(0.0), "0j");
    check_repr(Imaginary(10.0), "10j");
    check_repr(Imaginary(2.5), "2.5j");
    check_repr(Imaginary(f64::INFINITY), "infj");
}

#[test]
fn string_reprs() {
    check_repr(Str(""), "''");
    check_repr(Str("it's"), r#""it's""#);
    check_repr(Str("'\""), r#"'\'"'"#);
    check_repr(Str("\\\t\n\r\0\x7f"), r"'\\\t\n\r\x00\x7f'");
    check_repr(Str("é\u{A0}\u{AD}\u{2028}😀\u{E0001}"), r"'é\xa0\xad\u2028😀\U000e0001'");
    check_repr(SurrogateStr(b"'\xED\xA0\xBD\xED\xB8\x80\xC3\xA9"), r#""'\ud83d\ude00é""#);
    check_repr(Bytes(b"a'\n\xE9"), r#"b"a'\n\xe9""#);
}

#[test]
fn printability_follows_the_unicode_of_cpython_3_15() {
    // Unicode 17 added U+20C1, and Unicode 18 added U+0558.
    check_repr(Str("\u{20C1}\u{558}"), "'\u{20C1}\\u0558'");
}

#[test]
fn defaults_are_omitted_and_small_nodes_share_a_line() {
    let arena = Bump::new();
    let args = Arguments {
        posonlyargs: &[],
        args: &[],
        vararg: None,
        kwonlyargs: &[],
        kw_defaults: &[],
        kwarg: None,
        defaults: &[],
    };
    let empty = Tuple { range: EMPTY_RANGE, elts: &[], ctx: ExprContext::Load };
    let lambda = Lambda { range: EMPTY_RANGE, args: &args, body: Expr::Tuple(&empty) };
    let key = Constant { range: EMPTY_RANGE, value: Str("k"), kind: StringKind::Unicode };
    let dict = Dict {
        range: EMPTY_RANGE,
        keys: &[None, Some(Expr::Constant(&key))],
        values: &[create_name(&arena, "a"), Expr::Lambda(&lambda)],
    };
    assert_eq!(
        dump_to_string(&dict, DumpOptions { indent: Some(3), positions: None }),
        "\
Dict(
   keys=[
      None,
      Constant(value='k', kind='u')],
   values=[
      Name(id='a'),
      Lambda(args=arguments(), body=Tuple())])",
    );
}

#[test]
fn dumps_include_positions_on_request() {
    let lines = LineIndex::new("\nimport é");
    let names = [Alias { range: create_range(8, 10), name: "é", asname: None }];
    let import = Import { range: create_range(1, 10), names: &names, is_lazy: false };
    let module = Module { body: &[Stmt::Import(&import)] };
    assert_eq!(
        dump_to_string(&module, DumpOptions { indent: None, positions: Some(&lines) }),
        "Module(body=[Import(names=[alias(name='é', lineno=2, col_offset=7, end_lineno=2, \
         end_col_offset=9)], is_lazy=0, lineno=2, col_offset=0, end_lineno=2, end_col_offset=9)])",
    );
    assert_eq!(
        dump_to_string(&names[0], DumpOptions { indent: Some(1), positions: Some(&lines) }),
        "alias(\n name='é',\n lineno=2,\n col_offset=7,\n end_lineno=2,\n end_col_offset=9)",
    );
    assert_eq!(
        dump_json_to_string(&module, Some(&lines)),
        concat!(
            r#"{"_type":"Module","body":[{"_type":"Import","names":[{"_type":"alias","name":"é","#,
            r#""asname":null,"lineno":2,"col_offset":7,"end_lineno":2,"end_col_offset":9}],"#,
            r#""is_lazy":0,"lineno":2,"col_offset":0,"end_lineno":2,"end_col_offset":9}],"#,
            r#""type_ignores":[]}"#,
        ),
    );
}

#[test]
fn the_flag_of_print_is_a_bool() {
    let print = Print { range: EMPTY_RANGE, dest: None, values: &[], nl: true };
    assert_eq!(format!("{print:?}"), "Print(nl=True)");
}

#[test]
fn json_constants() {
    check_json(ConstantValue::None, "null");
    check_json(ConstantValue::Bool(true), "true");
    check_json(ConstantValue::Ellipsis, r#"{"_type":"ellipsis"}"#);
    check_json(Int((1 << 53) - 1), "9007199254740991");
    check_json(Int(1 << 53), r#"{"_type":"int","repr":"9007199254740992"}"#);
    check_json(BigInt("0x10000000000000000"), r#"{"_type":"int","repr":"18446744073709551616"}"#);
    check_json(Float(1.0), r#"{"_type":"float","repr":"1.0"}"#);
    check_json(Float(f64::INFINITY), r#"{"_type":"float","repr":"inf"}"#);
    check_json(Imaginary(2.0), r#"{"_type":"complex","repr":"2j"}"#);
    check_json(Str("\"\\\n\x1fé"), r#""\"\\\n\u001fé""#);
    check_json(SurrogateStr(b"a\xED\xA0\x80"), r#"{"_type":"str","hex":"61eda080"}"#);
    check_json(Bytes(b"a\xFF"), r#"{"_type":"bytes","hex":"61ff"}"#);
}

#[test]
fn deep_trees_print_on_a_small_stack() {
    run_on_small_stack(|| {
        let arena = Bump::new();
        let tree = create_deep_sum(&arena, "a");
        assert_eq!(format!("{tree:?}").matches("BinOp").count(), DEPTH);
        assert_eq!(dump_json_to_string(tree, None).matches("BinOp").count(), DEPTH);
    });
}

#[test]
fn a_full_writer_stops_the_dump() {
    // The whole text would take tens of gigabytes, so this ends only if it streams.
    let arena = Bump::new();
    let options = DumpOptions { indent: Some(3), positions: None };
    let error = dump(create_deep_sum(&arena, "a"), options, &mut &mut [0; 100][..]).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}
