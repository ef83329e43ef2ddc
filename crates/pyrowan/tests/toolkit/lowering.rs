use std::collections::{BTreeMap, BTreeSet};

use expect_test::expect;
use pyrowan::{
    Grammar, Node, Parser,
    ast::{
        self, Arena, Expr, Hooks, Lowering, Stmt,
        reflect::{self, Value},
    },
    node, parse,
};

fn dump_node<'a>(node: impl Into<reflect::Node<'a>>) -> String {
    format!("{:?}", node.into())
}

#[test]
fn each_class_comes_from_its_concrete_node() {
    let python2 = "print `a`\nexec b\nraise a, b\ndef f((a, b)): a[. . .]\ntry: f((a)=1)\nexcept E, e: pass\n";
    let mut origins: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for text in [include_str!("every_node.py"), python2] {
        let parsed = parse(text);
        let ast = parsed.ast().unwrap();
        let mut pending = vec![Value::Node(ast.root().into())];
        while let Some(value) = pending.pop() {
            match value {
                Value::List(items) => pending.extend(items.iter()),
                Value::Node(node) => {
                    let origin = ast.origin(node);
                    assert!(origin.is_some() || dump_node(node) == "arguments()", "{node:?}");
                    let name = origin.map_or("-", Node::name);
                    origins.entry(node.class().name()).or_default().insert(name.into());
                    pending.extend(node.fields().map(|(_, value)| value));
                }
                _ => {}
            }
        }
    }
    let has_fields = |class: &&reflect::Class| !class.field_names().is_empty();
    let classes = reflect::Class::ALL.iter().filter(has_fields).map(|class| class.name());
    let missing_classes: Vec<_> = classes.filter(|class| !origins.contains_key(class)).collect();
    assert_eq!(missing_classes, ["Interactive", "Expression", "Invalid"]);
    let lines = origins
        .into_iter()
        .map(|(class, names)| format!("{class}: {}\n", Vec::from_iter(names).join(" ")));
    expect![[r#"
        AnnAssign: ann_assign
        Assert: assert_stmt
        Assign: assign
        AsyncFor: for_stmt
        AsyncFunctionDef: funcdef
        AsyncWith: with_stmt
        Attribute: attribute value_pattern
        AugAssign: aug_assign
        Await: await_expr
        BinOp: binary_op
        BoolOp: bool_op
        Break: break_stmt
        Call: call
        ClassDef: classdef
        Compare: comparison
        Constant: FSTRING_MIDDLE TSTRING_MIDDLE concatenation constant ellipsis field number spaced_ellipsis string
        Continue: continue_stmt
        Delete: del_stmt
        Dict: dict
        DictComp: dict_comp
        ExceptHandler: except_clause old_except_clause
        Exec: exec_stmt
        Expr: expr_stmt
        For: for_stmt
        FormattedValue: field
        FunctionDef: funcdef
        GeneratorExp: generator
        Global: global_stmt
        If: elif_clause if_stmt
        IfExp: conditional
        Import: import_name
        ImportFrom: import_from
        Interpolation: field
        JoinedStr: concatenation format_spec fstring
        Lambda: lambdef
        LegacyRaise: old_raise_stmt
        List: list
        ListComp: list_comp
        Match: match_stmt
        MatchAs: as_pattern capture_pattern
        MatchClass: class_pattern
        MatchMapping: mapping_pattern
        MatchOr: or_pattern
        MatchSequence: sequence_pattern
        MatchSingleton: literal_pattern
        MatchStar: star_pattern
        MatchValue: literal_pattern value_pattern
        Module: file_input
        Name: NAME name
        NamedExpr: named_expr
        Nonlocal: nonlocal_stmt
        ParamSpec: param_spec
        Pass: pass_stmt
        Print: print_stmt
        Raise: raise_stmt
        Repr: repr
        Return: return_stmt
        Set: set
        SetComp: set_comp
        Slice: slice
        Starred: starred
        Subscript: subscript
        TemplateStr: tstring
        Try: try_stmt
        TryStar: try_stmt
        Tuple: fplist testlist tuple
        TypeAlias: type_alias
        TypeVar: type_var
        TypeVarTuple: type_var_tuple
        UnaryOp: unary_op
        While: while_stmt
        With: with_stmt
        Yield: yield_expr
        YieldFrom: yield_from
        alias: * dotted_as_name import_as_name
        arg: double_star_param param star_param tuple_param
        arguments: - parameters
        comprehension: comp_for
        keyword: double_starred keyword_argument old_keyword_argument
        match_case: case_clause
        withitem: with_item
    "#]].assert_eq(&lines.collect::<String>());
}

#[test]
fn text_that_starts_between_tokens_comes_from_its_field() {
    let parser = Parser::new().rule("test").unwrap();
    let parsed = parser.parse("f'{ a = }'");
    let ast = parsed.ast().unwrap();
    let ast::Mod::Expression(&ast::Expression { body: Expr::JoinedStr(string) }) = ast.root()
    else {
        panic!("{ast:?}")
    };
    assert_eq!(ast.origin(string.values[0]).unwrap().name(), "field");
}

#[test]
fn eval_and_single_lower_as_in_cpython() {
    let lower = |rule, text| {
        let parsed = Parser::new().rule(rule).unwrap().parse(text);
        parsed.ast().map(|ast| dump_node(ast.root())).map_err(|errors| errors[0].to_string())
    };
    let constant_one = "Constant(value=1)";
    assert_eq!(lower("eval_input", "1\n\n").unwrap(), format!("Expression(body={constant_one})"));
    assert_eq!(lower("expr", "1").unwrap(), format!("Expression(body={constant_one})"));
    assert_eq!(
        lower("single_input", "1; pass\n").unwrap(),
        format!("Interactive(body=[Expr(value={constant_one}), Pass()])")
    );
    for (rule, text) in [("eval_input", "a = 1"), ("eval_input", "*a"), ("single_input", "a\nb\n")]
    {
        assert!(lower(rule, text).is_err(), "{text}");
    }
}

#[test]
fn one_node_lowers_in_a_broken_file() {
    let (parsed, arena) = (parse("def (:\nx = 0x10\n"), Arena::new());
    let number = parsed.root().find_all(node::NUMBER).next().unwrap();
    assert_eq!(dump_node(parsed.lowering(&arena).expr(number).unwrap()), "Constant(value=16)");
}

const DIALECT: &str = "@base python
compound_stmt |= 'until' test=test ':' body=suite -> until_stmt
atom |= '$' name=NAME -> variable
";

struct DesugaringHooks;

impl Hooks for DesugaringHooks {
    fn stmt<'a>(&self, lowering: &mut Lowering<'a>, node: Node<'a>) -> Option<Stmt<'a>> {
        let node = Some(node).filter(|node| node.name() == "until_stmt")?;
        let test = lowering.expr(node.field("test")?)?;
        let orelse = lowering.block(node.field("body")?);
        Some(lowering.alloc(ast::While { range: node.code_range(), test, body: &[], orelse }))
    }

    fn expr<'a>(&self, lowering: &mut Lowering<'a>, node: Node<'a>) -> Option<Expr<'a>> {
        let create_name =
            || ast::Name { range: node.range(), id: node.text(), ctx: ast::ExprContext::Load };
        (node.name() == "variable").then(|| lowering.alloc(create_name()))
    }
}

#[test]
fn hooks_lower_a_dialect_at_any_depth() {
    let parser = Parser::new().grammar(&Grammar::load(DIALECT).unwrap());
    let parsed = parser.parse("if a:\n    until [$b][0:$c]:\n        until f(k=$d): pass\n");
    assert!(parsed.check().is_ok());
    expect!["cannot lower node 'until_stmt': the Python AST has no such class; implement `Hooks::stmt` or `Hooks::expr` at byte 10"]
        .assert_eq(&parsed.ast().unwrap_err().to_string());
    expect!["Module(body=[If(test=Name(id='a'), body=[While(test=Subscript(value=List(elts=[Name(id='$b')]), slice=Slice(lower=Constant(value=0), upper=Name(id='$c'))), orelse=[While(test=Call(func=Name(id='f'), keywords=[keyword(arg='k', value=Name(id='$d'))]), orelse=[Pass()])])])])"].assert_eq(&dump_node(parsed.ast_with(&DesugaringHooks).unwrap().root()));

    let invalid = parser.parse("until a:\n    f() = 1\n");
    let expected = parse("while a:\n    f() = 1\n").errors().to_vec();
    assert_eq!(invalid.errors(), expected);
    assert_eq!(*invalid.ast_with(&DesugaringHooks).unwrap_err(), expected);
    assert!(parser.parse("print 'a'\nuntil a: print b\n").is_python2());
}
