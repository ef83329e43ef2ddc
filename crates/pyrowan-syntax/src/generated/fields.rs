// Generated from grammar/Grammar.txt by `cargo xtask codegen`. Do not edit.

//! The labelled children of each kind of node, read in one pass.

use pyrowan_parser as runtime;

use runtime::{
    ChildAutomaton, ChildPosition, ChildTest::*, Destructure, FieldCursor, Fields, Kind, KindSet,
    Node, RepeatedField, SelectedChildren,
};

use super::{node, tables::LABELS, token, view};

/// The labelled children of the `file_input` node.
#[derive(Clone)]
pub struct FileInputFields<'t> {
    /// The label `body`.
    pub body: RepeatedField<'t>,
}

impl<'t> Fields<'t> for FileInputFields<'t> {
    const KIND: Kind = node::FILE_INPUT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let body_field = cursor.select_remaining(IsNode, false);
        Self { body: body_field }
    }
}

impl<'t> Destructure<'t> for view::FileInput<Node<'t>> {
    type Fields = FileInputFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[0]
    }
}

/// The labelled children of the `single_input` node.
#[derive(Clone)]
pub struct SingleInputFields<'t> {
    /// The label `body`.
    pub body: RepeatedField<'t>,
}

impl<'t> Fields<'t> for SingleInputFields<'t> {
    const KIND: Kind = node::SINGLE_INPUT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let body_field = cursor.select_remaining(IsNode, true);
        Self { body: body_field }
    }
}

impl<'t> Destructure<'t> for view::SingleInput<Node<'t>> {
    type Fields = SingleInputFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[1]
    }
}

/// The labelled children of the `eval_input` node.
#[derive(Clone)]
pub struct EvalInputFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for EvalInputFields<'t> {
    const KIND: Kind = node::EVAL_INPUT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let value_field = cursor.take();
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::EvalInput<Node<'t>> {
    type Fields = EvalInputFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[2]
    }
}

/// The labelled children of the `suite` node.
#[derive(Clone)]
pub struct SuiteFields<'t> {
    /// The label `body`.
    pub body: RepeatedField<'t>,
}

impl<'t> Fields<'t> for SuiteFields<'t> {
    const KIND: Kind = node::SUITE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.take_if(OneOf(&[token::NEWLINE]));
        cursor.take_if(OneOf(&[token::INDENT]));
        let body_field = cursor.select_remaining(IsNode, false);
        Self { body: body_field }
    }
}

impl<'t> Destructure<'t> for view::Suite<Node<'t>> {
    type Fields = SuiteFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[3]
    }
}

/// The labelled children of the `expr_stmt` node.
#[derive(Clone)]
pub struct ExprStmtFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for ExprStmtFields<'t> {
    const KIND: Kind = node::EXPR_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let value_field = cursor.take();
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::ExprStmt<Node<'t>> {
    type Fields = ExprStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[4]
    }
}

/// The labelled children of the `assign` node.
#[derive(Clone)]
pub struct AssignFields<'t> {
    /// The label `targets`.
    pub targets: RepeatedField<'t>,
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for AssignFields<'t> {
    const KIND: Kind = node::ASSIGN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let run = cursor.take_while(NotLast);
        let targets_field = run.select_remaining(IsNode, true);
        let value_field = cursor.take();
        Self { targets: targets_field, value: value_field }
    }
}

impl<'t> Destructure<'t> for view::Assign<Node<'t>> {
    type Fields = AssignFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[5]
    }
}

/// The labelled children of the `aug_assign` node.
#[derive(Clone)]
pub struct AugAssignFields<'t> {
    /// The label `target`.
    pub target: Node<'t>,
    /// The label `operator`.
    pub operator: Node<'t>,
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for AugAssignFields<'t> {
    const KIND: Kind = node::AUG_ASSIGN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let target_field = cursor.take();
        let operator_field = cursor.take();
        let value_field = cursor.take();
        Self { target: target_field, operator: operator_field, value: value_field }
    }
}

impl<'t> Destructure<'t> for view::AugAssign<Node<'t>> {
    type Fields = AugAssignFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[6]
    }
}

/// The labelled children of the `ann_assign` node.
#[derive(Clone)]
pub struct AnnAssignFields<'t> {
    /// The label `target`.
    pub target: Node<'t>,
    /// The label `annotation`.
    pub annotation: Node<'t>,
    /// The label `value`.
    pub value: Option<Node<'t>>,
}

impl<'t> Fields<'t> for AnnAssignFields<'t> {
    const KIND: Kind = node::ANN_ASSIGN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let target_field = cursor.take();
        cursor.skip_token();
        let annotation_field = cursor.take();
        cursor.take_if(Any);
        let value_field = cursor.take_if(Any);
        Self { target: target_field, annotation: annotation_field, value: value_field }
    }
}

impl<'t> Destructure<'t> for view::AnnAssign<Node<'t>> {
    type Fields = AnnAssignFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[7]
    }
}

/// The labelled children of the `del_stmt` node.
#[derive(Clone)]
pub struct DelStmtFields<'t> {
    /// The label `targets`.
    pub targets: RepeatedField<'t>,
}

impl<'t> Fields<'t> for DelStmtFields<'t> {
    const KIND: Kind = node::DEL_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let targets_field = cursor.select_remaining(IsNode, true);
        Self { targets: targets_field }
    }
}

impl<'t> Destructure<'t> for view::DelStmt<Node<'t>> {
    type Fields = DelStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[8]
    }
}

/// The labelled children of the `return_stmt` node.
#[derive(Clone)]
pub struct ReturnStmtFields<'t> {
    /// The label `value`.
    pub value: Option<Node<'t>>,
}

impl<'t> Fields<'t> for ReturnStmtFields<'t> {
    const KIND: Kind = node::RETURN_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let value_field = cursor.take_if(Any);
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::ReturnStmt<Node<'t>> {
    type Fields = ReturnStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[12]
    }
}

/// The labelled children of the `raise_stmt` node.
#[derive(Clone)]
pub struct RaiseStmtFields<'t> {
    /// The label `exception`.
    pub exception: Option<Node<'t>>,
    /// The label `cause`.
    pub cause: Option<Node<'t>>,
}

impl<'t> Fields<'t> for RaiseStmtFields<'t> {
    const KIND: Kind = node::RAISE_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let exception_field = cursor.take_if(Any);
        cursor.take_if(Any);
        let cause_field = cursor.take_if(Any);
        Self { exception: exception_field, cause: cause_field }
    }
}

impl<'t> Destructure<'t> for view::RaiseStmt<Node<'t>> {
    type Fields = RaiseStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[13]
    }
}

/// The labelled children of the `old_raise_stmt` node.
#[derive(Clone)]
pub struct OldRaiseStmtFields<'t> {
    /// The label `exception`.
    pub exception: Node<'t>,
    /// The label `value`.
    pub value: Node<'t>,
    /// The label `traceback`.
    pub traceback: Option<Node<'t>>,
}

impl<'t> Fields<'t> for OldRaiseStmtFields<'t> {
    const KIND: Kind = node::OLD_RAISE_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let exception_field = cursor.take();
        cursor.skip_token();
        let value_field = cursor.take();
        cursor.take_if(Any);
        let traceback_field = cursor.take_if(Any);
        Self { exception: exception_field, value: value_field, traceback: traceback_field }
    }
}

impl<'t> Destructure<'t> for view::OldRaiseStmt<Node<'t>> {
    type Fields = OldRaiseStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[14]
    }
}

/// The labelled children of the `assert_stmt` node.
#[derive(Clone)]
pub struct AssertStmtFields<'t> {
    /// The label `test`.
    pub test: Node<'t>,
    /// The label `message`.
    pub message: Option<Node<'t>>,
}

impl<'t> Fields<'t> for AssertStmtFields<'t> {
    const KIND: Kind = node::ASSERT_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let test_field = cursor.take();
        cursor.take_if(Any);
        let message_field = cursor.take_if(Any);
        Self { test: test_field, message: message_field }
    }
}

impl<'t> Destructure<'t> for view::AssertStmt<Node<'t>> {
    type Fields = AssertStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[15]
    }
}

/// The labelled children of the `global_stmt` node.
#[derive(Clone)]
pub struct GlobalStmtFields<'t> {
    /// The label `names`.
    pub names: RepeatedField<'t>,
}

impl<'t> Fields<'t> for GlobalStmtFields<'t> {
    const KIND: Kind = node::GLOBAL_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let names_field = cursor.select_remaining(OneOf(&[token::NAME]), true);
        Self { names: names_field }
    }
}

impl<'t> Destructure<'t> for view::GlobalStmt<Node<'t>> {
    type Fields = GlobalStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[16]
    }
}

/// The labelled children of the `nonlocal_stmt` node.
#[derive(Clone)]
pub struct NonlocalStmtFields<'t> {
    /// The label `names`.
    pub names: RepeatedField<'t>,
}

impl<'t> Fields<'t> for NonlocalStmtFields<'t> {
    const KIND: Kind = node::NONLOCAL_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let names_field = cursor.select_remaining(OneOf(&[token::NAME]), true);
        Self { names: names_field }
    }
}

impl<'t> Destructure<'t> for view::NonlocalStmt<Node<'t>> {
    type Fields = NonlocalStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[17]
    }
}

/// The labelled children of the `type_alias` node.
#[derive(Clone)]
pub struct TypeAliasFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `type_params`.
    pub type_params: Option<Node<'t>>,
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for TypeAliasFields<'t> {
    const KIND: Kind = node::TYPE_ALIAS;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let name_field = cursor.take();
        let type_params_field = cursor.take_if(IsNode);
        cursor.skip_token();
        let value_field = cursor.take();
        Self { name: name_field, type_params: type_params_field, value: value_field }
    }
}

impl<'t> Destructure<'t> for view::TypeAlias<Node<'t>> {
    type Fields = TypeAliasFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[18]
    }
}

/// The labelled children of the `import_name` node.
#[derive(Clone)]
pub struct ImportNameFields<'t> {
    /// The label `lazy`.
    pub lazy: Option<Node<'t>>,
    /// The label `names`.
    pub names: RepeatedField<'t>,
}

impl<'t> Fields<'t> for ImportNameFields<'t> {
    const KIND: Kind = node::IMPORT_NAME;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let lazy_field = cursor.take_if(OneOf(&[token::LAZY_KW]));
        cursor.skip_token();
        let names_field = cursor.select_remaining(IsNode, true);
        Self { lazy: lazy_field, names: names_field }
    }
}

impl<'t> Destructure<'t> for view::ImportName<Node<'t>> {
    type Fields = ImportNameFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[19]
    }
}

/// The labelled children of the `import_from` node.
#[derive(Clone)]
pub struct ImportFromFields<'t> {
    /// The label `lazy`.
    pub lazy: Option<Node<'t>>,
    /// The label `module`.
    pub module: Option<Node<'t>>,
    /// The label `dots`.
    pub dots: RepeatedField<'t>,
    /// The label `star`.
    pub star: Option<Node<'t>>,
    /// The label `names`.
    pub names: RepeatedField<'t>,
}

impl<'t> Fields<'t> for ImportFromFields<'t> {
    const KIND: Kind = node::IMPORT_FROM;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let lazy_field = cursor.take_if(OneOf(&[token::LAZY_KW]));
        cursor.skip_token();
        let run = cursor.take_while(NoneOf(&[token::STAR, node::IMPORT_AS_NAME, node::DOTTED_NAME]));
        let dots_field = run.select_remaining(OneOf(&[token::DOT, token::DOT_DOT_DOT]), false);
        let module_field = cursor.take_if(OneOf(&[node::DOTTED_NAME]));
        cursor.take_if(OneOf(&[token::IMPORT_KW]));
        let star_field = cursor.take_if(OneOf(&[token::STAR]));
        cursor.take_if(OneOf(&[token::LEFT_PAREN]));
        let names_field = cursor.select_remaining(IsNode, true);
        Self { lazy: lazy_field, module: module_field, dots: dots_field, star: star_field, names: names_field }
    }
}

impl<'t> Destructure<'t> for view::ImportFrom<Node<'t>> {
    type Fields = ImportFromFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[20]
    }
}

/// The labelled children of the `import_as_name` node.
#[derive(Clone)]
pub struct ImportAsNameFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `alias`.
    pub alias: Option<Node<'t>>,
}

impl<'t> Fields<'t> for ImportAsNameFields<'t> {
    const KIND: Kind = node::IMPORT_AS_NAME;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let name_field = cursor.take();
        cursor.take_if(Any);
        let alias_field = cursor.take_if(Any);
        Self { name: name_field, alias: alias_field }
    }
}

impl<'t> Destructure<'t> for view::ImportAsName<Node<'t>> {
    type Fields = ImportAsNameFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[21]
    }
}

/// The labelled children of the `dotted_as_name` node.
#[derive(Clone)]
pub struct DottedAsNameFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `alias`.
    pub alias: Option<Node<'t>>,
}

impl<'t> Fields<'t> for DottedAsNameFields<'t> {
    const KIND: Kind = node::DOTTED_AS_NAME;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let name_field = cursor.take();
        cursor.take_if(Any);
        let alias_field = cursor.take_if(Any);
        Self { name: name_field, alias: alias_field }
    }
}

impl<'t> Destructure<'t> for view::DottedAsName<Node<'t>> {
    type Fields = DottedAsNameFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[22]
    }
}

/// The labelled children of the `dotted_name` node.
#[derive(Clone)]
pub struct DottedNameFields<'t> {
    /// The label `names`.
    pub names: RepeatedField<'t>,
}

impl<'t> Fields<'t> for DottedNameFields<'t> {
    const KIND: Kind = node::DOTTED_NAME;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let names_field = cursor.select_remaining(OneOf(&[token::NAME]), true);
        Self { names: names_field }
    }
}

impl<'t> Destructure<'t> for view::DottedName<Node<'t>> {
    type Fields = DottedNameFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[23]
    }
}

/// The labelled children of the `print_stmt` node.
#[derive(Clone)]
pub struct PrintStmtFields<'t> {
    /// The label `values`.
    pub values: RepeatedField<'t>,
    /// The label `target`.
    pub target: Option<Node<'t>>,
}

