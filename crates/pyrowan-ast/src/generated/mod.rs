// Generated from grammar/Grammar.txt by `cargo xtask codegen`. Do not edit.

//! Maps each kind of node to its `visit_` method, so that a missing method does not compile.

/// Expands to `$select!(method)` for a `$kind` that `stmt` yields, and to `$fallback` otherwise.
macro_rules! dispatch_stmt {
    ($kind:expr, $select:ident, $fallback:expr) => {
        match $kind {
            pyrowan_syntax::node::EXPR_STMT => $select!(visit_expr_stmt),
            pyrowan_syntax::node::ASSIGN => $select!(visit_assign),
            pyrowan_syntax::node::AUG_ASSIGN => $select!(visit_aug_assign),
            pyrowan_syntax::node::ANN_ASSIGN => $select!(visit_ann_assign),
            pyrowan_syntax::node::DEL_STMT => $select!(visit_del_stmt),
            pyrowan_syntax::node::PASS_STMT => $select!(visit_pass_stmt),
            pyrowan_syntax::node::BREAK_STMT => $select!(visit_break_stmt),
            pyrowan_syntax::node::CONTINUE_STMT => $select!(visit_continue_stmt),
            pyrowan_syntax::node::RETURN_STMT => $select!(visit_return_stmt),
            pyrowan_syntax::node::RAISE_STMT => $select!(visit_raise_stmt),
            pyrowan_syntax::node::OLD_RAISE_STMT => $select!(visit_old_raise_stmt),
            pyrowan_syntax::node::ASSERT_STMT => $select!(visit_assert_stmt),
            pyrowan_syntax::node::GLOBAL_STMT => $select!(visit_global_stmt),
            pyrowan_syntax::node::NONLOCAL_STMT => $select!(visit_nonlocal_stmt),
            pyrowan_syntax::node::TYPE_ALIAS => $select!(visit_type_alias),
            pyrowan_syntax::node::IMPORT_NAME => $select!(visit_import_name),
            pyrowan_syntax::node::IMPORT_FROM => $select!(visit_import_from),
            pyrowan_syntax::node::PRINT_STMT => $select!(visit_print_stmt),
            pyrowan_syntax::node::EXEC_STMT => $select!(visit_exec_stmt),
            pyrowan_syntax::node::IF_STMT => $select!(visit_if_stmt),
            pyrowan_syntax::node::WHILE_STMT => $select!(visit_while_stmt),
            pyrowan_syntax::node::FOR_STMT => $select!(visit_for_stmt),
            pyrowan_syntax::node::TRY_STMT => $select!(visit_try_stmt),
            pyrowan_syntax::node::WITH_STMT => $select!(visit_with_stmt),
            pyrowan_syntax::node::DECORATED => $select!(visit_decorated),
            pyrowan_syntax::node::FUNCDEF => $select!(visit_funcdef),
            pyrowan_syntax::node::CLASSDEF => $select!(visit_classdef),
            pyrowan_syntax::node::MATCH_STMT => $select!(visit_match_stmt),
            _ => $fallback,
        }
    };
}
pub(crate) use dispatch_stmt;

/// Expands to `$select!(method)` for a `$kind` that `expr` yields, and to `$fallback` otherwise.
macro_rules! dispatch_expr {
    ($kind:expr, $select:ident, $fallback:expr) => {
        match $kind {
            pyrowan_syntax::node::TESTLIST => $select!(visit_testlist),
            pyrowan_syntax::node::BINARY_OP => $select!(visit_binary_op),
            pyrowan_syntax::node::UNARY_OP => $select!(visit_unary_op),
            pyrowan_syntax::node::YIELD_EXPR => $select!(visit_yield_expr),
            pyrowan_syntax::node::YIELD_FROM => $select!(visit_yield_from),
            pyrowan_syntax::node::STARRED => $select!(visit_starred),
            pyrowan_syntax::node::NAMED_EXPR => $select!(visit_named_expr),
            pyrowan_syntax::node::CONDITIONAL => $select!(visit_conditional),
            pyrowan_syntax::node::LAMBDEF => $select!(visit_lambdef),
            pyrowan_syntax::node::BOOL_OP => $select!(visit_bool_op),
            pyrowan_syntax::node::COMPARISON => $select!(visit_comparison),
            pyrowan_syntax::node::AWAIT_EXPR => $select!(visit_await_expr),
            pyrowan_syntax::node::ATTRIBUTE => $select!(visit_attribute),
            pyrowan_syntax::node::CALL => $select!(visit_call),
            pyrowan_syntax::node::SUBSCRIPT => $select!(visit_subscript),
            pyrowan_syntax::node::GENERATOR => $select!(visit_generator),
            pyrowan_syntax::node::SLICE => $select!(visit_slice),
            pyrowan_syntax::node::SPACED_ELLIPSIS => $select!(visit_spaced_ellipsis),
            pyrowan_syntax::node::GROUP => $select!(visit_group),
            pyrowan_syntax::node::TUPLE => $select!(visit_tuple),
            pyrowan_syntax::node::LIST => $select!(visit_list),
            pyrowan_syntax::node::LIST_COMP => $select!(visit_list_comp),
            pyrowan_syntax::node::SET => $select!(visit_set),
            pyrowan_syntax::node::SET_COMP => $select!(visit_set_comp),
            pyrowan_syntax::node::DICT => $select!(visit_dict),
            pyrowan_syntax::node::DICT_COMP => $select!(visit_dict_comp),
            pyrowan_syntax::node::ELLIPSIS => $select!(visit_ellipsis),
            pyrowan_syntax::node::REPR => $select!(visit_repr),
            pyrowan_syntax::node::NAME => $select!(visit_name),
            pyrowan_syntax::node::NUMBER => $select!(visit_number),
            pyrowan_syntax::node::CONSTANT => $select!(visit_constant),
            pyrowan_syntax::node::CONCATENATION => $select!(visit_concatenation),
            pyrowan_syntax::node::STRING => $select!(visit_string),
            pyrowan_syntax::node::FSTRING => $select!(visit_fstring),
            pyrowan_syntax::node::TSTRING => $select!(visit_tstring),
            _ => $fallback,
        }
    };
}
pub(crate) use dispatch_expr;

/// Expands to `$select!(method)` for a `$kind` that `pattern` yields, and to `$fallback` otherwise.
macro_rules! dispatch_pattern {
    ($kind:expr, $select:ident, $fallback:expr) => {
        match $kind {
            pyrowan_syntax::node::SEQUENCE_PATTERN => $select!(visit_sequence_pattern),
            pyrowan_syntax::node::STAR_PATTERN => $select!(visit_star_pattern),
            pyrowan_syntax::node::AS_PATTERN => $select!(visit_as_pattern),
            pyrowan_syntax::node::OR_PATTERN => $select!(visit_or_pattern),
            pyrowan_syntax::node::LITERAL_PATTERN => $select!(visit_literal_pattern),
            pyrowan_syntax::node::CAPTURE_PATTERN => $select!(visit_capture_pattern),
            pyrowan_syntax::node::VALUE_PATTERN => $select!(visit_value_pattern),
            pyrowan_syntax::node::CLASS_PATTERN => $select!(visit_class_pattern),
            pyrowan_syntax::node::GROUP_PATTERN => $select!(visit_group_pattern),
            pyrowan_syntax::node::MAPPING_PATTERN => $select!(visit_mapping_pattern),
            _ => $fallback,
        }
    };
}
pub(crate) use dispatch_pattern;
