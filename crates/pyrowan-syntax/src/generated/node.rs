// Generated from grammar/Grammar.txt by `cargo xtask codegen`. Do not edit.

//! The kinds of node.

use pyrowan_parser as runtime;

/// `` error ``
pub const ERROR: runtime::Kind = runtime::Kind(256);
/// `` fragment ``
pub const FRAGMENT: runtime::Kind = runtime::Kind(257);
/// `` file_input ``
pub const FILE_INPUT: runtime::Kind = runtime::Kind(258);
/// `` single_input ``
pub const SINGLE_INPUT: runtime::Kind = runtime::Kind(259);
/// `` eval_input ``
pub const EVAL_INPUT: runtime::Kind = runtime::Kind(260);
/// `` suite ``
pub const SUITE: runtime::Kind = runtime::Kind(261);
/// `` expr_stmt ``
pub const EXPR_STMT: runtime::Kind = runtime::Kind(262);
/// `` assign ``
pub const ASSIGN: runtime::Kind = runtime::Kind(263);
/// `` aug_assign ``
pub const AUG_ASSIGN: runtime::Kind = runtime::Kind(264);
/// `` ann_assign ``
pub const ANN_ASSIGN: runtime::Kind = runtime::Kind(265);
/// `` del_stmt ``
pub const DEL_STMT: runtime::Kind = runtime::Kind(266);
/// `` pass_stmt ``
pub const PASS_STMT: runtime::Kind = runtime::Kind(267);
/// `` break_stmt ``
pub const BREAK_STMT: runtime::Kind = runtime::Kind(268);
/// `` continue_stmt ``
pub const CONTINUE_STMT: runtime::Kind = runtime::Kind(269);
/// `` return_stmt ``
pub const RETURN_STMT: runtime::Kind = runtime::Kind(270);
/// `` raise_stmt ``
pub const RAISE_STMT: runtime::Kind = runtime::Kind(271);
/// `` old_raise_stmt ``
pub const OLD_RAISE_STMT: runtime::Kind = runtime::Kind(272);
/// `` assert_stmt ``
pub const ASSERT_STMT: runtime::Kind = runtime::Kind(273);
/// `` global_stmt ``
pub const GLOBAL_STMT: runtime::Kind = runtime::Kind(274);
/// `` nonlocal_stmt ``
pub const NONLOCAL_STMT: runtime::Kind = runtime::Kind(275);
/// `` type_alias ``
pub const TYPE_ALIAS: runtime::Kind = runtime::Kind(276);
/// `` import_name ``
pub const IMPORT_NAME: runtime::Kind = runtime::Kind(277);
/// `` import_from ``
pub const IMPORT_FROM: runtime::Kind = runtime::Kind(278);
/// `` import_as_name ``
pub const IMPORT_AS_NAME: runtime::Kind = runtime::Kind(279);
/// `` dotted_as_name ``
pub const DOTTED_AS_NAME: runtime::Kind = runtime::Kind(280);
/// `` dotted_name ``
pub const DOTTED_NAME: runtime::Kind = runtime::Kind(281);
/// `` print_stmt ``
pub const PRINT_STMT: runtime::Kind = runtime::Kind(282);
/// `` print_target ``
pub const PRINT_TARGET: runtime::Kind = runtime::Kind(283);
/// `` exec_stmt ``
pub const EXEC_STMT: runtime::Kind = runtime::Kind(284);
/// `` if_stmt ``
pub const IF_STMT: runtime::Kind = runtime::Kind(285);
/// `` elif_clause ``
pub const ELIF_CLAUSE: runtime::Kind = runtime::Kind(286);
/// `` else_clause ``
pub const ELSE_CLAUSE: runtime::Kind = runtime::Kind(287);
/// `` while_stmt ``
pub const WHILE_STMT: runtime::Kind = runtime::Kind(288);
/// `` for_stmt ``
pub const FOR_STMT: runtime::Kind = runtime::Kind(289);
/// `` try_stmt ``
pub const TRY_STMT: runtime::Kind = runtime::Kind(290);
/// `` finally_clause ``
pub const FINALLY_CLAUSE: runtime::Kind = runtime::Kind(291);
/// `` except_clause ``
pub const EXCEPT_CLAUSE: runtime::Kind = runtime::Kind(292);
/// `` old_except_clause ``
pub const OLD_EXCEPT_CLAUSE: runtime::Kind = runtime::Kind(293);
/// `` with_stmt ``
pub const WITH_STMT: runtime::Kind = runtime::Kind(294);
/// `` with_item ``
pub const WITH_ITEM: runtime::Kind = runtime::Kind(295);
/// `` decorated ``
pub const DECORATED: runtime::Kind = runtime::Kind(296);
/// `` decorator ``
pub const DECORATOR: runtime::Kind = runtime::Kind(297);
/// `` funcdef ``
pub const FUNCDEF: runtime::Kind = runtime::Kind(298);
/// `` classdef ``
pub const CLASSDEF: runtime::Kind = runtime::Kind(299);
/// `` parameters ``
pub const PARAMETERS: runtime::Kind = runtime::Kind(300);
/// `` param ``
pub const PARAM: runtime::Kind = runtime::Kind(301);
/// `` star_param ``
pub const STAR_PARAM: runtime::Kind = runtime::Kind(302);
/// `` double_star_param ``
pub const DOUBLE_STAR_PARAM: runtime::Kind = runtime::Kind(303);
/// `` slash ``
pub const SLASH: runtime::Kind = runtime::Kind(304);
/// `` tuple_param ``
pub const TUPLE_PARAM: runtime::Kind = runtime::Kind(305);
/// `` fplist ``
pub const FPLIST: runtime::Kind = runtime::Kind(306);
/// `` type_params ``
pub const TYPE_PARAMS: runtime::Kind = runtime::Kind(307);
/// `` type_var ``
pub const TYPE_VAR: runtime::Kind = runtime::Kind(308);
/// `` type_var_tuple ``
pub const TYPE_VAR_TUPLE: runtime::Kind = runtime::Kind(309);
/// `` param_spec ``
pub const PARAM_SPEC: runtime::Kind = runtime::Kind(310);
/// `` match_stmt ``
pub const MATCH_STMT: runtime::Kind = runtime::Kind(311);
/// `` testlist ``
pub const TESTLIST: runtime::Kind = runtime::Kind(312);
/// `` cases ``
pub const CASES: runtime::Kind = runtime::Kind(313);
/// `` case_clause ``
pub const CASE_CLAUSE: runtime::Kind = runtime::Kind(314);
/// `` sequence_pattern ``
pub const SEQUENCE_PATTERN: runtime::Kind = runtime::Kind(315);
/// `` star_pattern ``
pub const STAR_PATTERN: runtime::Kind = runtime::Kind(316);
/// `` as_pattern ``
pub const AS_PATTERN: runtime::Kind = runtime::Kind(317);
/// `` or_pattern ``
pub const OR_PATTERN: runtime::Kind = runtime::Kind(318);
/// `` literal_pattern ``
pub const LITERAL_PATTERN: runtime::Kind = runtime::Kind(319);
/// `` capture_pattern ``
pub const CAPTURE_PATTERN: runtime::Kind = runtime::Kind(320);
/// `` value_pattern ``
pub const VALUE_PATTERN: runtime::Kind = runtime::Kind(321);
/// `` class_pattern ``
pub const CLASS_PATTERN: runtime::Kind = runtime::Kind(322);
/// `` group_pattern ``
pub const GROUP_PATTERN: runtime::Kind = runtime::Kind(323);
/// `` mapping_pattern ``
pub const MAPPING_PATTERN: runtime::Kind = runtime::Kind(324);
/// `` binary_op ``
pub const BINARY_OP: runtime::Kind = runtime::Kind(325);
/// `` unary_op ``
pub const UNARY_OP: runtime::Kind = runtime::Kind(326);
/// `` keyword_pattern ``
pub const KEYWORD_PATTERN: runtime::Kind = runtime::Kind(327);
/// `` double_star_pattern ``
pub const DOUBLE_STAR_PATTERN: runtime::Kind = runtime::Kind(328);
/// `` yield_expr ``
pub const YIELD_EXPR: runtime::Kind = runtime::Kind(329);
/// `` yield_from ``
pub const YIELD_FROM: runtime::Kind = runtime::Kind(330);
/// `` starred ``
pub const STARRED: runtime::Kind = runtime::Kind(331);
/// `` named_expr ``
pub const NAMED_EXPR: runtime::Kind = runtime::Kind(332);
/// `` conditional ``
pub const CONDITIONAL: runtime::Kind = runtime::Kind(333);
/// `` lambdef ``
pub const LAMBDEF: runtime::Kind = runtime::Kind(334);
/// `` bool_op ``
pub const BOOL_OP: runtime::Kind = runtime::Kind(335);
/// `` comparison ``
pub const COMPARISON: runtime::Kind = runtime::Kind(336);
/// `` comp_op ``
pub const COMP_OP: runtime::Kind = runtime::Kind(337);
/// `` await_expr ``
pub const AWAIT_EXPR: runtime::Kind = runtime::Kind(338);
/// `` attribute ``
pub const ATTRIBUTE: runtime::Kind = runtime::Kind(339);
/// `` call ``
pub const CALL: runtime::Kind = runtime::Kind(340);
/// `` subscript ``
pub const SUBSCRIPT: runtime::Kind = runtime::Kind(341);
/// `` generator ``
pub const GENERATOR: runtime::Kind = runtime::Kind(342);
/// `` old_keyword_argument ``
pub const OLD_KEYWORD_ARGUMENT: runtime::Kind = runtime::Kind(343);
/// `` keyword_argument ``
pub const KEYWORD_ARGUMENT: runtime::Kind = runtime::Kind(344);
/// `` double_starred ``
pub const DOUBLE_STARRED: runtime::Kind = runtime::Kind(345);
/// `` slice ``
pub const SLICE: runtime::Kind = runtime::Kind(346);
/// `` spaced_ellipsis ``
pub const SPACED_ELLIPSIS: runtime::Kind = runtime::Kind(347);
/// `` group ``
pub const GROUP: runtime::Kind = runtime::Kind(348);
/// `` tuple ``
pub const TUPLE: runtime::Kind = runtime::Kind(349);
/// `` list ``
pub const LIST: runtime::Kind = runtime::Kind(350);
/// `` list_comp ``
pub const LIST_COMP: runtime::Kind = runtime::Kind(351);
/// `` set ``
pub const SET: runtime::Kind = runtime::Kind(352);
/// `` set_comp ``
pub const SET_COMP: runtime::Kind = runtime::Kind(353);
/// `` dict ``
pub const DICT: runtime::Kind = runtime::Kind(354);
/// `` dict_comp ``
pub const DICT_COMP: runtime::Kind = runtime::Kind(355);
/// `` ellipsis ``
pub const ELLIPSIS: runtime::Kind = runtime::Kind(356);
/// `` repr ``
pub const REPR: runtime::Kind = runtime::Kind(357);
/// `` name ``
pub const NAME: runtime::Kind = runtime::Kind(358);
/// `` number ``
pub const NUMBER: runtime::Kind = runtime::Kind(359);
/// `` constant ``
pub const CONSTANT: runtime::Kind = runtime::Kind(360);
/// `` comp_for ``
pub const COMP_FOR: runtime::Kind = runtime::Kind(361);
/// `` comp_if ``
pub const COMP_IF: runtime::Kind = runtime::Kind(362);
/// `` old_comp_if ``
pub const OLD_COMP_IF: runtime::Kind = runtime::Kind(363);
/// `` old_comp_for ``
pub const OLD_COMP_FOR: runtime::Kind = runtime::Kind(364);
/// `` concatenation ``
pub const CONCATENATION: runtime::Kind = runtime::Kind(365);
/// `` string ``
pub const STRING: runtime::Kind = runtime::Kind(366);
/// `` fstring ``
pub const FSTRING: runtime::Kind = runtime::Kind(367);
/// `` tstring ``
pub const TSTRING: runtime::Kind = runtime::Kind(368);
/// `` field ``
pub const FIELD: runtime::Kind = runtime::Kind(369);
/// `` format_spec ``
pub const FORMAT_SPEC: runtime::Kind = runtime::Kind(370);