impl<'t> Fields<'t> for PrintStmtFields<'t> {
    const KIND: Kind = node::PRINT_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let target_field = cursor.take_if(OneOf(&[node::PRINT_TARGET]));
        cursor.take_if(OneOf(&[token::COMMA]));
        let values_field = cursor.select_remaining(IsNode, true);
        Self { values: values_field, target: target_field }
    }
}

impl<'t> Destructure<'t> for view::PrintStmt<Node<'t>> {
    type Fields = PrintStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[24]
    }
}

/// The labelled children of the `print_target` node.
#[derive(Clone)]
pub struct PrintTargetFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for PrintTargetFields<'t> {
    const KIND: Kind = node::PRINT_TARGET;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let value_field = cursor.take();
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::PrintTarget<Node<'t>> {
    type Fields = PrintTargetFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[25]
    }
}

/// The labelled children of the `exec_stmt` node.
#[derive(Clone)]
pub struct ExecStmtFields<'t> {
    /// The label `code`.
    pub code: Node<'t>,
    /// The label `globals`.
    pub globals: Option<Node<'t>>,
    /// The label `locals`.
    pub locals: Option<Node<'t>>,
}

impl<'t> Fields<'t> for ExecStmtFields<'t> {
    const KIND: Kind = node::EXEC_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let code_field = cursor.take();
        cursor.take_if(Any);
        let globals_field = cursor.take_if(Any);
        cursor.take_if(Any);
        let locals_field = cursor.take_if(Any);
        Self { code: code_field, globals: globals_field, locals: locals_field }
    }
}

impl<'t> Destructure<'t> for view::ExecStmt<Node<'t>> {
    type Fields = ExecStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[26]
    }
}

/// The labelled children of the `if_stmt` node.
#[derive(Clone)]
pub struct IfStmtFields<'t> {
    /// The label `test`.
    pub test: Node<'t>,
    /// The label `body`.
    pub body: Node<'t>,
    /// The label `elifs`.
    pub elifs: RepeatedField<'t>,
    /// The label `orelse`.
    pub orelse: Option<Node<'t>>,
}

impl<'t> Fields<'t> for IfStmtFields<'t> {
    const KIND: Kind = node::IF_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let test_field = cursor.take();
        cursor.skip_token();
        let body_field = cursor.take();
        let run = cursor.take_while(OneOf(&[node::ELIF_CLAUSE]));
        let elifs_field = run.select_remaining(Any, false);
        let orelse_field = cursor.take_if(Any);
        Self { test: test_field, body: body_field, elifs: elifs_field, orelse: orelse_field }
    }
}

impl<'t> Destructure<'t> for view::IfStmt<Node<'t>> {
    type Fields = IfStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[27]
    }
}

/// The labelled children of the `elif_clause` node.
#[derive(Clone)]
pub struct ElifClauseFields<'t> {
    /// The label `test`.
    pub test: Node<'t>,
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for ElifClauseFields<'t> {
    const KIND: Kind = node::ELIF_CLAUSE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let test_field = cursor.take();
        cursor.skip_token();
        let body_field = cursor.take();
        Self { test: test_field, body: body_field }
    }
}

impl<'t> Destructure<'t> for view::ElifClause<Node<'t>> {
    type Fields = ElifClauseFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[28]
    }
}

/// The labelled children of the `else_clause` node.
#[derive(Clone)]
pub struct ElseClauseFields<'t> {
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for ElseClauseFields<'t> {
    const KIND: Kind = node::ELSE_CLAUSE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        cursor.skip_token();
        let body_field = cursor.take();
        Self { body: body_field }
    }
}

impl<'t> Destructure<'t> for view::ElseClause<Node<'t>> {
    type Fields = ElseClauseFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[29]
    }
}

/// The labelled children of the `while_stmt` node.
#[derive(Clone)]
pub struct WhileStmtFields<'t> {
    /// The label `test`.
    pub test: Node<'t>,
    /// The label `body`.
    pub body: Node<'t>,
    /// The label `orelse`.
    pub orelse: Option<Node<'t>>,
}

impl<'t> Fields<'t> for WhileStmtFields<'t> {
    const KIND: Kind = node::WHILE_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let test_field = cursor.take();
        cursor.skip_token();
        let body_field = cursor.take();
        let orelse_field = cursor.take_if(Any);
        Self { test: test_field, body: body_field, orelse: orelse_field }
    }
}

impl<'t> Destructure<'t> for view::WhileStmt<Node<'t>> {
    type Fields = WhileStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[30]
    }
}

/// The labelled children of the `for_stmt` node.
#[derive(Clone)]
pub struct ForStmtFields<'t> {
    /// The label `async_keyword`.
    pub async_keyword: Option<Node<'t>>,
    /// The label `target`.
    pub target: Node<'t>,
    /// The label `iter`.
    pub iter: Node<'t>,
    /// The label `body`.
    pub body: Node<'t>,
    /// The label `orelse`.
    pub orelse: Option<Node<'t>>,
}

impl<'t> Fields<'t> for ForStmtFields<'t> {
    const KIND: Kind = node::FOR_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let async_keyword_field = cursor.take_if(OneOf(&[token::ASYNC_KW]));
        cursor.skip_token();
        let target_field = cursor.take();
        cursor.skip_token();
        let iter_field = cursor.take();
        cursor.skip_token();
        let body_field = cursor.take();
        let orelse_field = cursor.take_if(Any);
        Self { async_keyword: async_keyword_field, target: target_field, iter: iter_field, body: body_field, orelse: orelse_field }
    }
}

impl<'t> Destructure<'t> for view::ForStmt<Node<'t>> {
    type Fields = ForStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[31]
    }
}

/// The labelled children of the `try_stmt` node.
#[derive(Clone)]
pub struct TryStmtFields<'t> {
    /// The label `body`.
    pub body: Node<'t>,
    /// The label `handlers`.
    pub handlers: RepeatedField<'t>,
    /// The label `orelse`.
    pub orelse: Option<Node<'t>>,
    /// The label `finally`.
    pub finally: Option<Node<'t>>,
}

impl<'t> Fields<'t> for TryStmtFields<'t> {
    const KIND: Kind = node::TRY_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        cursor.skip_token();
        let body_field = cursor.take();
        let run = cursor.take_while(OneOf(&[node::EXCEPT_CLAUSE, node::OLD_EXCEPT_CLAUSE]));
        let handlers_field = run.select_remaining(Any, false);
        let orelse_field = cursor.take_if(OneOf(&[node::ELSE_CLAUSE]));
        let finally_field = cursor.take_if(Any);
        Self { body: body_field, handlers: handlers_field, orelse: orelse_field, finally: finally_field }
    }
}

impl<'t> Destructure<'t> for view::TryStmt<Node<'t>> {
    type Fields = TryStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[32]
    }
}

/// The labelled children of the `finally_clause` node.
#[derive(Clone)]
pub struct FinallyClauseFields<'t> {
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for FinallyClauseFields<'t> {
    const KIND: Kind = node::FINALLY_CLAUSE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        cursor.skip_token();
        let body_field = cursor.take();
        Self { body: body_field }
    }
}

impl<'t> Destructure<'t> for view::FinallyClause<Node<'t>> {
    type Fields = FinallyClauseFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[33]
    }
}

/// The labelled children of the `except_clause` node.
#[derive(Clone)]
pub struct ExceptClauseFields<'t> {
    /// The label `star`.
    pub star: Option<Node<'t>>,
    /// The label `types`.
    pub types: RepeatedField<'t>,
    /// The label `as`.
    pub r#as: Option<Node<'t>>,
    /// The label `target`.
    pub target: Option<Node<'t>>,
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for ExceptClauseFields<'t> {
    const KIND: Kind = node::EXCEPT_CLAUSE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let star_field = cursor.take_if(OneOf(&[token::STAR]));
        let run = cursor.take_while(NoneOf(&[token::AS_KW, node::SUITE]));
        let types_field = run.select_remaining(IsNode, true);
        let as_field = cursor.take_if(OneOf(&[token::AS_KW]));
        let target_field = cursor.take_if(NoneOf(&[node::SUITE]));
        cursor.take_if(OneOf(&[token::COLON]));
        let body_field = cursor.take();
        Self { star: star_field, types: types_field, r#as: as_field, target: target_field, body: body_field }
    }
}

impl<'t> Destructure<'t> for view::ExceptClause<Node<'t>> {
    type Fields = ExceptClauseFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[34]
    }
}

/// The labelled children of the `old_except_clause` node.
#[derive(Clone)]
pub struct OldExceptClauseFields<'t> {
    /// The label `type`.
    pub r#type: Node<'t>,
    /// The label `target`.
    pub target: Node<'t>,
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for OldExceptClauseFields<'t> {
    const KIND: Kind = node::OLD_EXCEPT_CLAUSE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let type_field = cursor.take();
        cursor.skip_token();
        let target_field = cursor.take();
        cursor.skip_token();
        let body_field = cursor.take();
        Self { r#type: type_field, target: target_field, body: body_field }
    }
}

impl<'t> Destructure<'t> for view::OldExceptClause<Node<'t>> {
    type Fields = OldExceptClauseFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[35]
    }
}

/// The labelled children of the `with_stmt` node.
#[derive(Clone)]
pub struct WithStmtFields<'t> {
    /// The label `async_keyword`.
    pub async_keyword: Option<Node<'t>>,
    /// The label `items`.
    pub items: RepeatedField<'t>,
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for WithStmtFields<'t> {
    const KIND: Kind = node::WITH_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let async_keyword_field = cursor.take_if(OneOf(&[token::ASYNC_KW]));
        cursor.skip_token();
        cursor.take_if(OneOf(&[token::LEFT_PAREN]));
        let run = cursor.take_while(NotLast);
        let items_field = run.select_remaining(IsNode, true);
        let body_field = cursor.take();
        Self { async_keyword: async_keyword_field, items: items_field, body: body_field }
    }
}

impl<'t> Destructure<'t> for view::WithStmt<Node<'t>> {
    type Fields = WithStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[36]
    }
}

/// The labelled children of the `with_item` node.
#[derive(Clone)]
pub struct WithItemFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
    /// The label `target`.
    pub target: Option<Node<'t>>,
}

impl<'t> Fields<'t> for WithItemFields<'t> {
    const KIND: Kind = node::WITH_ITEM;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let value_field = cursor.take();
        cursor.take_if(Any);
        let target_field = cursor.take_if(Any);
        Self { value: value_field, target: target_field }
    }
}

impl<'t> Destructure<'t> for view::WithItem<Node<'t>> {
    type Fields = WithItemFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[37]
    }
}

/// The labelled children of the `decorated` node.
#[derive(Clone)]
pub struct DecoratedFields<'t> {
    /// The label `decorators`.
    pub decorators: RepeatedField<'t>,
    /// The label `definition`.
    pub definition: Node<'t>,
}

impl<'t> Fields<'t> for DecoratedFields<'t> {
    const KIND: Kind = node::DECORATED;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let run = cursor.take_while(NotLast);
        let decorators_field = run.select_remaining(Any, false);
        let definition_field = cursor.take();
        Self { decorators: decorators_field, definition: definition_field }
    }
}

impl<'t> Destructure<'t> for view::Decorated<Node<'t>> {
    type Fields = DecoratedFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[38]
    }
}

/// The labelled children of the `decorator` node.
#[derive(Clone)]
pub struct DecoratorFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for DecoratorFields<'t> {
    const KIND: Kind = node::DECORATOR;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let value_field = cursor.take();
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::Decorator<Node<'t>> {
    type Fields = DecoratorFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[39]
    }
}

/// The labelled children of the `funcdef` node.
#[derive(Clone)]
pub struct FuncdefFields<'t> {
    /// The label `async_keyword`.
    pub async_keyword: Option<Node<'t>>,
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `type_params`.
    pub type_params: Option<Node<'t>>,
    /// The label `parameters`.
    pub parameters: Node<'t>,
    /// The label `returns`.
    pub returns: Option<Node<'t>>,
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for FuncdefFields<'t> {
    const KIND: Kind = node::FUNCDEF;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let async_keyword_field = cursor.take_if(OneOf(&[token::ASYNC_KW]));
        cursor.skip_token();
        let name_field = cursor.take();
        let type_params_field = cursor.take_if(OneOf(&[node::TYPE_PARAMS]));
        let parameters_field = cursor.take();
        cursor.take_if(OneOf(&[token::MINUS_GREATER]));
        let returns_field = cursor.take_if(IsNode);
        cursor.skip_token();
        let body_field = cursor.take();
        Self { async_keyword: async_keyword_field, name: name_field, type_params: type_params_field, parameters: parameters_field, returns: returns_field, body: body_field }
    }
}

impl<'t> Destructure<'t> for view::Funcdef<Node<'t>> {
    type Fields = FuncdefFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[40]
    }
}

/// The labelled children of the `classdef` node.
#[derive(Clone)]
pub struct ClassdefFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `type_params`.
    pub type_params: Option<Node<'t>>,
    /// The label `arguments`.
    pub arguments: RepeatedField<'t>,
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for ClassdefFields<'t> {
    const KIND: Kind = node::CLASSDEF;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let name_field = cursor.take();
        let type_params_field = cursor.take_if(IsNode);
        cursor.take_if(OneOf(&[token::LEFT_PAREN]));
        let run = cursor.take_while(NotLast);
        let arguments_field = run.select_remaining(IsNode, true);
        let body_field = cursor.take();
        Self { name: name_field, type_params: type_params_field, arguments: arguments_field, body: body_field }
    }
}

impl<'t> Destructure<'t> for view::Classdef<Node<'t>> {
    type Fields = ClassdefFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[41]
    }
}

/// The labelled children of the `parameters` node.
#[derive(Clone)]
pub struct ParametersFields<'t> {
    /// The label `params`.
    pub params: RepeatedField<'t>,
}

impl<'t> Fields<'t> for ParametersFields<'t> {
    const KIND: Kind = node::PARAMETERS;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.take_if(OneOf(&[token::LEFT_PAREN]));
        let params_field = cursor.select_remaining(IsNode, true);
        Self { params: params_field }
    }
}

impl<'t> Destructure<'t> for view::Parameters<Node<'t>> {
    type Fields = ParametersFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[42]
    }
}

/// The labelled children of the `param` node.
#[derive(Clone)]
pub struct ParamFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `colon`.
    pub colon: Option<Node<'t>>,
    /// The label `annotation`.
    pub annotation: Option<Node<'t>>,
    /// The label `equals`.
    pub equals: Option<Node<'t>>,
    /// The label `default`.
    pub default: Option<Node<'t>>,
}

