// Generated from grammar/Grammar.txt by `cargo xtask codegen`. Do not edit.

//! The kinds of token.

use pyrowan_parser as runtime;

/// `` EOF ``
pub const EOF: runtime::Kind = runtime::Kind(0);
/// `` ENDMARKER ``
pub const ENDMARKER: runtime::Kind = runtime::Kind(1);
/// `` NAME ``
pub const NAME: runtime::Kind = runtime::Kind(2);
/// `` NUMBER ``
pub const NUMBER: runtime::Kind = runtime::Kind(3);
/// `` STRING ``
pub const STRING: runtime::Kind = runtime::Kind(4);
/// `` NEWLINE ``
pub const NEWLINE: runtime::Kind = runtime::Kind(5);
/// `` INDENT ``
pub const INDENT: runtime::Kind = runtime::Kind(6);
/// `` DEDENT ``
pub const DEDENT: runtime::Kind = runtime::Kind(7);
/// `` FSTRING_START ``
pub const FSTRING_START: runtime::Kind = runtime::Kind(8);
/// `` FSTRING_MIDDLE ``
pub const FSTRING_MIDDLE: runtime::Kind = runtime::Kind(9);
/// `` FSTRING_END ``
pub const FSTRING_END: runtime::Kind = runtime::Kind(10);
/// `` TSTRING_START ``
pub const TSTRING_START: runtime::Kind = runtime::Kind(11);
/// `` TSTRING_MIDDLE ``
pub const TSTRING_MIDDLE: runtime::Kind = runtime::Kind(12);
/// `` TSTRING_END ``
pub const TSTRING_END: runtime::Kind = runtime::Kind(13);
/// `` ERRORTOKEN ``
pub const ERRORTOKEN: runtime::Kind = runtime::Kind(14);
/// `` WHITESPACE ``
pub const WHITESPACE: runtime::Kind = runtime::Kind(15);
/// `` COMMENT ``
pub const COMMENT: runtime::Kind = runtime::Kind(16);
/// `` NL ``
pub const NL: runtime::Kind = runtime::Kind(17);
/// `` CONTINUATION ``
pub const CONTINUATION: runtime::Kind = runtime::Kind(18);
/// `` BOM ``
pub const BOM: runtime::Kind = runtime::Kind(19);
/// `` FOREIGN_LINE ``
pub const FOREIGN_LINE: runtime::Kind = runtime::Kind(20);
/// `` NODE_END ``
pub const NODE_END: runtime::Kind = runtime::Kind(21);
/// `` ( ``
pub const LEFT_PAREN: runtime::Kind = runtime::Kind(22);
/// `` ) ``
pub const RIGHT_PAREN: runtime::Kind = runtime::Kind(23);
/// `` [ ``
pub const LEFT_BRACKET: runtime::Kind = runtime::Kind(24);
/// `` ] ``
pub const RIGHT_BRACKET: runtime::Kind = runtime::Kind(25);
/// `` { ``
pub const LEFT_BRACE: runtime::Kind = runtime::Kind(26);
/// `` } ``
pub const RIGHT_BRACE: runtime::Kind = runtime::Kind(27);
/// `` : ``
pub const COLON: runtime::Kind = runtime::Kind(28);
/// `` ; ``
pub const SEMICOLON: runtime::Kind = runtime::Kind(29);
/// `` = ``
pub const EQUAL: runtime::Kind = runtime::Kind(30);
/// `` += ``
pub const PLUS_EQUAL: runtime::Kind = runtime::Kind(31);
/// `` -= ``
pub const MINUS_EQUAL: runtime::Kind = runtime::Kind(32);
/// `` *= ``
pub const STAR_EQUAL: runtime::Kind = runtime::Kind(33);
/// `` @= ``
pub const AT_EQUAL: runtime::Kind = runtime::Kind(34);
/// `` /= ``
pub const SLASH_EQUAL: runtime::Kind = runtime::Kind(35);
/// `` //= ``
pub const SLASH_SLASH_EQUAL: runtime::Kind = runtime::Kind(36);
/// `` %= ``
pub const PERCENT_EQUAL: runtime::Kind = runtime::Kind(37);
/// `` **= ``
pub const STAR_STAR_EQUAL: runtime::Kind = runtime::Kind(38);
/// `` &= ``
pub const AMP_EQUAL: runtime::Kind = runtime::Kind(39);
/// `` |= ``
pub const PIPE_EQUAL: runtime::Kind = runtime::Kind(40);
/// `` ^= ``
pub const CARET_EQUAL: runtime::Kind = runtime::Kind(41);
/// `` <<= ``
pub const LESS_LESS_EQUAL: runtime::Kind = runtime::Kind(42);
/// `` >>= ``
pub const GREATER_GREATER_EQUAL: runtime::Kind = runtime::Kind(43);
/// `` del ``
pub const DEL_KW: runtime::Kind = runtime::Kind(44);
/// `` , ``
pub const COMMA: runtime::Kind = runtime::Kind(45);
/// `` pass ``
pub const PASS_KW: runtime::Kind = runtime::Kind(46);
/// `` break ``
pub const BREAK_KW: runtime::Kind = runtime::Kind(47);
/// `` continue ``
pub const CONTINUE_KW: runtime::Kind = runtime::Kind(48);
/// `` return ``
pub const RETURN_KW: runtime::Kind = runtime::Kind(49);
/// `` raise ``
pub const RAISE_KW: runtime::Kind = runtime::Kind(50);
/// `` from ``
pub const FROM_KW: runtime::Kind = runtime::Kind(51);
/// `` assert ``
pub const ASSERT_KW: runtime::Kind = runtime::Kind(52);
/// `` global ``
pub const GLOBAL_KW: runtime::Kind = runtime::Kind(53);
/// `` nonlocal ``
pub const NONLOCAL_KW: runtime::Kind = runtime::Kind(54);
/// `` type ``
pub const TYPE_KW: runtime::Kind = runtime::Kind(55);
/// `` lazy ``
pub const LAZY_KW: runtime::Kind = runtime::Kind(56);
/// `` import ``
pub const IMPORT_KW: runtime::Kind = runtime::Kind(57);
/// `` . ``
pub const DOT: runtime::Kind = runtime::Kind(58);
/// `` ... ``
pub const DOT_DOT_DOT: runtime::Kind = runtime::Kind(59);
/// `` * ``
pub const STAR: runtime::Kind = runtime::Kind(60);
/// `` as ``
pub const AS_KW: runtime::Kind = runtime::Kind(61);
/// `` print ``
pub const PRINT_KW: runtime::Kind = runtime::Kind(62);
/// `` >> ``
pub const GREATER_GREATER: runtime::Kind = runtime::Kind(63);
/// `` exec ``
pub const EXEC_KW: runtime::Kind = runtime::Kind(64);
/// `` in ``
pub const IN_KW: runtime::Kind = runtime::Kind(65);
/// `` if ``
pub const IF_KW: runtime::Kind = runtime::Kind(66);
/// `` elif ``
pub const ELIF_KW: runtime::Kind = runtime::Kind(67);
/// `` else ``
pub const ELSE_KW: runtime::Kind = runtime::Kind(68);
/// `` while ``
pub const WHILE_KW: runtime::Kind = runtime::Kind(69);
/// `` for ``
pub const FOR_KW: runtime::Kind = runtime::Kind(70);
/// `` async ``
pub const ASYNC_KW: runtime::Kind = runtime::Kind(71);
/// `` try ``
pub const TRY_KW: runtime::Kind = runtime::Kind(72);
/// `` finally ``
pub const FINALLY_KW: runtime::Kind = runtime::Kind(73);
/// `` except ``
pub const EXCEPT_KW: runtime::Kind = runtime::Kind(74);
/// `` with ``
pub const WITH_KW: runtime::Kind = runtime::Kind(75);
/// `` @ ``
pub const AT: runtime::Kind = runtime::Kind(76);
/// `` def ``
pub const DEF_KW: runtime::Kind = runtime::Kind(77);
/// `` -> ``
pub const MINUS_GREATER: runtime::Kind = runtime::Kind(78);
/// `` class ``
pub const CLASS_KW: runtime::Kind = runtime::Kind(79);
/// `` ** ``
pub const STAR_STAR: runtime::Kind = runtime::Kind(80);
/// `` / ``
pub const SLASH: runtime::Kind = runtime::Kind(81);
/// `` match ``
pub const MATCH_KW: runtime::Kind = runtime::Kind(82);
/// `` case ``
pub const CASE_KW: runtime::Kind = runtime::Kind(83);
/// `` | ``
pub const PIPE: runtime::Kind = runtime::Kind(84);
/// `` + ``
pub const PLUS: runtime::Kind = runtime::Kind(85);
/// `` - ``
pub const MINUS: runtime::Kind = runtime::Kind(86);
/// `` yield ``
pub const YIELD_KW: runtime::Kind = runtime::Kind(87);
/// `` := ``
pub const COLON_EQUAL: runtime::Kind = runtime::Kind(88);
/// `` lambda ``
pub const LAMBDA_KW: runtime::Kind = runtime::Kind(89);
/// `` or ``
pub const OR_KW: runtime::Kind = runtime::Kind(90);
/// `` and ``
pub const AND_KW: runtime::Kind = runtime::Kind(91);
/// `` not ``
pub const NOT_KW: runtime::Kind = runtime::Kind(92);
/// `` < ``
pub const LESS: runtime::Kind = runtime::Kind(93);
/// `` > ``
pub const GREATER: runtime::Kind = runtime::Kind(94);
/// `` == ``
pub const EQUAL_EQUAL: runtime::Kind = runtime::Kind(95);
/// `` >= ``
pub const GREATER_EQUAL: runtime::Kind = runtime::Kind(96);
/// `` <= ``
pub const LESS_EQUAL: runtime::Kind = runtime::Kind(97);
/// `` != ``
pub const BANG_EQUAL: runtime::Kind = runtime::Kind(98);
/// `` <> ``
pub const LESS_GREATER: runtime::Kind = runtime::Kind(99);
/// `` is ``
pub const IS_KW: runtime::Kind = runtime::Kind(100);
/// `` ^ ``
pub const CARET: runtime::Kind = runtime::Kind(101);
/// `` & ``
pub const AMP: runtime::Kind = runtime::Kind(102);
/// `` << ``
pub const LESS_LESS: runtime::Kind = runtime::Kind(103);
/// `` // ``
pub const SLASH_SLASH: runtime::Kind = runtime::Kind(104);
/// `` % ``
pub const PERCENT: runtime::Kind = runtime::Kind(105);
/// `` ~ ``
pub const TILDE: runtime::Kind = runtime::Kind(106);
/// `` await ``
pub const AWAIT_KW: runtime::Kind = runtime::Kind(107);
/// `` ` ``
pub const BACKTICK: runtime::Kind = runtime::Kind(108);
/// `` True ``
pub const TRUE_KW: runtime::Kind = runtime::Kind(109);
/// `` False ``
pub const FALSE_KW: runtime::Kind = runtime::Kind(110);
/// `` None ``
pub const NONE_KW: runtime::Kind = runtime::Kind(111);
/// `` ! ``
pub const BANG: runtime::Kind = runtime::Kind(112);