impl<'t> Fields<'t> for ParamFields<'t> {
    const KIND: Kind = node::PARAM;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let name_field = cursor.take();
        let colon_field = cursor.take_if(OneOf(&[token::COLON]));
        let annotation_field = cursor.take_if(IsNode);
        let equals_field = cursor.take_if(Any);
        let default_field = cursor.take_if(Any);
        Self { name: name_field, colon: colon_field, annotation: annotation_field, equals: equals_field, default: default_field }
    }
}

impl<'t> Destructure<'t> for view::Param<Node<'t>> {
    type Fields = ParamFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[43]
    }
}

/// The labelled children of the `star_param` node.
#[derive(Clone)]
pub struct StarParamFields<'t> {
    /// The label `name`.
    pub name: Option<Node<'t>>,
    /// The label `annotation`.
    pub annotation: Option<Node<'t>>,
}

impl<'t> Fields<'t> for StarParamFields<'t> {
    const KIND: Kind = node::STAR_PARAM;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let name_field = cursor.take_if(Any);
        cursor.take_if(Any);
        let annotation_field = cursor.take_if(Any);
        Self { name: name_field, annotation: annotation_field }
    }
}

impl<'t> Destructure<'t> for view::StarParam<Node<'t>> {
    type Fields = StarParamFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[44]
    }
}

/// The labelled children of the `double_star_param` node.
#[derive(Clone)]
pub struct DoubleStarParamFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `annotation`.
    pub annotation: Option<Node<'t>>,
}

impl<'t> Fields<'t> for DoubleStarParamFields<'t> {
    const KIND: Kind = node::DOUBLE_STAR_PARAM;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let name_field = cursor.take();
        cursor.take_if(Any);
        let annotation_field = cursor.take_if(Any);
        Self { name: name_field, annotation: annotation_field }
    }
}

impl<'t> Destructure<'t> for view::DoubleStarParam<Node<'t>> {
    type Fields = DoubleStarParamFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[45]
    }
}

/// The labelled children of the `tuple_param` node.
#[derive(Clone)]
pub struct TupleParamFields<'t> {
    /// The label `target`.
    pub target: Node<'t>,
    /// The label `default`.
    pub default: Option<Node<'t>>,
}

impl<'t> Fields<'t> for TupleParamFields<'t> {
    const KIND: Kind = node::TUPLE_PARAM;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let target_field = cursor.take();
        cursor.take_if(Any);
        let default_field = cursor.take_if(Any);
        Self { target: target_field, default: default_field }
    }
}

impl<'t> Destructure<'t> for view::TupleParam<Node<'t>> {
    type Fields = TupleParamFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[47]
    }
}

/// The labelled children of the `fplist` node.
#[derive(Clone)]
pub struct FplistFields<'t> {
    /// The label `items`.
    pub items: RepeatedField<'t>,
}

impl<'t> Fields<'t> for FplistFields<'t> {
    const KIND: Kind = node::FPLIST;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let items_field = cursor.select_remaining(IsNode, true);
        Self { items: items_field }
    }
}

impl<'t> Destructure<'t> for view::Fplist<Node<'t>> {
    type Fields = FplistFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[48]
    }
}

/// The labelled children of the `type_params` node.
#[derive(Clone)]
pub struct TypeParamsFields<'t> {
    /// The label `params`.
    pub params: RepeatedField<'t>,
}

impl<'t> Fields<'t> for TypeParamsFields<'t> {
    const KIND: Kind = node::TYPE_PARAMS;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let params_field = cursor.select_remaining(IsNode, true);
        Self { params: params_field }
    }
}

impl<'t> Destructure<'t> for view::TypeParams<Node<'t>> {
    type Fields = TypeParamsFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[49]
    }
}

/// The labelled children of the `type_var` node.
#[derive(Clone)]
pub struct TypeVarFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `colon`.
    pub colon: Option<Node<'t>>,
    /// The label `bound`.
    pub bound: Option<Node<'t>>,
    /// The label `equals`.
    pub equals: Option<Node<'t>>,
    /// The label `default`.
    pub default: Option<Node<'t>>,
}

impl<'t> Fields<'t> for TypeVarFields<'t> {
    const KIND: Kind = node::TYPE_VAR;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let name_field = cursor.take();
        let colon_field = cursor.take_if(OneOf(&[token::COLON]));
        let bound_field = cursor.take_if(IsNode);
        let equals_field = cursor.take_if(Any);
        let default_field = cursor.take_if(Any);
        Self { name: name_field, colon: colon_field, bound: bound_field, equals: equals_field, default: default_field }
    }
}

impl<'t> Destructure<'t> for view::TypeVar<Node<'t>> {
    type Fields = TypeVarFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[50]
    }
}

/// The labelled children of the `type_var_tuple` node.
#[derive(Clone)]
pub struct TypeVarTupleFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `default`.
    pub default: Option<Node<'t>>,
}

impl<'t> Fields<'t> for TypeVarTupleFields<'t> {
    const KIND: Kind = node::TYPE_VAR_TUPLE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let name_field = cursor.take();
        cursor.take_if(Any);
        let default_field = cursor.take_if(Any);
        Self { name: name_field, default: default_field }
    }
}

impl<'t> Destructure<'t> for view::TypeVarTuple<Node<'t>> {
    type Fields = TypeVarTupleFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[51]
    }
}

/// The labelled children of the `param_spec` node.
#[derive(Clone)]
pub struct ParamSpecFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `default`.
    pub default: Option<Node<'t>>,
}

impl<'t> Fields<'t> for ParamSpecFields<'t> {
    const KIND: Kind = node::PARAM_SPEC;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let name_field = cursor.take();
        cursor.take_if(Any);
        let default_field = cursor.take_if(Any);
        Self { name: name_field, default: default_field }
    }
}

impl<'t> Destructure<'t> for view::ParamSpec<Node<'t>> {
    type Fields = ParamSpecFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[52]
    }
}

/// The labelled children of the `match_stmt` node.
#[derive(Clone)]
pub struct MatchStmtFields<'t> {
    /// The label `subject`.
    pub subject: Node<'t>,
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for MatchStmtFields<'t> {
    const KIND: Kind = node::MATCH_STMT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let subject_field = cursor.take();
        cursor.skip_token();
        let body_field = cursor.take();
        Self { subject: subject_field, body: body_field }
    }
}

impl<'t> Destructure<'t> for view::MatchStmt<Node<'t>> {
    type Fields = MatchStmtFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[53]
    }
}

/// The labelled children of the `testlist` node.
#[derive(Clone)]
pub struct TestlistFields<'t> {
    /// The label `items`.
    pub items: RepeatedField<'t>,
}

impl<'t> Fields<'t> for TestlistFields<'t> {
    const KIND: Kind = node::TESTLIST;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let items_field = cursor.select_remaining(IsNode, true);
        Self { items: items_field }
    }
}

impl<'t> Destructure<'t> for view::Testlist<Node<'t>> {
    type Fields = TestlistFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[54]
    }
}

/// The labelled children of the `cases` node.
#[derive(Clone)]
pub struct CasesFields<'t> {
    /// The label `clauses`.
    pub clauses: RepeatedField<'t>,
}

impl<'t> Fields<'t> for CasesFields<'t> {
    const KIND: Kind = node::CASES;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        cursor.skip_token();
        let clauses_field = cursor.select_remaining(IsNode, false);
        Self { clauses: clauses_field }
    }
}

impl<'t> Destructure<'t> for view::Cases<Node<'t>> {
    type Fields = CasesFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[55]
    }
}

/// The labelled children of the `case_clause` node.
#[derive(Clone)]
pub struct CaseClauseFields<'t> {
    /// The label `pattern`.
    pub pattern: Node<'t>,
    /// The label `guard`.
    pub guard: Option<Node<'t>>,
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for CaseClauseFields<'t> {
    const KIND: Kind = node::CASE_CLAUSE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let pattern_field = cursor.take();
        cursor.take_if(OneOf(&[token::IF_KW]));
        let guard_field = cursor.take_if(IsNode);
        cursor.skip_token();
        let body_field = cursor.take();
        Self { pattern: pattern_field, guard: guard_field, body: body_field }
    }
}

impl<'t> Destructure<'t> for view::CaseClause<Node<'t>> {
    type Fields = CaseClauseFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[56]
    }
}

/// The labelled children of the `sequence_pattern` node.
#[derive(Clone)]
pub struct SequencePatternFields<'t> {
    /// The label `patterns`.
    pub patterns: RepeatedField<'t>,
}

impl<'t> Fields<'t> for SequencePatternFields<'t> {
    const KIND: Kind = node::SEQUENCE_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.take_if(OneOf(&[token::LEFT_PAREN, token::LEFT_BRACKET]));
        let patterns_field = cursor.select_remaining(IsNode, true);
        Self { patterns: patterns_field }
    }
}

impl<'t> Destructure<'t> for view::SequencePattern<Node<'t>> {
    type Fields = SequencePatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[57]
    }
}

/// The labelled children of the `star_pattern` node.
#[derive(Clone)]
pub struct StarPatternFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
}

impl<'t> Fields<'t> for StarPatternFields<'t> {
    const KIND: Kind = node::STAR_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let name_field = cursor.take();
        Self { name: name_field }
    }
}

impl<'t> Destructure<'t> for view::StarPattern<Node<'t>> {
    type Fields = StarPatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[58]
    }
}

/// The labelled children of the `as_pattern` node.
#[derive(Clone)]
pub struct AsPatternFields<'t> {
    /// The label `pattern`.
    pub pattern: Node<'t>,
    /// The label `name`.
    pub name: Node<'t>,
}

impl<'t> Fields<'t> for AsPatternFields<'t> {
    const KIND: Kind = node::AS_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let pattern_field = cursor.take();
        cursor.skip_token();
        let name_field = cursor.take();
        Self { pattern: pattern_field, name: name_field }
    }
}

impl<'t> Destructure<'t> for view::AsPattern<Node<'t>> {
    type Fields = AsPatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[59]
    }
}

/// The labelled children of the `or_pattern` node.
#[derive(Clone)]
pub struct OrPatternFields<'t> {
    /// The label `patterns`.
    pub patterns: RepeatedField<'t>,
}

impl<'t> Fields<'t> for OrPatternFields<'t> {
    const KIND: Kind = node::OR_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let patterns_field = cursor.select_remaining(IsNode, true);
        Self { patterns: patterns_field }
    }
}

impl<'t> Destructure<'t> for view::OrPattern<Node<'t>> {
    type Fields = OrPatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[60]
    }
}

/// The labelled children of the `literal_pattern` node.
#[derive(Clone)]
pub struct LiteralPatternFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for LiteralPatternFields<'t> {
    const KIND: Kind = node::LITERAL_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let value_field = cursor.take();
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::LiteralPattern<Node<'t>> {
    type Fields = LiteralPatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[61]
    }
}

/// The labelled children of the `capture_pattern` node.
#[derive(Clone)]
pub struct CapturePatternFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
}

impl<'t> Fields<'t> for CapturePatternFields<'t> {
    const KIND: Kind = node::CAPTURE_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let name_field = cursor.take();
        Self { name: name_field }
    }
}

impl<'t> Destructure<'t> for view::CapturePattern<Node<'t>> {
    type Fields = CapturePatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[62]
    }
}

/// The labelled children of the `value_pattern` node.
#[derive(Clone)]
pub struct ValuePatternFields<'t> {
    /// The label `names`.
    pub names: RepeatedField<'t>,
}

impl<'t> Fields<'t> for ValuePatternFields<'t> {
    const KIND: Kind = node::VALUE_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let names_field = cursor.select_remaining(OneOf(&[token::NAME]), true);
        Self { names: names_field }
    }
}

impl<'t> Destructure<'t> for view::ValuePattern<Node<'t>> {
    type Fields = ValuePatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[63]
    }
}

/// The labelled children of the `class_pattern` node.
#[derive(Clone)]
pub struct ClassPatternFields<'t> {
    /// The label `names`.
    pub names: RepeatedField<'t>,
    /// The label `patterns`.
    pub patterns: RepeatedField<'t>,
    /// The label `keywords`.
    pub keywords: RepeatedField<'t>,
}

impl<'t> Fields<'t> for ClassPatternFields<'t> {
    const KIND: Kind = node::CLASS_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let run = cursor.take_while(OneOf(&[token::NAME, token::LEFT_PAREN, token::RIGHT_PAREN, token::DOT]));
        let names_field = run.select_remaining(OneOf(&[token::NAME]), true);
        let patterns_field = cursor.select_remaining(NoneOf(&[token::RIGHT_PAREN, token::COMMA, node::KEYWORD_PATTERN]), true);
        let keywords_field = cursor.select_remaining(OneOf(&[node::KEYWORD_PATTERN]), true);
        Self { names: names_field, patterns: patterns_field, keywords: keywords_field }
    }
}

impl<'t> Destructure<'t> for view::ClassPattern<Node<'t>> {
    type Fields = ClassPatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[64]
    }
}

/// The labelled children of the `group_pattern` node.
#[derive(Clone)]
pub struct GroupPatternFields<'t> {
    /// The label `pattern`.
    pub pattern: Node<'t>,
}

impl<'t> Fields<'t> for GroupPatternFields<'t> {
    const KIND: Kind = node::GROUP_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let pattern_field = cursor.take();
        Self { pattern: pattern_field }
    }
}

impl<'t> Destructure<'t> for view::GroupPattern<Node<'t>> {
    type Fields = GroupPatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[65]
    }
}

/// The labelled children of the `mapping_pattern` node.
#[derive(Clone)]
pub struct MappingPatternFields<'t> {
    /// The label `keys`.
    pub keys: SelectedChildren<'static, Node<'t>>,
    /// The label `patterns`.
    pub patterns: SelectedChildren<'static, Node<'t>>,
    /// The label `rest`.
    pub rest: RepeatedField<'t>,
}

impl<'t> Fields<'t> for MappingPatternFields<'t> {
    const KIND: Kind = node::MAPPING_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let rest_field = cursor.select_remaining(OneOf(&[node::DOUBLE_STAR_PATTERN]), true);
        let keys_field = const { &LABELS[133] }.select_all(&parent);
        let patterns_field = const { &LABELS[134] }.select_all(&parent);
        Self { keys: keys_field, patterns: patterns_field, rest: rest_field }
    }
}

impl<'t> Destructure<'t> for view::MappingPattern<Node<'t>> {
    type Fields = MappingPatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[66]
    }
}

/// The labelled children of the `binary_op` node.
#[derive(Clone)]
pub struct BinaryOpFields<'t> {
    /// The label `left`.
    pub left: Node<'t>,
    /// The label `operator`.
    pub operator: Node<'t>,
    /// The label `right`.
    pub right: Node<'t>,
}

impl<'t> Fields<'t> for BinaryOpFields<'t> {
    const KIND: Kind = node::BINARY_OP;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let left_field = cursor.take();
        let operator_field = cursor.take();
        let right_field = cursor.take();
        Self { left: left_field, operator: operator_field, right: right_field }
    }
}

impl<'t> Destructure<'t> for view::BinaryOp<Node<'t>> {
    type Fields = BinaryOpFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[67]
    }
}

/// The labelled children of the `unary_op` node.
#[derive(Clone)]
pub struct UnaryOpFields<'t> {
    /// The label `operator`.
    pub operator: Node<'t>,
    /// The label `operand`.
    pub operand: Node<'t>,
}

impl<'t> Fields<'t> for UnaryOpFields<'t> {
    const KIND: Kind = node::UNARY_OP;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let operator_field = cursor.take();
        let operand_field = cursor.take();
        Self { operator: operator_field, operand: operand_field }
    }
}

impl<'t> Destructure<'t> for view::UnaryOp<Node<'t>> {
    type Fields = UnaryOpFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[68]
    }
}

/// The labelled children of the `keyword_pattern` node.
#[derive(Clone)]
pub struct KeywordPatternFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `pattern`.
    pub pattern: Node<'t>,
}

impl<'t> Fields<'t> for KeywordPatternFields<'t> {
    const KIND: Kind = node::KEYWORD_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let name_field = cursor.take();
        cursor.skip_token();
        let pattern_field = cursor.take();
        Self { name: name_field, pattern: pattern_field }
    }
}

impl<'t> Destructure<'t> for view::KeywordPattern<Node<'t>> {
    type Fields = KeywordPatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[69]
    }
}

/// The labelled children of the `double_star_pattern` node.
#[derive(Clone)]
pub struct DoubleStarPatternFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
}

impl<'t> Fields<'t> for DoubleStarPatternFields<'t> {
    const KIND: Kind = node::DOUBLE_STAR_PATTERN;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let name_field = cursor.take();
        Self { name: name_field }
    }
}

impl<'t> Destructure<'t> for view::DoubleStarPattern<Node<'t>> {
    type Fields = DoubleStarPatternFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[70]
    }
}

/// The labelled children of the `yield_expr` node.
#[derive(Clone)]
pub struct YieldExprFields<'t> {
    /// The label `value`.
    pub value: Option<Node<'t>>,
}

impl<'t> Fields<'t> for YieldExprFields<'t> {
    const KIND: Kind = node::YIELD_EXPR;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let value_field = cursor.take_if(Any);
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::YieldExpr<Node<'t>> {
    type Fields = YieldExprFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[71]
    }
}

/// The labelled children of the `yield_from` node.
#[derive(Clone)]
pub struct YieldFromFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for YieldFromFields<'t> {
    const KIND: Kind = node::YIELD_FROM;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        cursor.skip_token();
        let value_field = cursor.take();
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::YieldFrom<Node<'t>> {
    type Fields = YieldFromFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[72]
    }
}

/// The labelled children of the `starred` node.
#[derive(Clone)]
pub struct StarredFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for StarredFields<'t> {
    const KIND: Kind = node::STARRED;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let value_field = cursor.take();
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::Starred<Node<'t>> {
    type Fields = StarredFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[73]
    }
}

/// The labelled children of the `named_expr` node.
#[derive(Clone)]
pub struct NamedExprFields<'t> {
    /// The label `target`.
    pub target: Node<'t>,
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for NamedExprFields<'t> {
    const KIND: Kind = node::NAMED_EXPR;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let target_field = cursor.take();
        cursor.skip_token();
        let value_field = cursor.take();
        Self { target: target_field, value: value_field }
    }
}

impl<'t> Destructure<'t> for view::NamedExpr<Node<'t>> {
    type Fields = NamedExprFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[74]
    }
}

/// The labelled children of the `conditional` node.
#[derive(Clone)]
pub struct ConditionalFields<'t> {
    /// The label `body`.
    pub body: Node<'t>,
    /// The label `test`.
    pub test: Node<'t>,
    /// The label `orelse`.
    pub orelse: Node<'t>,
}

impl<'t> Fields<'t> for ConditionalFields<'t> {
    const KIND: Kind = node::CONDITIONAL;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let body_field = cursor.take();
        cursor.skip_token();
        let test_field = cursor.take();
        cursor.skip_token();
        let orelse_field = cursor.take();
        Self { body: body_field, test: test_field, orelse: orelse_field }
    }
}

impl<'t> Destructure<'t> for view::Conditional<Node<'t>> {
    type Fields = ConditionalFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[75]
    }
}

/// The labelled children of the `lambdef` node.
#[derive(Clone)]
pub struct LambdefFields<'t> {
    /// The label `parameters`.
    pub parameters: Option<Node<'t>>,
    /// The label `body`.
    pub body: Node<'t>,
}

impl<'t> Fields<'t> for LambdefFields<'t> {
    const KIND: Kind = node::LAMBDEF;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let parameters_field = cursor.take_if(IsNode);
        cursor.skip_token();
        let body_field = cursor.take();
        Self { parameters: parameters_field, body: body_field }
    }
}

impl<'t> Destructure<'t> for view::Lambdef<Node<'t>> {
    type Fields = LambdefFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[76]
    }
}

/// The labelled children of the `bool_op` node.
#[derive(Clone)]
pub struct BoolOpFields<'t> {
    /// The label `values`.
    pub values: RepeatedField<'t>,
    /// The label `operators`.
    pub operators: RepeatedField<'t>,
}

impl<'t> Fields<'t> for BoolOpFields<'t> {
    const KIND: Kind = node::BOOL_OP;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let values_field = cursor.select_remaining(IsNode, true);
        let operators_field = cursor.select_remaining(OneOf(&[token::OR_KW, token::AND_KW]), false);
        Self { values: values_field, operators: operators_field }
    }
}

impl<'t> Destructure<'t> for view::BoolOp<Node<'t>> {
    type Fields = BoolOpFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[77]
    }
}

/// The labelled children of the `comparison` node.
#[derive(Clone)]
pub struct ComparisonFields<'t> {
    /// The label `left`.
    pub left: Node<'t>,
    /// The label `operators`.
    pub operators: RepeatedField<'t>,
    /// The label `comparators`.
    pub comparators: RepeatedField<'t>,
}

impl<'t> Fields<'t> for ComparisonFields<'t> {
    const KIND: Kind = node::COMPARISON;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let left_field = cursor.take();
        let operators_field = cursor.select_remaining(OneOf(&[token::IN_KW, token::LESS, token::GREATER, token::EQUAL_EQUAL, token::GREATER_EQUAL, token::LESS_EQUAL, token::BANG_EQUAL, token::LESS_GREATER, token::IS_KW, node::COMP_OP]), false);
        let comparators_field = cursor.select_remaining(NoneOf(&[token::IN_KW, token::LESS, token::GREATER, token::EQUAL_EQUAL, token::GREATER_EQUAL, token::LESS_EQUAL, token::BANG_EQUAL, token::LESS_GREATER, token::IS_KW, node::COMP_OP]), false);
        Self { left: left_field, operators: operators_field, comparators: comparators_field }
    }
}

impl<'t> Destructure<'t> for view::Comparison<Node<'t>> {
    type Fields = ComparisonFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[78]
    }
}

/// The labelled children of the `comp_op` node.
#[derive(Clone)]
pub struct CompOpFields<'t> {
    /// The label `words`.
    pub words: SelectedChildren<'static, Node<'t>>,
}

impl<'t> Fields<'t> for CompOpFields<'t> {
    const KIND: Kind = node::COMP_OP;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let words_field = const { &LABELS[159] }.select_all(&parent);
        Self { words: words_field }
    }
}

impl<'t> Destructure<'t> for view::CompOp<Node<'t>> {
    type Fields = CompOpFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[79]
    }
}

/// The labelled children of the `await_expr` node.
#[derive(Clone)]
pub struct AwaitExprFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for AwaitExprFields<'t> {
    const KIND: Kind = node::AWAIT_EXPR;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let value_field = cursor.take();
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::AwaitExpr<Node<'t>> {
    type Fields = AwaitExprFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[80]
    }
}

/// The labelled children of the `attribute` node.
#[derive(Clone)]
pub struct AttributeFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
    /// The label `name`.
    pub name: Node<'t>,
}

impl<'t> Fields<'t> for AttributeFields<'t> {
    const KIND: Kind = node::ATTRIBUTE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let value_field = cursor.take();
        cursor.skip_token();
        let name_field = cursor.take();
        Self { value: value_field, name: name_field }
    }
}

impl<'t> Destructure<'t> for view::Attribute<Node<'t>> {
    type Fields = AttributeFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[81]
    }
}

/// The labelled children of the `call` node.
#[derive(Clone)]
pub struct CallFields<'t> {
    /// The label `function`.
    pub function: Node<'t>,
    /// The label `arguments`.
    pub arguments: RepeatedField<'t>,
}

impl<'t> Fields<'t> for CallFields<'t> {
    const KIND: Kind = node::CALL;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let function_field = cursor.take();
        cursor.skip_token();
        let arguments_field = cursor.select_remaining(IsNode, true);
        Self { function: function_field, arguments: arguments_field }
    }
}

impl<'t> Destructure<'t> for view::Call<Node<'t>> {
    type Fields = CallFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[82]
    }
}

/// The labelled children of the `subscript` node.
#[derive(Clone)]
pub struct SubscriptFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
    /// The label `index`.
    pub index: Node<'t>,
}

impl<'t> Fields<'t> for SubscriptFields<'t> {
    const KIND: Kind = node::SUBSCRIPT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let value_field = cursor.take();
        cursor.skip_token();
        let index_field = cursor.take();
        Self { value: value_field, index: index_field }
    }
}

impl<'t> Destructure<'t> for view::Subscript<Node<'t>> {
    type Fields = SubscriptFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[83]
    }
}

/// The labelled children of the `generator` node.
#[derive(Clone)]
pub struct GeneratorFields<'t> {
    /// The label `item`.
    pub item: Node<'t>,
    /// The label `clauses`.
    pub clauses: RepeatedField<'t>,
}

impl<'t> Fields<'t> for GeneratorFields<'t> {
    const KIND: Kind = node::GENERATOR;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.take_if(OneOf(&[token::LEFT_PAREN]));
        let item_field = cursor.take();
        let clauses_field = cursor.select_remaining(IsNode, false);
        Self { item: item_field, clauses: clauses_field }
    }
}

impl<'t> Destructure<'t> for view::Generator<Node<'t>> {
    type Fields = GeneratorFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[84]
    }
}

/// The labelled children of the `old_keyword_argument` node.
#[derive(Clone)]
pub struct OldKeywordArgumentFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for OldKeywordArgumentFields<'t> {
    const KIND: Kind = node::OLD_KEYWORD_ARGUMENT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let name_field = cursor.take();
        cursor.skip_token();
        let value_field = cursor.take();
        Self { name: name_field, value: value_field }
    }
}

impl<'t> Destructure<'t> for view::OldKeywordArgument<Node<'t>> {
    type Fields = OldKeywordArgumentFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[85]
    }
}

/// The labelled children of the `keyword_argument` node.
#[derive(Clone)]
pub struct KeywordArgumentFields<'t> {
    /// The label `name`.
    pub name: Node<'t>,
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for KeywordArgumentFields<'t> {
    const KIND: Kind = node::KEYWORD_ARGUMENT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let name_field = cursor.take();
        cursor.skip_token();
        let value_field = cursor.take();
        Self { name: name_field, value: value_field }
    }
}

impl<'t> Destructure<'t> for view::KeywordArgument<Node<'t>> {
    type Fields = KeywordArgumentFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[86]
    }
}

/// The labelled children of the `double_starred` node.
#[derive(Clone)]
pub struct DoubleStarredFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for DoubleStarredFields<'t> {
    const KIND: Kind = node::DOUBLE_STARRED;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let value_field = cursor.take();
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::DoubleStarred<Node<'t>> {
    type Fields = DoubleStarredFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[87]
    }
}

/// The labelled children of the `slice` node.
#[derive(Clone)]
pub struct SliceFields<'t> {
    /// The label `lower`.
    pub lower: Option<Node<'t>>,
    /// The label `colons`.
    pub colons: SelectedChildren<'static, Node<'t>>,
    /// The label `upper`.
    pub upper: Option<Node<'t>>,
    /// The label `step`.
    pub step: Option<Node<'t>>,
}

impl<'t> Fields<'t> for SliceFields<'t> {
    const KIND: Kind = node::SLICE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let lower_field = cursor.take_if(IsNode);
        cursor.skip_token();
        let upper_field = cursor.take_if(IsNode);
        cursor.take_if(Any);
        let step_field = cursor.take_if(Any);
        let colons_field = const { &LABELS[175] }.select_all(&parent);
        Self { lower: lower_field, colons: colons_field, upper: upper_field, step: step_field }
    }
}

impl<'t> Destructure<'t> for view::Slice<Node<'t>> {
    type Fields = SliceFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[88]
    }
}

/// The labelled children of the `group` node.
#[derive(Clone)]
pub struct GroupFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
}

impl<'t> Fields<'t> for GroupFields<'t> {
    const KIND: Kind = node::GROUP;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let value_field = cursor.take();
        Self { value: value_field }
    }
}

impl<'t> Destructure<'t> for view::Group<Node<'t>> {
    type Fields = GroupFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[90]
    }
}

/// The labelled children of the `tuple` node.
#[derive(Clone)]
pub struct TupleFields<'t> {
    /// The label `items`.
    pub items: RepeatedField<'t>,
}

impl<'t> Fields<'t> for TupleFields<'t> {
    const KIND: Kind = node::TUPLE;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let items_field = cursor.select_remaining(IsNode, true);
        Self { items: items_field }
    }
}

impl<'t> Destructure<'t> for view::Tuple<Node<'t>> {
    type Fields = TupleFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[91]
    }
}

/// The labelled children of the `list` node.
#[derive(Clone)]
pub struct ListFields<'t> {
    /// The label `items`.
    pub items: RepeatedField<'t>,
}

impl<'t> Fields<'t> for ListFields<'t> {
    const KIND: Kind = node::LIST;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let items_field = cursor.select_remaining(IsNode, true);
        Self { items: items_field }
    }
}

impl<'t> Destructure<'t> for view::List<Node<'t>> {
    type Fields = ListFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[92]
    }
}

/// The labelled children of the `list_comp` node.
#[derive(Clone)]
pub struct ListCompFields<'t> {
    /// The label `item`.
    pub item: Node<'t>,
    /// The label `clauses`.
    pub clauses: RepeatedField<'t>,
}

impl<'t> Fields<'t> for ListCompFields<'t> {
    const KIND: Kind = node::LIST_COMP;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let item_field = cursor.take();
        let clauses_field = cursor.select_remaining(IsNode, false);
        Self { item: item_field, clauses: clauses_field }
    }
}

impl<'t> Destructure<'t> for view::ListComp<Node<'t>> {
    type Fields = ListCompFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[93]
    }
}

/// The labelled children of the `set` node.
#[derive(Clone)]
pub struct SetFields<'t> {
    /// The label `items`.
    pub items: RepeatedField<'t>,
}

impl<'t> Fields<'t> for SetFields<'t> {
    const KIND: Kind = node::SET;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let items_field = cursor.select_remaining(IsNode, true);
        Self { items: items_field }
    }
}

impl<'t> Destructure<'t> for view::Set<Node<'t>> {
    type Fields = SetFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[94]
    }
}

/// The labelled children of the `set_comp` node.
#[derive(Clone)]
pub struct SetCompFields<'t> {
    /// The label `item`.
    pub item: Node<'t>,
    /// The label `clauses`.
    pub clauses: RepeatedField<'t>,
}

impl<'t> Fields<'t> for SetCompFields<'t> {
    const KIND: Kind = node::SET_COMP;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let item_field = cursor.take();
        let clauses_field = cursor.select_remaining(IsNode, false);
        Self { item: item_field, clauses: clauses_field }
    }
}

impl<'t> Destructure<'t> for view::SetComp<Node<'t>> {
    type Fields = SetCompFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[95]
    }
}

/// The labelled children of the `dict` node.
#[derive(Clone)]
pub struct DictFields<'t> {
    /// The label `keys`.
    pub keys: SelectedChildren<'static, Node<'t>>,
    /// The label `values`.
    pub values: SelectedChildren<'static, Node<'t>>,
    /// The label `unpacked`.
    pub unpacked: RepeatedField<'t>,
}

impl<'t> Fields<'t> for DictFields<'t> {
    const KIND: Kind = node::DICT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let unpacked_field = cursor.select_remaining(OneOf(&[node::DOUBLE_STARRED]), true);
        let keys_field = const { &LABELS[186] }.select_all(&parent);
        let values_field = const { &LABELS[187] }.select_all(&parent);
        Self { keys: keys_field, values: values_field, unpacked: unpacked_field }
    }
}

impl<'t> Destructure<'t> for view::Dict<Node<'t>> {
    type Fields = DictFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[96]
    }
}

/// The labelled children of the `dict_comp` node.
#[derive(Clone)]
pub struct DictCompFields<'t> {
    /// The label `key`.
    pub key: Option<Node<'t>>,
    /// The label `value`.
    pub value: Option<Node<'t>>,
    /// The label `unpacked`.
    pub unpacked: Option<Node<'t>>,
    /// The label `clauses`.
    pub clauses: RepeatedField<'t>,
}

impl<'t> Fields<'t> for DictCompFields<'t> {
    const KIND: Kind = node::DICT_COMP;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let key_field = cursor.take_if(NoneOf(&[node::DOUBLE_STARRED]));
        let unpacked_field = cursor.take_if(IsNode);
        cursor.take_if(OneOf(&[token::COLON]));
        let value_field = cursor.take_if(NoneOf(&[node::COMP_FOR]));
        let clauses_field = cursor.select_remaining(IsNode, false);
        Self { key: key_field, value: value_field, unpacked: unpacked_field, clauses: clauses_field }
    }
}

impl<'t> Destructure<'t> for view::DictComp<Node<'t>> {
    type Fields = DictCompFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[97]
    }
}

/// The labelled children of the `repr` node.
#[derive(Clone)]
pub struct ReprFields<'t> {
    /// The label `values`.
    pub values: RepeatedField<'t>,
}

impl<'t> Fields<'t> for ReprFields<'t> {
    const KIND: Kind = node::REPR;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let values_field = cursor.select_remaining(IsNode, true);
        Self { values: values_field }
    }
}

impl<'t> Destructure<'t> for view::Repr<Node<'t>> {
    type Fields = ReprFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[99]
    }
}

/// The labelled children of the `constant` node.
#[derive(Clone)]
pub struct ConstantFields<'t> {
    /// The label `keyword`.
    pub keyword: Node<'t>,
}

impl<'t> Fields<'t> for ConstantFields<'t> {
    const KIND: Kind = node::CONSTANT;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let keyword_field = cursor.take();
        Self { keyword: keyword_field }
    }
}

impl<'t> Destructure<'t> for view::Constant<Node<'t>> {
    type Fields = ConstantFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[102]
    }
}

/// The labelled children of the `comp_for` node.
#[derive(Clone)]
pub struct CompForFields<'t> {
    /// The label `async_keyword`.
    pub async_keyword: Option<Node<'t>>,
    /// The label `target`.
    pub target: Node<'t>,
    /// The label `iter`.
    pub iter: Node<'t>,
}

impl<'t> Fields<'t> for CompForFields<'t> {
    const KIND: Kind = node::COMP_FOR;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let async_keyword_field = cursor.take_if(OneOf(&[token::ASYNC_KW]));
        cursor.skip_token();
        let target_field = cursor.take();
        cursor.skip_token();
        let iter_field = cursor.take();
        Self { async_keyword: async_keyword_field, target: target_field, iter: iter_field }
    }
}

impl<'t> Destructure<'t> for view::CompFor<Node<'t>> {
    type Fields = CompForFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[103]
    }
}

/// The labelled children of the `comp_if` node.
#[derive(Clone)]
pub struct CompIfFields<'t> {
    /// The label `test`.
    pub test: Node<'t>,
}

impl<'t> Fields<'t> for CompIfFields<'t> {
    const KIND: Kind = node::COMP_IF;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let test_field = cursor.take();
        Self { test: test_field }
    }
}

impl<'t> Destructure<'t> for view::CompIf<Node<'t>> {
    type Fields = CompIfFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[104]
    }
}

/// The labelled children of the `old_comp_if` node.
#[derive(Clone)]
pub struct OldCompIfFields<'t> {
    /// The label `test`.
    pub test: Node<'t>,
}

impl<'t> Fields<'t> for OldCompIfFields<'t> {
    const KIND: Kind = node::OLD_COMP_IF;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let test_field = cursor.take();
        Self { test: test_field }
    }
}

impl<'t> Destructure<'t> for view::OldCompIf<Node<'t>> {
    type Fields = OldCompIfFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[105]
    }
}

/// The labelled children of the `old_comp_for` node.
#[derive(Clone)]
pub struct OldCompForFields<'t> {
    /// The label `async_keyword`.
    pub async_keyword: Option<Node<'t>>,
    /// The label `target`.
    pub target: Node<'t>,
    /// The label `iters`.
    pub iters: RepeatedField<'t>,
}

impl<'t> Fields<'t> for OldCompForFields<'t> {
    const KIND: Kind = node::OLD_COMP_FOR;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let async_keyword_field = cursor.take_if(OneOf(&[token::ASYNC_KW]));
        cursor.skip_token();
        let target_field = cursor.take();
        cursor.skip_token();
        let iters_field = cursor.select_remaining(IsNode, true);
        Self { async_keyword: async_keyword_field, target: target_field, iters: iters_field }
    }
}

impl<'t> Destructure<'t> for view::OldCompFor<Node<'t>> {
    type Fields = OldCompForFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[106]
    }
}

/// The labelled children of the `concatenation` node.
#[derive(Clone)]
pub struct ConcatenationFields<'t> {
    /// The label `parts`.
    pub parts: RepeatedField<'t>,
}

impl<'t> Fields<'t> for ConcatenationFields<'t> {
    const KIND: Kind = node::CONCATENATION;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        let parts_field = cursor.select_remaining(Any, false);
        Self { parts: parts_field }
    }
}

impl<'t> Destructure<'t> for view::Concatenation<Node<'t>> {
    type Fields = ConcatenationFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[107]
    }
}

/// The labelled children of the `fstring` node.
#[derive(Clone)]
pub struct FstringFields<'t> {
    /// The label `parts`.
    pub parts: RepeatedField<'t>,
}

impl<'t> Fields<'t> for FstringFields<'t> {
    const KIND: Kind = node::FSTRING;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let parts_field = cursor.select_remaining(NoneOf(&[token::FSTRING_END]), false);
        Self { parts: parts_field }
    }
}

impl<'t> Destructure<'t> for view::Fstring<Node<'t>> {
    type Fields = FstringFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[109]
    }
}

/// The labelled children of the `tstring` node.
#[derive(Clone)]
pub struct TstringFields<'t> {
    /// The label `parts`.
    pub parts: RepeatedField<'t>,
}

impl<'t> Fields<'t> for TstringFields<'t> {
    const KIND: Kind = node::TSTRING;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let parts_field = cursor.select_remaining(NoneOf(&[token::TSTRING_END]), false);
        Self { parts: parts_field }
    }
}

impl<'t> Destructure<'t> for view::Tstring<Node<'t>> {
    type Fields = TstringFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[110]
    }
}

/// The labelled children of the `field` node.
#[derive(Clone)]
pub struct FieldFields<'t> {
    /// The label `value`.
    pub value: Node<'t>,
    /// The label `equals`.
    pub equals: Option<Node<'t>>,
    /// The label `conversion`.
    pub conversion: Option<Node<'t>>,
    /// The label `spec`.
    pub spec: Option<Node<'t>>,
}

impl<'t> Fields<'t> for FieldFields<'t> {
    const KIND: Kind = node::FIELD;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let value_field = cursor.take();
        let equals_field = cursor.take_if(OneOf(&[token::EQUAL]));
        cursor.take_if(OneOf(&[token::BANG]));
        let conversion_field = cursor.take_if(OneOf(&[token::NAME]));
        let spec_field = cursor.take_if(IsNode);
        Self { value: value_field, equals: equals_field, conversion: conversion_field, spec: spec_field }
    }
}

impl<'t> Destructure<'t> for view::Field<Node<'t>> {
    type Fields = FieldFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[111]
    }
}

/// The labelled children of the `format_spec` node.
#[derive(Clone)]
pub struct FormatSpecFields<'t> {
    /// The label `parts`.
    pub parts: RepeatedField<'t>,
}

impl<'t> Fields<'t> for FormatSpecFields<'t> {
    const KIND: Kind = node::FORMAT_SPEC;

    #[inline(always)]
    fn read(parent: Node<'t>, is_error_tolerant: bool) -> Self {
        let cursor = &mut FieldCursor::new(parent, is_error_tolerant);
        cursor.skip_token();
        let parts_field = cursor.select_remaining(Any, false);
        Self { parts: parts_field }
    }
}

impl<'t> Destructure<'t> for view::FormatSpec<Node<'t>> {
    type Fields = FormatSpecFields<'t>;

    fn get_child_automaton() -> &'static ChildAutomaton {
        &CHILD_AUTOMATA[112]
    }
}

/// The child automaton of each kind of node, from [`Kind::FIRST_RULE`] on.
pub static CHILD_AUTOMATA: [ChildAutomaton; 113] = [
    // file_input
    ChildAutomaton { first: &[0, 1, 6, 7], positions: &[
        ChildPosition { kinds: &KINDS_0, follow: &[0, 1, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_1, follow: &[2, 4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_2, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_1, follow: &[2, 4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_2, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_0, follow: &[0, 1, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_3, follow: &[0, 1, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_4, follow: &[], is_last: true },
    ] },
    // single_input
    ChildAutomaton { first: &[0, 5], positions: &[
        ChildPosition { kinds: &KINDS_1, follow: &[1, 3, 4], is_last: false },
        ChildPosition { kinds: &KINDS_2, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_1, follow: &[1, 3, 4], is_last: false },
        ChildPosition { kinds: &KINDS_2, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_0, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_3, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_4, follow: &[], is_last: true },
    ] },
    // eval_input
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_5, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_0, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_4, follow: &[], is_last: true },
    ] },
    // suite
    ChildAutomaton { first: &[0, 5], positions: &[
        ChildPosition { kinds: &KINDS_1, follow: &[1, 3, 4], is_last: false },
        ChildPosition { kinds: &KINDS_2, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_1, follow: &[1, 3, 4], is_last: false },
        ChildPosition { kinds: &KINDS_2, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_0, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_0, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_6, follow: &[7, 12], is_last: false },
        ChildPosition { kinds: &KINDS_1, follow: &[8, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_2, follow: &[9], is_last: false },
        ChildPosition { kinds: &KINDS_1, follow: &[8, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_2, follow: &[11], is_last: false },
        ChildPosition { kinds: &KINDS_0, follow: &[7, 12, 13], is_last: false },
        ChildPosition { kinds: &KINDS_3, follow: &[7, 12, 13], is_last: false },
        ChildPosition { kinds: &KINDS_7, follow: &[], is_last: true },
    ] },
    // expr_stmt
    ChildAutomaton { first: &[0, 1], positions: &[
        ChildPosition { kinds: &KINDS_5, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_8, follow: &[], is_last: true },
    ] },
    // assign
    ChildAutomaton { first: &[0, 1], positions: &[
        ChildPosition { kinds: &KINDS_5, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_8, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_9, follow: &[0, 1, 3, 4], is_last: false },
        ChildPosition { kinds: &KINDS_5, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_8, follow: &[], is_last: true },
    ] },
    // aug_assign
    ChildAutomaton { first: &[0, 1], positions: &[
        ChildPosition { kinds: &KINDS_5, follow: &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14], is_last: false },
        ChildPosition { kinds: &KINDS_8, follow: &[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14], is_last: false },
        ChildPosition { kinds: &KINDS_10, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_11, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_12, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_13, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_14, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_15, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_16, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_17, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_18, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_19, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_20, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_21, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_22, follow: &[15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_5, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_8, follow: &[], is_last: true },
    ] },
    // ann_assign
    ChildAutomaton { first: &[0, 1], positions: &[
        ChildPosition { kinds: &KINDS_5, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_8, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[4], is_last: true },
        ChildPosition { kinds: &KINDS_9, follow: &[5, 6], is_last: false },
        ChildPosition { kinds: &KINDS_5, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_8, follow: &[], is_last: true },
    ] },
    // del_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_25, follow: &[1, 2], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[3, 6], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[3, 6], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[3, 6], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[3, 6], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[], is_last: true },
    ] },
    // pass_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_29, follow: &[], is_last: true },
    ] },
    // break_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_30, follow: &[], is_last: true },
    ] },
    // continue_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_31, follow: &[], is_last: true },
    ] },
    // return_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_32, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_5, follow: &[], is_last: true },
    ] },
    // raise_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_33, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_24, follow: &[2], is_last: true },
        ChildPosition { kinds: &KINDS_34, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // old_raise_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_33, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[4], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // assert_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_35, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[2], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // global_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_36, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[2], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[2], is_last: true },
    ] },
    // nonlocal_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_38, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[2], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[2], is_last: true },
    ] },
    // type_alias
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_39, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[2, 3], is_last: false },
        ChildPosition { kinds: &KINDS_40, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_9, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // import_name
    ChildAutomaton { first: &[0, 1], positions: &[
        ChildPosition { kinds: &KINDS_41, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_42, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_43, follow: &[3], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_43, follow: &[3], is_last: true },
    ] },
    // import_from
    ChildAutomaton { first: &[0, 1], positions: &[
        ChildPosition { kinds: &KINDS_41, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_34, follow: &[2, 3, 4], is_last: false },
        ChildPosition { kinds: &KINDS_44, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_45, follow: &[3, 4, 5, 6], is_last: false },
        ChildPosition { kinds: &KINDS_46, follow: &[3, 4, 5, 6], is_last: false },
        ChildPosition { kinds: &KINDS_44, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_42, follow: &[7, 8, 11], is_last: false },
        ChildPosition { kinds: &KINDS_47, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_48, follow: &[9], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[10], is_last: false },
        ChildPosition { kinds: &KINDS_48, follow: &[9], is_last: true },
        ChildPosition { kinds: &KINDS_49, follow: &[12], is_last: false },
        ChildPosition { kinds: &KINDS_48, follow: &[13, 15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[14], is_last: false },
        ChildPosition { kinds: &KINDS_48, follow: &[13, 15, 16], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[16], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[], is_last: true },
    ] },
    // import_as_name
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_37, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_51, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[], is_last: true },
    ] },
    // dotted_as_name
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_44, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_51, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[], is_last: true },
    ] },
    // dotted_name
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_37, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_45, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[1], is_last: true },
    ] },
    // print_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_52, follow: &[1, 5], is_last: true },
        ChildPosition { kinds: &KINDS_24, follow: &[2, 4], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[2, 4], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_53, follow: &[6], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[8, 10], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[9], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[8, 10], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[], is_last: true },
    ] },
    // print_target
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_54, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // exec_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_55, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[2], is_last: true },
        ChildPosition { kinds: &KINDS_56, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[4], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // if_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_57, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[4, 5], is_last: true },
        ChildPosition { kinds: &KINDS_60, follow: &[4, 5], is_last: true },
        ChildPosition { kinds: &KINDS_61, follow: &[], is_last: true },
    ] },
    // elif_clause
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_62, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[], is_last: true },
    ] },
    // else_clause
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_63, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[], is_last: true },
    ] },
    // while_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_64, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[4], is_last: true },
        ChildPosition { kinds: &KINDS_61, follow: &[], is_last: true },
    ] },
    // for_stmt
    ChildAutomaton { first: &[0, 1], positions: &[
        ChildPosition { kinds: &KINDS_65, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_66, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_67, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_56, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_5, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[7], is_last: true },
        ChildPosition { kinds: &KINDS_61, follow: &[], is_last: true },
    ] },
    // try_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_68, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[3, 6], is_last: false },
        ChildPosition { kinds: &KINDS_69, follow: &[3, 4, 5], is_last: true },
        ChildPosition { kinds: &KINDS_61, follow: &[5], is_last: true },
        ChildPosition { kinds: &KINDS_70, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_70, follow: &[], is_last: true },
    ] },
    // finally_clause
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_71, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[], is_last: true },
    ] },
    // except_clause
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_72, follow: &[1, 2, 8], is_last: false },
        ChildPosition { kinds: &KINDS_47, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[3, 5, 6, 8], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[3, 5, 6, 8], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[6, 8], is_last: false },
        ChildPosition { kinds: &KINDS_51, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[9], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[], is_last: true },
    ] },
    // old_except_clause
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_72, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[], is_last: true },
    ] },
    // with_stmt
    ChildAutomaton { first: &[0, 1, 7, 8], positions: &[
        ChildPosition { kinds: &KINDS_65, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_73, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_74, follow: &[3, 5], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_74, follow: &[3, 5], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_65, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_73, follow: &[9], is_last: false },
        ChildPosition { kinds: &KINDS_49, follow: &[10], is_last: false },
        ChildPosition { kinds: &KINDS_74, follow: &[11, 13, 14], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[12], is_last: false },
        ChildPosition { kinds: &KINDS_74, follow: &[11, 13, 14], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[14], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[15], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[16], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[], is_last: true },
    ] },
    // with_item
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_24, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_51, follow: &[2, 3], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[], is_last: true },
    ] },
    // decorated
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_75, follow: &[0, 1], is_last: false },
        ChildPosition { kinds: &KINDS_76, follow: &[], is_last: true },
    ] },
    // decorator
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_77, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_0, follow: &[], is_last: true },
    ] },
    // funcdef
    ChildAutomaton { first: &[0, 1], positions: &[
        ChildPosition { kinds: &KINDS_65, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_78, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[3, 4], is_last: false },
        ChildPosition { kinds: &KINDS_40, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_79, follow: &[5, 7], is_last: false },
        ChildPosition { kinds: &KINDS_80, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[], is_last: true },
    ] },
    // classdef
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_81, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[2, 3, 9], is_last: false },
        ChildPosition { kinds: &KINDS_40, follow: &[3, 9], is_last: false },
        ChildPosition { kinds: &KINDS_49, follow: &[4, 8], is_last: false },
        ChildPosition { kinds: &KINDS_82, follow: &[5, 7, 8], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_82, follow: &[5, 7, 8], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[9], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[10], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[], is_last: true },
    ] },
    // parameters
    ChildAutomaton { first: &[0, 6], positions: &[
        ChildPosition { kinds: &KINDS_49, follow: &[1, 5], is_last: false },
        ChildPosition { kinds: &KINDS_83, follow: &[2, 4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_83, follow: &[2, 4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_83, follow: &[7, 9], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_83, follow: &[7, 9], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[], is_last: true },
    ] },
    // param
    ChildAutomaton { first: &[0, 5], positions: &[
        ChildPosition { kinds: &KINDS_37, follow: &[1, 3], is_last: true },
        ChildPosition { kinds: &KINDS_23, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[3], is_last: true },
        ChildPosition { kinds: &KINDS_9, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_37, follow: &[6], is_last: true },
        ChildPosition { kinds: &KINDS_9, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // star_param
    ChildAutomaton { first: &[0, 5], positions: &[
        ChildPosition { kinds: &KINDS_47, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_37, follow: &[2], is_last: true },
        ChildPosition { kinds: &KINDS_23, follow: &[3, 4], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_47, follow: &[6], is_last: true },
        ChildPosition { kinds: &KINDS_37, follow: &[], is_last: true },
    ] },
    // double_star_param
    ChildAutomaton { first: &[0, 4], positions: &[
        ChildPosition { kinds: &KINDS_84, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[2], is_last: true },
        ChildPosition { kinds: &KINDS_23, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_84, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[], is_last: true },
    ] },
    // slash
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_85, follow: &[], is_last: true },
    ] },
    // tuple_param
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_86, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_9, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // fplist
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_49, follow: &[1, 2], is_last: false },
        ChildPosition { kinds: &KINDS_87, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_86, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_87, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_86, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[], is_last: true },
    ] },
    // type_params
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_88, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_89, follow: &[2, 4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_89, follow: &[2, 4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_90, follow: &[], is_last: true },
    ] },
    // type_var
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_37, follow: &[1, 3], is_last: true },
        ChildPosition { kinds: &KINDS_23, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[3], is_last: true },
        ChildPosition { kinds: &KINDS_9, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // type_var_tuple
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_47, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[2], is_last: true },
        ChildPosition { kinds: &KINDS_9, follow: &[3, 4], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[], is_last: true },
    ] },
    // param_spec
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_84, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[2], is_last: true },
        ChildPosition { kinds: &KINDS_9, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // match_stmt
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_91, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_92, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_93, follow: &[], is_last: true },
    ] },
    // testlist
    ChildAutomaton { first: &[0, 1, 15, 16, 17, 18, 26], positions: &[
        ChildPosition { kinds: &KINDS_58, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[3, 4], is_last: true },
        ChildPosition { kinds: &KINDS_58, follow: &[5, 8], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[5, 8], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[5, 8], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[5, 8], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_24, follow: &[11, 14], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[11, 14], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[12, 13], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[11, 14], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[11, 14], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_24, follow: &[11, 14], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[11, 14], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[19], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[19], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[20, 21], is_last: true },
        ChildPosition { kinds: &KINDS_26, follow: &[22, 25], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[22, 25], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[23, 24], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[22, 25], is_last: true },
        ChildPosition { kinds: &KINDS_27, follow: &[22, 25], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_94, follow: &[27], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[28], is_last: true },
        ChildPosition { kinds: &KINDS_94, follow: &[29, 31], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[30], is_last: false },
        ChildPosition { kinds: &KINDS_94, follow: &[29, 31], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[], is_last: true },
    ] },
    // cases
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_0, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_6, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_95, follow: &[2, 3], is_last: false },
        ChildPosition { kinds: &KINDS_7, follow: &[], is_last: true },
    ] },
    // case_clause
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_96, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_97, follow: &[2, 4], is_last: false },
        ChildPosition { kinds: &KINDS_57, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_59, follow: &[], is_last: true },
    ] },
    // sequence_pattern
    ChildAutomaton { first: &[0, 1, 9, 20], positions: &[
        ChildPosition { kinds: &KINDS_98, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_99, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[3, 4], is_last: true },
        ChildPosition { kinds: &KINDS_98, follow: &[5, 8], is_last: true },
        ChildPosition { kinds: &KINDS_99, follow: &[5, 8], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[5, 8], is_last: true },
        ChildPosition { kinds: &KINDS_99, follow: &[5, 8], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_49, follow: &[10, 11, 19], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[12], is_last: false },
        ChildPosition { kinds: &KINDS_99, follow: &[12], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[13, 14, 19], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[15, 18, 19], is_last: false },
        ChildPosition { kinds: &KINDS_99, follow: &[15, 18, 19], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[16, 17], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[15, 18, 19], is_last: false },
        ChildPosition { kinds: &KINDS_99, follow: &[15, 18, 19], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[19], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_88, follow: &[21, 22, 27], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[23, 26, 27], is_last: false },
        ChildPosition { kinds: &KINDS_99, follow: &[23, 26, 27], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[24, 25], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[23, 26, 27], is_last: false },
        ChildPosition { kinds: &KINDS_99, follow: &[23, 26, 27], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[27], is_last: false },
        ChildPosition { kinds: &KINDS_90, follow: &[], is_last: true },
    ] },
    // star_pattern
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_47, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[], is_last: true },
    ] },
    // as_pattern
    ChildAutomaton { first: &[3], positions: &[
        ChildPosition { kinds: &KINDS_100, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_51, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_100, follow: &[1], is_last: false },
    ] },
    // or_pattern
    ChildAutomaton { first: &[3], positions: &[
        ChildPosition { kinds: &KINDS_101, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_102, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_101, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_101, follow: &[1], is_last: false },
    ] },
    // literal_pattern
    ChildAutomaton { first: &[0, 1, 2], positions: &[
        ChildPosition { kinds: &KINDS_103, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_104, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_105, follow: &[], is_last: true },
    ] },
    // capture_pattern
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_37, follow: &[], is_last: true },
    ] },
    // value_pattern
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_37, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_45, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[1], is_last: true },
    ] },
    // class_pattern
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_37, follow: &[1, 3], is_last: false },
        ChildPosition { kinds: &KINDS_45, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[1, 3], is_last: false },
        ChildPosition { kinds: &KINDS_49, follow: &[4, 5, 10], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[6, 9, 10], is_last: false },
        ChildPosition { kinds: &KINDS_106, follow: &[6, 9, 10], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[7, 8], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[6, 9, 10], is_last: false },
        ChildPosition { kinds: &KINDS_106, follow: &[6, 9, 10], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[10], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[], is_last: true },
    ] },
    // group_pattern
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_49, follow: &[1, 2], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_99, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[], is_last: true },
    ] },
    // mapping_pattern
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_107, follow: &[1, 4, 11], is_last: false },
        ChildPosition { kinds: &KINDS_101, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[5, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_108, follow: &[5, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[6, 9], is_last: false },
        ChildPosition { kinds: &KINDS_101, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[5, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_108, follow: &[5, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[11], is_last: false },
        ChildPosition { kinds: &KINDS_109, follow: &[], is_last: true },
    ] },
    // binary_op
    ChildAutomaton { first: &[0, 4, 7, 10, 13, 17, 21, 28], positions: &[
        ChildPosition { kinds: &KINDS_110, follow: &[1, 2], is_last: false },
        ChildPosition { kinds: &KINDS_111, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_112, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_113, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_26, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_102, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_26, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_114, follow: &[9], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_26, follow: &[11], is_last: false },
        ChildPosition { kinds: &KINDS_115, follow: &[12], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_26, follow: &[14, 15], is_last: false },
        ChildPosition { kinds: &KINDS_116, follow: &[16], is_last: false },
        ChildPosition { kinds: &KINDS_54, follow: &[16], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_26, follow: &[18, 19], is_last: false },
        ChildPosition { kinds: &KINDS_111, follow: &[20], is_last: false },
        ChildPosition { kinds: &KINDS_112, follow: &[20], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_26, follow: &[22, 23, 24, 25, 26], is_last: false },
        ChildPosition { kinds: &KINDS_47, follow: &[27], is_last: false },
        ChildPosition { kinds: &KINDS_77, follow: &[27], is_last: false },
        ChildPosition { kinds: &KINDS_85, follow: &[27], is_last: false },
        ChildPosition { kinds: &KINDS_117, follow: &[27], is_last: false },
        ChildPosition { kinds: &KINDS_118, follow: &[27], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_119, follow: &[29], is_last: false },
        ChildPosition { kinds: &KINDS_84, follow: &[30], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[], is_last: true },
    ] },
    // unary_op
    ChildAutomaton { first: &[0, 1, 3, 5, 6, 7], positions: &[
        ChildPosition { kinds: &KINDS_111, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_112, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_113, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_120, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_121, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_111, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_112, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_122, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[], is_last: true },
    ] },
    // keyword_pattern
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_37, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_9, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_98, follow: &[], is_last: true },
    ] },
    // double_star_pattern
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_84, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[], is_last: true },
    ] },
    // yield_expr
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_123, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_5, follow: &[], is_last: true },
    ] },
    // yield_from
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_123, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_34, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // starred
    ChildAutomaton { first: &[0, 2], positions: &[
        ChildPosition { kinds: &KINDS_47, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_47, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // named_expr
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_24, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_124, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // conditional
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_125, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_57, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_125, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_63, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // lambdef
    ChildAutomaton { first: &[0, 4], positions: &[
        ChildPosition { kinds: &KINDS_126, follow: &[1, 2], is_last: false },
        ChildPosition { kinds: &KINDS_79, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_126, follow: &[5, 6], is_last: false },
        ChildPosition { kinds: &KINDS_79, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[7, 8], is_last: false },
        ChildPosition { kinds: &KINDS_125, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_127, follow: &[], is_last: true },
    ] },
    // bool_op
    ChildAutomaton { first: &[0, 3], positions: &[
        ChildPosition { kinds: &KINDS_125, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_128, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_125, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_121, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_129, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_121, follow: &[4], is_last: true },
    ] },
    // comparison
    ChildAutomaton { first: &[3], positions: &[
        ChildPosition { kinds: &KINDS_26, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_130, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_26, follow: &[1], is_last: true },
        ChildPosition { kinds: &KINDS_26, follow: &[1], is_last: false },
    ] },
    // comp_op
    ChildAutomaton { first: &[0, 4], positions: &[
        ChildPosition { kinds: &KINDS_120, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_56, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_131, follow: &[3], is_last: true },
        ChildPosition { kinds: &KINDS_120, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_131, follow: &[3], is_last: false },
    ] },
    // await_expr
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_132, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_133, follow: &[], is_last: true },
    ] },
    // attribute
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_133, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_45, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[], is_last: true },
    ] },
    // call
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_133, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_49, follow: &[2, 6], is_last: false },
        ChildPosition { kinds: &KINDS_82, follow: &[3, 5, 6], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_82, follow: &[3, 5, 6], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[], is_last: true },
    ] },
    // subscript
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_133, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_88, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_134, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_90, follow: &[], is_last: true },
    ] },
    // generator
    ChildAutomaton { first: &[0, 1, 5], positions: &[
        ChildPosition { kinds: &KINDS_58, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_135, follow: &[3, 4], is_last: true },
        ChildPosition { kinds: &KINDS_135, follow: &[3, 4], is_last: true },
        ChildPosition { kinds: &KINDS_136, follow: &[3, 4], is_last: true },
        ChildPosition { kinds: &KINDS_49, follow: &[6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_135, follow: &[9, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_135, follow: &[9, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_136, follow: &[9, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[], is_last: true },
    ] },
    // old_keyword_argument
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_58, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_9, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // keyword_argument
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_37, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_9, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // double_starred
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_84, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // slice
    ChildAutomaton { first: &[0, 1], positions: &[
        ChildPosition { kinds: &KINDS_58, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[2, 3], is_last: true },
        ChildPosition { kinds: &KINDS_24, follow: &[3], is_last: true },
        ChildPosition { kinds: &KINDS_23, follow: &[4], is_last: true },
        ChildPosition { kinds: &KINDS_24, follow: &[], is_last: true },
    ] },
    // spaced_ellipsis
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_45, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_45, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_45, follow: &[], is_last: true },
    ] },
    // group
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_49, follow: &[1, 2, 3], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_8, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[], is_last: true },
    ] },
    // tuple
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_49, follow: &[1, 2, 10], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[4, 5, 10], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[6, 9, 10], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[6, 9, 10], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[7, 8], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[6, 9, 10], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[6, 9, 10], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[10], is_last: false },
        ChildPosition { kinds: &KINDS_50, follow: &[], is_last: true },
    ] },
    // list
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_88, follow: &[1, 2, 7], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_90, follow: &[], is_last: true },
    ] },
    // list_comp
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_88, follow: &[1, 2], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_137, follow: &[4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_138, follow: &[4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_90, follow: &[], is_last: true },
    ] },
    // set
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_107, follow: &[1, 2], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[3, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_109, follow: &[], is_last: true },
    ] },
    // set_comp
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_107, follow: &[1, 2], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_27, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_135, follow: &[4, 5, 6], is_last: false },
        ChildPosition { kinds: &KINDS_135, follow: &[4, 5, 6], is_last: false },
        ChildPosition { kinds: &KINDS_136, follow: &[4, 5, 6], is_last: false },
        ChildPosition { kinds: &KINDS_109, follow: &[], is_last: true },
    ] },
    // dict
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_107, follow: &[1, 4, 11], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[5, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_139, follow: &[5, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[6, 9], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[5, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_139, follow: &[5, 10, 11], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[11], is_last: false },
        ChildPosition { kinds: &KINDS_109, follow: &[], is_last: true },
    ] },
    // dict_comp
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_107, follow: &[1, 4], is_last: false },
        ChildPosition { kinds: &KINDS_58, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_23, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_139, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_135, follow: &[6, 7, 8], is_last: false },
        ChildPosition { kinds: &KINDS_135, follow: &[6, 7, 8], is_last: false },
        ChildPosition { kinds: &KINDS_136, follow: &[6, 7, 8], is_last: false },
        ChildPosition { kinds: &KINDS_109, follow: &[], is_last: true },
    ] },
    // ellipsis
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_46, follow: &[], is_last: true },
    ] },
    // repr
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_140, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[2, 4], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_24, follow: &[2, 4], is_last: false },
        ChildPosition { kinds: &KINDS_140, follow: &[], is_last: true },
    ] },
    // name
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_37, follow: &[], is_last: true },
    ] },
    // number
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_141, follow: &[], is_last: true },
    ] },
    // constant
    ChildAutomaton { first: &[0, 1, 2], positions: &[
        ChildPosition { kinds: &KINDS_142, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_143, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_144, follow: &[], is_last: true },
    ] },
    // comp_for
    ChildAutomaton { first: &[0, 1, 5, 6], positions: &[
        ChildPosition { kinds: &KINDS_65, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_66, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_67, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_56, follow: &[4], is_last: false },
        ChildPosition { kinds: &KINDS_125, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_65, follow: &[6], is_last: false },
        ChildPosition { kinds: &KINDS_66, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_67, follow: &[8], is_last: false },
        ChildPosition { kinds: &KINDS_56, follow: &[9], is_last: false },
        ChildPosition { kinds: &KINDS_125, follow: &[], is_last: true },
    ] },
    // comp_if
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_57, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_125, follow: &[], is_last: true },
    ] },
    // old_comp_if
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_57, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_127, follow: &[], is_last: true },
    ] },
    // old_comp_for
    ChildAutomaton { first: &[0, 1], positions: &[
        ChildPosition { kinds: &KINDS_65, follow: &[1], is_last: false },
        ChildPosition { kinds: &KINDS_66, follow: &[2], is_last: false },
        ChildPosition { kinds: &KINDS_67, follow: &[3], is_last: false },
        ChildPosition { kinds: &KINDS_56, follow: &[4, 5, 6], is_last: false },
        ChildPosition { kinds: &KINDS_127, follow: &[], is_last: true },
        ChildPosition { kinds: &KINDS_125, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_127, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_28, follow: &[8, 9], is_last: false },
        ChildPosition { kinds: &KINDS_125, follow: &[7, 10], is_last: true },
        ChildPosition { kinds: &KINDS_127, follow: &[7, 10], is_last: true },
        ChildPosition { kinds: &KINDS_28, follow: &[], is_last: true },
    ] },
    // concatenation
    ChildAutomaton { first: &[0, 1, 2], positions: &[
        ChildPosition { kinds: &KINDS_145, follow: &[3, 4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_146, follow: &[3, 4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_147, follow: &[3, 4, 5], is_last: false },
        ChildPosition { kinds: &KINDS_145, follow: &[3, 4, 5], is_last: true },
        ChildPosition { kinds: &KINDS_146, follow: &[3, 4, 5], is_last: true },
        ChildPosition { kinds: &KINDS_147, follow: &[3, 4, 5], is_last: true },
    ] },
    // string
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_148, follow: &[], is_last: true },
    ] },
    // fstring
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_149, follow: &[1, 2, 3], is_last: false },
        ChildPosition { kinds: &KINDS_150, follow: &[1, 2, 3], is_last: false },
        ChildPosition { kinds: &KINDS_151, follow: &[1, 2, 3], is_last: false },
        ChildPosition { kinds: &KINDS_152, follow: &[], is_last: true },
    ] },
    // tstring
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_153, follow: &[1, 2, 3], is_last: false },
        ChildPosition { kinds: &KINDS_154, follow: &[1, 2, 3], is_last: false },
        ChildPosition { kinds: &KINDS_151, follow: &[1, 2, 3], is_last: false },
        ChildPosition { kinds: &KINDS_155, follow: &[], is_last: true },
    ] },
    // field
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_107, follow: &[1, 2], is_last: false },
        ChildPosition { kinds: &KINDS_5, follow: &[3, 4, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_8, follow: &[3, 4, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_9, follow: &[4, 6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_156, follow: &[5], is_last: false },
        ChildPosition { kinds: &KINDS_37, follow: &[6, 7], is_last: false },
        ChildPosition { kinds: &KINDS_157, follow: &[7], is_last: false },
        ChildPosition { kinds: &KINDS_109, follow: &[], is_last: true },
    ] },
    // format_spec
    ChildAutomaton { first: &[0], positions: &[
        ChildPosition { kinds: &KINDS_23, follow: &[1, 2, 3], is_last: true },
        ChildPosition { kinds: &KINDS_150, follow: &[1, 2, 3], is_last: true },
        ChildPosition { kinds: &KINDS_154, follow: &[1, 2, 3], is_last: true },
        ChildPosition { kinds: &KINDS_151, follow: &[1, 2, 3], is_last: true },
    ] },
];

static KINDS_0: KindSet = KindSet::new(&[token::NEWLINE]);
static KINDS_1: KindSet = KindSet::new(&[node::EXPR_STMT, node::ASSIGN, node::AUG_ASSIGN, node::ANN_ASSIGN, node::DEL_STMT, node::PASS_STMT, node::BREAK_STMT, node::CONTINUE_STMT, node::RETURN_STMT, node::RAISE_STMT, node::OLD_RAISE_STMT, node::ASSERT_STMT, node::GLOBAL_STMT, node::NONLOCAL_STMT, node::TYPE_ALIAS, node::IMPORT_NAME, node::IMPORT_FROM, node::PRINT_STMT, node::EXEC_STMT]);
static KINDS_2: KindSet = KindSet::new(&[token::SEMICOLON]);
static KINDS_3: KindSet = KindSet::new(&[node::IF_STMT, node::WHILE_STMT, node::FOR_STMT, node::TRY_STMT, node::WITH_STMT, node::DECORATED, node::FUNCDEF, node::CLASSDEF, node::MATCH_STMT]);
static KINDS_4: KindSet = KindSet::new(&[token::ENDMARKER]);
static KINDS_5: KindSet = KindSet::new(&[node::TESTLIST, node::BINARY_OP, node::UNARY_OP, node::STARRED, node::CONDITIONAL, node::LAMBDEF, node::BOOL_OP, node::COMPARISON, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_6: KindSet = KindSet::new(&[token::INDENT]);
static KINDS_7: KindSet = KindSet::new(&[token::DEDENT]);
static KINDS_8: KindSet = KindSet::new(&[node::YIELD_EXPR, node::YIELD_FROM]);
static KINDS_9: KindSet = KindSet::new(&[token::EQUAL]);
static KINDS_10: KindSet = KindSet::new(&[token::PLUS_EQUAL]);
static KINDS_11: KindSet = KindSet::new(&[token::MINUS_EQUAL]);
static KINDS_12: KindSet = KindSet::new(&[token::STAR_EQUAL]);
static KINDS_13: KindSet = KindSet::new(&[token::AT_EQUAL]);
static KINDS_14: KindSet = KindSet::new(&[token::SLASH_EQUAL]);
static KINDS_15: KindSet = KindSet::new(&[token::SLASH_SLASH_EQUAL]);
static KINDS_16: KindSet = KindSet::new(&[token::PERCENT_EQUAL]);
static KINDS_17: KindSet = KindSet::new(&[token::STAR_STAR_EQUAL]);
static KINDS_18: KindSet = KindSet::new(&[token::AMP_EQUAL]);
static KINDS_19: KindSet = KindSet::new(&[token::PIPE_EQUAL]);
static KINDS_20: KindSet = KindSet::new(&[token::CARET_EQUAL]);
static KINDS_21: KindSet = KindSet::new(&[token::LESS_LESS_EQUAL]);
static KINDS_22: KindSet = KindSet::new(&[token::GREATER_GREATER_EQUAL]);
static KINDS_23: KindSet = KindSet::new(&[token::COLON]);
static KINDS_24: KindSet = KindSet::new(&[node::BINARY_OP, node::UNARY_OP, node::CONDITIONAL, node::LAMBDEF, node::BOOL_OP, node::COMPARISON, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_25: KindSet = KindSet::new(&[token::DEL_KW]);
static KINDS_26: KindSet = KindSet::new(&[node::BINARY_OP, node::UNARY_OP, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_27: KindSet = KindSet::new(&[node::STARRED]);
static KINDS_28: KindSet = KindSet::new(&[token::COMMA]);
static KINDS_29: KindSet = KindSet::new(&[token::PASS_KW]);
static KINDS_30: KindSet = KindSet::new(&[token::BREAK_KW]);
static KINDS_31: KindSet = KindSet::new(&[token::CONTINUE_KW]);
static KINDS_32: KindSet = KindSet::new(&[token::RETURN_KW]);
static KINDS_33: KindSet = KindSet::new(&[token::RAISE_KW]);
static KINDS_34: KindSet = KindSet::new(&[token::FROM_KW]);
static KINDS_35: KindSet = KindSet::new(&[token::ASSERT_KW]);
static KINDS_36: KindSet = KindSet::new(&[token::GLOBAL_KW]);
static KINDS_37: KindSet = KindSet::new(&[token::NAME]);
static KINDS_38: KindSet = KindSet::new(&[token::NONLOCAL_KW]);
static KINDS_39: KindSet = KindSet::new(&[token::TYPE_KW]);
static KINDS_40: KindSet = KindSet::new(&[node::TYPE_PARAMS]);
static KINDS_41: KindSet = KindSet::new(&[token::LAZY_KW]);
static KINDS_42: KindSet = KindSet::new(&[token::IMPORT_KW]);
static KINDS_43: KindSet = KindSet::new(&[node::DOTTED_AS_NAME]);
static KINDS_44: KindSet = KindSet::new(&[node::DOTTED_NAME]);
static KINDS_45: KindSet = KindSet::new(&[token::DOT]);
static KINDS_46: KindSet = KindSet::new(&[token::DOT_DOT_DOT]);
static KINDS_47: KindSet = KindSet::new(&[token::STAR]);
static KINDS_48: KindSet = KindSet::new(&[node::IMPORT_AS_NAME]);
static KINDS_49: KindSet = KindSet::new(&[token::LEFT_PAREN]);
static KINDS_50: KindSet = KindSet::new(&[token::RIGHT_PAREN]);
static KINDS_51: KindSet = KindSet::new(&[token::AS_KW]);
static KINDS_52: KindSet = KindSet::new(&[token::PRINT_KW]);
static KINDS_53: KindSet = KindSet::new(&[node::PRINT_TARGET]);
static KINDS_54: KindSet = KindSet::new(&[token::GREATER_GREATER]);
static KINDS_55: KindSet = KindSet::new(&[token::EXEC_KW]);
static KINDS_56: KindSet = KindSet::new(&[token::IN_KW]);
static KINDS_57: KindSet = KindSet::new(&[token::IF_KW]);
static KINDS_58: KindSet = KindSet::new(&[node::BINARY_OP, node::UNARY_OP, node::NAMED_EXPR, node::CONDITIONAL, node::LAMBDEF, node::BOOL_OP, node::COMPARISON, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_59: KindSet = KindSet::new(&[node::SUITE]);
static KINDS_60: KindSet = KindSet::new(&[node::ELIF_CLAUSE]);
static KINDS_61: KindSet = KindSet::new(&[node::ELSE_CLAUSE]);
static KINDS_62: KindSet = KindSet::new(&[token::ELIF_KW]);
static KINDS_63: KindSet = KindSet::new(&[token::ELSE_KW]);
static KINDS_64: KindSet = KindSet::new(&[token::WHILE_KW]);
static KINDS_65: KindSet = KindSet::new(&[token::ASYNC_KW]);
static KINDS_66: KindSet = KindSet::new(&[token::FOR_KW]);
static KINDS_67: KindSet = KindSet::new(&[node::TESTLIST, node::BINARY_OP, node::UNARY_OP, node::STARRED, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_68: KindSet = KindSet::new(&[token::TRY_KW]);
static KINDS_69: KindSet = KindSet::new(&[node::EXCEPT_CLAUSE, node::OLD_EXCEPT_CLAUSE]);
static KINDS_70: KindSet = KindSet::new(&[node::FINALLY_CLAUSE]);
static KINDS_71: KindSet = KindSet::new(&[token::FINALLY_KW]);
static KINDS_72: KindSet = KindSet::new(&[token::EXCEPT_KW]);
static KINDS_73: KindSet = KindSet::new(&[token::WITH_KW]);
static KINDS_74: KindSet = KindSet::new(&[node::WITH_ITEM]);
static KINDS_75: KindSet = KindSet::new(&[node::DECORATOR]);
static KINDS_76: KindSet = KindSet::new(&[node::FUNCDEF, node::CLASSDEF]);
static KINDS_77: KindSet = KindSet::new(&[token::AT]);
static KINDS_78: KindSet = KindSet::new(&[token::DEF_KW]);
static KINDS_79: KindSet = KindSet::new(&[node::PARAMETERS]);
static KINDS_80: KindSet = KindSet::new(&[token::MINUS_GREATER]);
static KINDS_81: KindSet = KindSet::new(&[token::CLASS_KW]);
static KINDS_82: KindSet = KindSet::new(&[node::BINARY_OP, node::UNARY_OP, node::STARRED, node::NAMED_EXPR, node::CONDITIONAL, node::LAMBDEF, node::BOOL_OP, node::COMPARISON, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::OLD_KEYWORD_ARGUMENT, node::KEYWORD_ARGUMENT, node::DOUBLE_STARRED, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_83: KindSet = KindSet::new(&[node::PARAM, node::STAR_PARAM, node::DOUBLE_STAR_PARAM, node::SLASH, node::TUPLE_PARAM]);
static KINDS_84: KindSet = KindSet::new(&[token::STAR_STAR]);
static KINDS_85: KindSet = KindSet::new(&[token::SLASH]);
static KINDS_86: KindSet = KindSet::new(&[node::FPLIST]);
static KINDS_87: KindSet = KindSet::new(&[node::NAME]);
static KINDS_88: KindSet = KindSet::new(&[token::LEFT_BRACKET]);
static KINDS_89: KindSet = KindSet::new(&[node::TYPE_VAR, node::TYPE_VAR_TUPLE, node::PARAM_SPEC]);
static KINDS_90: KindSet = KindSet::new(&[token::RIGHT_BRACKET]);
static KINDS_91: KindSet = KindSet::new(&[token::MATCH_KW]);
static KINDS_92: KindSet = KindSet::new(&[node::TESTLIST, node::BINARY_OP, node::UNARY_OP, node::STARRED, node::NAMED_EXPR, node::CONDITIONAL, node::LAMBDEF, node::BOOL_OP, node::COMPARISON, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_93: KindSet = KindSet::new(&[node::CASES]);
static KINDS_94: KindSet = KindSet::new(&[node::BINARY_OP, node::UNARY_OP, node::STARRED, node::NAMED_EXPR, node::CONDITIONAL, node::LAMBDEF, node::BOOL_OP, node::COMPARISON, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::SLICE, node::SPACED_ELLIPSIS, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_95: KindSet = KindSet::new(&[node::CASE_CLAUSE]);
static KINDS_96: KindSet = KindSet::new(&[token::CASE_KW]);
static KINDS_97: KindSet = KindSet::new(&[node::SEQUENCE_PATTERN, node::STAR_PATTERN, node::AS_PATTERN, node::OR_PATTERN, node::LITERAL_PATTERN, node::CAPTURE_PATTERN, node::VALUE_PATTERN, node::CLASS_PATTERN, node::GROUP_PATTERN, node::MAPPING_PATTERN]);
static KINDS_98: KindSet = KindSet::new(&[node::SEQUENCE_PATTERN, node::AS_PATTERN, node::OR_PATTERN, node::LITERAL_PATTERN, node::CAPTURE_PATTERN, node::VALUE_PATTERN, node::CLASS_PATTERN, node::GROUP_PATTERN, node::MAPPING_PATTERN]);
static KINDS_99: KindSet = KindSet::new(&[node::STAR_PATTERN]);
static KINDS_100: KindSet = KindSet::new(&[node::SEQUENCE_PATTERN, node::OR_PATTERN, node::LITERAL_PATTERN, node::CAPTURE_PATTERN, node::VALUE_PATTERN, node::CLASS_PATTERN, node::GROUP_PATTERN, node::MAPPING_PATTERN]);
static KINDS_101: KindSet = KindSet::new(&[node::SEQUENCE_PATTERN, node::LITERAL_PATTERN, node::CAPTURE_PATTERN, node::VALUE_PATTERN, node::CLASS_PATTERN, node::GROUP_PATTERN, node::MAPPING_PATTERN]);
static KINDS_102: KindSet = KindSet::new(&[token::PIPE]);
static KINDS_103: KindSet = KindSet::new(&[node::BINARY_OP, node::UNARY_OP, node::NUMBER]);
static KINDS_104: KindSet = KindSet::new(&[node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_105: KindSet = KindSet::new(&[node::CONSTANT]);
static KINDS_106: KindSet = KindSet::new(&[node::KEYWORD_PATTERN]);
static KINDS_107: KindSet = KindSet::new(&[token::LEFT_BRACE]);
static KINDS_108: KindSet = KindSet::new(&[node::DOUBLE_STAR_PATTERN]);
static KINDS_109: KindSet = KindSet::new(&[token::RIGHT_BRACE]);
static KINDS_110: KindSet = KindSet::new(&[node::UNARY_OP, node::NUMBER]);
static KINDS_111: KindSet = KindSet::new(&[token::PLUS]);
static KINDS_112: KindSet = KindSet::new(&[token::MINUS]);
static KINDS_113: KindSet = KindSet::new(&[node::NUMBER]);
static KINDS_114: KindSet = KindSet::new(&[token::CARET]);
static KINDS_115: KindSet = KindSet::new(&[token::AMP]);
static KINDS_116: KindSet = KindSet::new(&[token::LESS_LESS]);
static KINDS_117: KindSet = KindSet::new(&[token::SLASH_SLASH]);
static KINDS_118: KindSet = KindSet::new(&[token::PERCENT]);
static KINDS_119: KindSet = KindSet::new(&[node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_120: KindSet = KindSet::new(&[token::NOT_KW]);
static KINDS_121: KindSet = KindSet::new(&[node::BINARY_OP, node::UNARY_OP, node::COMPARISON, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_122: KindSet = KindSet::new(&[token::TILDE]);
static KINDS_123: KindSet = KindSet::new(&[token::YIELD_KW]);
static KINDS_124: KindSet = KindSet::new(&[token::COLON_EQUAL]);
static KINDS_125: KindSet = KindSet::new(&[node::BINARY_OP, node::UNARY_OP, node::BOOL_OP, node::COMPARISON, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_126: KindSet = KindSet::new(&[token::LAMBDA_KW]);
static KINDS_127: KindSet = KindSet::new(&[node::LAMBDEF]);
static KINDS_128: KindSet = KindSet::new(&[token::OR_KW]);
static KINDS_129: KindSet = KindSet::new(&[token::AND_KW]);
static KINDS_130: KindSet = KindSet::new(&[token::IN_KW, token::LESS, token::GREATER, token::EQUAL_EQUAL, token::GREATER_EQUAL, token::LESS_EQUAL, token::BANG_EQUAL, token::LESS_GREATER, token::IS_KW, node::COMP_OP]);
static KINDS_131: KindSet = KindSet::new(&[token::IS_KW]);
static KINDS_132: KindSet = KindSet::new(&[token::AWAIT_KW]);
static KINDS_133: KindSet = KindSet::new(&[node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_134: KindSet = KindSet::new(&[node::TESTLIST, node::BINARY_OP, node::UNARY_OP, node::STARRED, node::NAMED_EXPR, node::CONDITIONAL, node::LAMBDEF, node::BOOL_OP, node::COMPARISON, node::AWAIT_EXPR, node::ATTRIBUTE, node::CALL, node::SUBSCRIPT, node::GENERATOR, node::SLICE, node::SPACED_ELLIPSIS, node::GROUP, node::TUPLE, node::LIST, node::LIST_COMP, node::SET, node::SET_COMP, node::DICT, node::DICT_COMP, node::ELLIPSIS, node::REPR, node::NAME, node::NUMBER, node::CONSTANT, node::CONCATENATION, node::STRING, node::FSTRING, node::TSTRING]);
static KINDS_135: KindSet = KindSet::new(&[node::COMP_FOR]);
static KINDS_136: KindSet = KindSet::new(&[node::COMP_IF, node::OLD_COMP_IF]);
static KINDS_137: KindSet = KindSet::new(&[node::COMP_FOR, node::OLD_COMP_FOR]);
static KINDS_138: KindSet = KindSet::new(&[node::COMP_FOR, node::COMP_IF, node::OLD_COMP_IF, node::OLD_COMP_FOR]);
static KINDS_139: KindSet = KindSet::new(&[node::DOUBLE_STARRED]);
static KINDS_140: KindSet = KindSet::new(&[token::BACKTICK]);
static KINDS_141: KindSet = KindSet::new(&[token::NUMBER]);
static KINDS_142: KindSet = KindSet::new(&[token::TRUE_KW]);
static KINDS_143: KindSet = KindSet::new(&[token::FALSE_KW]);
static KINDS_144: KindSet = KindSet::new(&[token::NONE_KW]);
static KINDS_145: KindSet = KindSet::new(&[node::STRING]);
static KINDS_146: KindSet = KindSet::new(&[node::FSTRING]);
static KINDS_147: KindSet = KindSet::new(&[node::TSTRING]);
static KINDS_148: KindSet = KindSet::new(&[token::STRING]);
static KINDS_149: KindSet = KindSet::new(&[token::FSTRING_START]);
static KINDS_150: KindSet = KindSet::new(&[token::FSTRING_MIDDLE]);
static KINDS_151: KindSet = KindSet::new(&[node::FIELD]);
static KINDS_152: KindSet = KindSet::new(&[token::FSTRING_END]);
static KINDS_153: KindSet = KindSet::new(&[token::TSTRING_START]);
static KINDS_154: KindSet = KindSet::new(&[token::TSTRING_MIDDLE]);
static KINDS_155: KindSet = KindSet::new(&[token::TSTRING_END]);
static KINDS_156: KindSet = KindSet::new(&[token::BANG]);
static KINDS_157: KindSet = KindSet::new(&[node::FORMAT_SPEC]);
