// Generated from grammar/Grammar.txt by `cargo xtask codegen`. Do not edit.

//! Typed views of the nodes.

use pyrowan_parser as runtime;

runtime::node_view! {
    /// The `file_input` node.
    FileInput = FILE_INPUT {
        body: all 0 as Stmt,
    }
}

runtime::node_view! {
    /// The `single_input` node.
    SingleInput = SINGLE_INPUT {
        body: all 1 as Stmt,
    }
}

runtime::node_view! {
    /// The `eval_input` node.
    EvalInput = EVAL_INPUT {
        value: first 2 as Expr,
    }
}

runtime::node_view! {
    /// The `suite` node.
    Suite = SUITE {
        body: all 3 as Stmt,
    }
}

runtime::node_view! {
    /// The `expr_stmt` node.
    ExprStmt = EXPR_STMT {
        value: first 4 as Expr,
    }
}

runtime::node_view! {
    /// The `assign` node.
    Assign = ASSIGN {
        targets: all 5 as Expr,
        value: first 6 as Expr,
    }
}

runtime::node_view! {
    /// The `aug_assign` node.
    AugAssign = AUG_ASSIGN {
        target: first 7 as Expr,
        operator: first 8,
        value: first 9 as Expr,
    }
}

runtime::node_view! {
    /// The `ann_assign` node.
    AnnAssign = ANN_ASSIGN {
        target: first 10 as Expr,
        annotation: first 11 as Expr,
        value: first 12 as Expr,
    }
}

runtime::node_view! {
    /// The `del_stmt` node.
    DelStmt = DEL_STMT {
        targets: all 13 as Expr,
    }
}

runtime::node_view! {
    /// The `pass_stmt` node.
    PassStmt = PASS_STMT {
    }
}

runtime::node_view! {
    /// The `break_stmt` node.
    BreakStmt = BREAK_STMT {
    }
}

runtime::node_view! {
    /// The `continue_stmt` node.
    ContinueStmt = CONTINUE_STMT {
    }
}

runtime::node_view! {
    /// The `return_stmt` node.
    ReturnStmt = RETURN_STMT {
        value: first 14 as Expr,
    }
}

runtime::node_view! {
    /// The `raise_stmt` node.
    RaiseStmt = RAISE_STMT {
        exception: first 15 as Expr,
        cause: first 16 as Expr,
    }
}

runtime::node_view! {
    /// The `old_raise_stmt` node.
    OldRaiseStmt = OLD_RAISE_STMT {
        exception: first 17 as Expr,
        value: first 18 as Expr,
        traceback: first 19 as Expr,
    }
}

runtime::node_view! {
    /// The `assert_stmt` node.
    AssertStmt = ASSERT_STMT {
        test: first 20 as Expr,
        message: first 21 as Expr,
    }
}

runtime::node_view! {
    /// The `global_stmt` node.
    GlobalStmt = GLOBAL_STMT {
        names: all 22,
    }
}

runtime::node_view! {
    /// The `nonlocal_stmt` node.
    NonlocalStmt = NONLOCAL_STMT {
        names: all 23,
    }
}

runtime::node_view! {
    /// The `type_alias` node.
    TypeAlias = TYPE_ALIAS {
        name: first 24,
        type_params: first 25 as TypeParams,
        value: first 26 as Expr,
    }
}

runtime::node_view! {
    /// The `import_name` node.
    ImportName = IMPORT_NAME {
        lazy: first 27,
        names: all 28 as DottedAsName,
    }
}

runtime::node_view! {
    /// The `import_from` node.
    ImportFrom = IMPORT_FROM {
        lazy: first 29,
        module: first 30 as DottedName,
        dots: all 31,
        star: first 32,
        names: all 33 as ImportAsName,
    }
}

runtime::node_view! {
    /// The `import_as_name` node.
    ImportAsName = IMPORT_AS_NAME {
        name: first 34,
        alias: first 35,
    }
}

runtime::node_view! {
    /// The `dotted_as_name` node.
    DottedAsName = DOTTED_AS_NAME {
        name: first 36 as DottedName,
        alias: first 37,
    }
}

runtime::node_view! {
    /// The `dotted_name` node.
    DottedName = DOTTED_NAME {
        names: all 38,
    }
}

runtime::node_view! {
    /// The `print_stmt` node.
    PrintStmt = PRINT_STMT {
        values: all 39 as Expr,
        target: first 40 as PrintTarget,
    }
}

runtime::node_view! {
    /// The `print_target` node.
    PrintTarget = PRINT_TARGET {
        value: first 41 as Expr,
    }
}

runtime::node_view! {
    /// The `exec_stmt` node.
    ExecStmt = EXEC_STMT {
        code: first 42 as Expr,
        globals: first 43 as Expr,
        locals: first 44 as Expr,
    }
}

runtime::node_view! {
    /// The `if_stmt` node.
    IfStmt = IF_STMT {
        test: first 45 as Expr,
        body: first 46 as Suite,
        elifs: all 47 as ElifClause,
        orelse: first 48 as ElseClause,
    }
}

runtime::node_view! {
    /// The `elif_clause` node.
    ElifClause = ELIF_CLAUSE {
        test: first 49 as Expr,
        body: first 50 as Suite,
    }
}

runtime::node_view! {
    /// The `else_clause` node.
    ElseClause = ELSE_CLAUSE {
        body: first 51 as Suite,
    }
}

runtime::node_view! {
    /// The `while_stmt` node.
    WhileStmt = WHILE_STMT {
        test: first 52 as Expr,
        body: first 53 as Suite,
        orelse: first 54 as ElseClause,
    }
}

runtime::node_view! {
    /// The `for_stmt` node.
    ForStmt = FOR_STMT {
        async_keyword: first 55,
        target: first 56 as Expr,
        iter: first 57 as Expr,
        body: first 58 as Suite,
        orelse: first 59 as ElseClause,
    }
}

runtime::node_view! {
    /// The `try_stmt` node.
    TryStmt = TRY_STMT {
        body: first 60 as Suite,
        handlers: all 61 as Handler,
        orelse: first 62 as ElseClause,
        finally: first 63 as FinallyClause,
    }
}

runtime::node_view! {
    /// The `finally_clause` node.
    FinallyClause = FINALLY_CLAUSE {
        body: first 64 as Suite,
    }
}

runtime::node_view! {
    /// The `except_clause` node.
    ExceptClause = EXCEPT_CLAUSE {
        star: first 65,
        types: all 66 as Expr,
        r#as: first 67,
        target: first 68 as Expr,
        body: first 69 as Suite,
    }
}

runtime::node_view! {
    /// The `old_except_clause` node.
    OldExceptClause = OLD_EXCEPT_CLAUSE {
        r#type: first 70 as Expr,
        target: first 71 as Expr,
        body: first 72 as Suite,
    }
}

runtime::node_view! {
    /// The `with_stmt` node.
    WithStmt = WITH_STMT {
        async_keyword: first 73,
        items: all 74 as WithItem,
        body: first 75 as Suite,
    }
}

runtime::node_view! {
    /// The `with_item` node.
    WithItem = WITH_ITEM {
        value: first 76 as Expr,
        target: first 77 as Expr,
    }
}

runtime::node_view! {
    /// The `decorated` node.
    Decorated = DECORATED {
        decorators: all 78 as Decorator,
        definition: first 79 as Definition,
    }
}

runtime::node_view! {
    /// The `decorator` node.
    Decorator = DECORATOR {
        value: first 80 as Expr,
    }
}

runtime::node_view! {
    /// The `funcdef` node.
    Funcdef = FUNCDEF {
        async_keyword: first 81,
        name: first 82,
        type_params: first 83 as TypeParams,
        parameters: first 84 as Parameters,
        returns: first 85 as Expr,
        body: first 86 as Suite,
    }
}

runtime::node_view! {
    /// The `classdef` node.
    Classdef = CLASSDEF {
        name: first 87,
        type_params: first 88 as TypeParams,
        arguments: all 89 as Argument,
        body: first 90 as Suite,
    }
}

runtime::node_view! {
    /// The `parameters` node.
    Parameters = PARAMETERS {
        params: all 91 as Parameter,
    }
}

runtime::node_view! {
    /// The `param` node.
    Param = PARAM {
        name: first 92,
        colon: first 93,
        annotation: first 94 as Expr,
        equals: first 95,
        default: first 96 as Expr,
    }
}

runtime::node_view! {
    /// The `star_param` node.
    StarParam = STAR_PARAM {
        name: first 97,
        annotation: first 98 as Expr,
    }
}

runtime::node_view! {
    /// The `double_star_param` node.
    DoubleStarParam = DOUBLE_STAR_PARAM {
        name: first 99,
        annotation: first 100 as Expr,
    }
}

runtime::node_view! {
    /// The `slash` node.
    Slash = SLASH {
    }
}

runtime::node_view! {
    /// The `tuple_param` node.
    TupleParam = TUPLE_PARAM {
        target: first 101 as Fplist,
        default: first 102 as Expr,
    }
}

runtime::node_view! {
    /// The `fplist` node.
    Fplist = FPLIST {
        items: all 103,
    }
}

runtime::node_view! {
    /// The `type_params` node.
    TypeParams = TYPE_PARAMS {
        params: all 104 as TypeParam,
    }
}

runtime::node_view! {
    /// The `type_var` node.
    TypeVar = TYPE_VAR {
        name: first 105,
        colon: first 106,
        bound: first 107 as Expr,
        equals: first 108,
        default: first 109 as Expr,
    }
}

runtime::node_view! {
    /// The `type_var_tuple` node.
    TypeVarTuple = TYPE_VAR_TUPLE {
        name: first 110,
        default: first 111 as Expr,
    }
}

runtime::node_view! {
    /// The `param_spec` node.
    ParamSpec = PARAM_SPEC {
        name: first 112,
        default: first 113 as Expr,
    }
}

runtime::node_view! {
    /// The `match_stmt` node.
    MatchStmt = MATCH_STMT {
        subject: first 114 as Expr,
        body: first 115 as Cases,
    }
}

runtime::node_view! {
    /// The `testlist` node.
    Testlist = TESTLIST {
        items: all 116 as Expr,
    }
}

runtime::node_view! {
    /// The `cases` node.
    Cases = CASES {
        clauses: all 117 as CaseClause,
    }
}

runtime::node_view! {
    /// The `case_clause` node.
    CaseClause = CASE_CLAUSE {
        pattern: first 118 as Pattern,
        guard: first 119 as Expr,
        body: first 120 as Suite,
    }
}

runtime::node_view! {
    /// The `sequence_pattern` node.
    SequencePattern = SEQUENCE_PATTERN {
        patterns: all 121 as Pattern,
    }
}

runtime::node_view! {
    /// The `star_pattern` node.
    StarPattern = STAR_PATTERN {
        name: first 122,
    }
}

runtime::node_view! {
    /// The `as_pattern` node.
    AsPattern = AS_PATTERN {
        pattern: first 123 as Pattern,
        name: first 124,
    }
}

runtime::node_view! {
    /// The `or_pattern` node.
    OrPattern = OR_PATTERN {
        patterns: all 125 as Pattern,
    }
}

runtime::node_view! {
    /// The `literal_pattern` node.
    LiteralPattern = LITERAL_PATTERN {
        value: first 126 as Expr,
    }
}

runtime::node_view! {
    /// The `capture_pattern` node.
    CapturePattern = CAPTURE_PATTERN {
        name: first 127,
    }
}

runtime::node_view! {
    /// The `value_pattern` node.
    ValuePattern = VALUE_PATTERN {
        names: all 128,
    }
}

runtime::node_view! {
    /// The `class_pattern` node.
    ClassPattern = CLASS_PATTERN {
        names: all 129,
        patterns: all 130 as Pattern,
        keywords: all 131 as KeywordPattern,
    }
}

runtime::node_view! {
    /// The `group_pattern` node.
    GroupPattern = GROUP_PATTERN {
        pattern: first 132 as Pattern,
    }
}

runtime::node_view! {
    /// The `mapping_pattern` node.
    MappingPattern = MAPPING_PATTERN {
        keys: all 133 as Pattern,
        patterns: all 134 as Pattern,
        rest: all 135 as DoubleStarPattern,
    }
}

runtime::node_view! {
    /// The `binary_op` node.
    BinaryOp = BINARY_OP {
        left: first 136 as Expr,
        operator: first 137,
        right: first 138 as Expr,
    }
}

runtime::node_view! {
    /// The `unary_op` node.
    UnaryOp = UNARY_OP {
        operator: first 139,
        operand: first 140 as Expr,
    }
}

runtime::node_view! {
    /// The `keyword_pattern` node.
    KeywordPattern = KEYWORD_PATTERN {
        name: first 141,
        pattern: first 142 as Pattern,
    }
}

runtime::node_view! {
    /// The `double_star_pattern` node.
    DoubleStarPattern = DOUBLE_STAR_PATTERN {
        name: first 143,
    }
}

runtime::node_view! {
    /// The `yield_expr` node.
    YieldExpr = YIELD_EXPR {
        value: first 144 as Expr,
    }
}

runtime::node_view! {
    /// The `yield_from` node.
    YieldFrom = YIELD_FROM {
        value: first 145 as Expr,
    }
}

runtime::node_view! {
    /// The `starred` node.
    Starred = STARRED {
        value: first 146 as Expr,
    }
}

runtime::node_view! {
    /// The `named_expr` node.
    NamedExpr = NAMED_EXPR {
        target: first 147 as Expr,
        value: first 148 as Expr,
    }
}

runtime::node_view! {
    /// The `conditional` node.
    Conditional = CONDITIONAL {
        body: first 149 as Expr,
        test: first 150 as Expr,
        orelse: first 151 as Expr,
    }
}

runtime::node_view! {
    /// The `lambdef` node.
    Lambdef = LAMBDEF {
        parameters: first 152 as Parameters,
        body: first 153 as Expr,
    }
}

runtime::node_view! {
    /// The `bool_op` node.
    BoolOp = BOOL_OP {
        values: all 154 as Expr,
        operators: all 155,
    }
}

runtime::node_view! {
    /// The `comparison` node.
    Comparison = COMPARISON {
        left: first 156 as Expr,
        operators: all 157,
        comparators: all 158 as Expr,
    }
}

runtime::node_view! {
    /// The `comp_op` node.
    CompOp = COMP_OP {
        words: all 159,
    }
}

runtime::node_view! {
    /// The `await_expr` node.
    AwaitExpr = AWAIT_EXPR {
        value: first 160 as Expr,
    }
}

runtime::node_view! {
    /// The `attribute` node.
    Attribute = ATTRIBUTE {
        value: first 161 as Expr,
        name: first 162,
    }
}

runtime::node_view! {
    /// The `call` node.
    Call = CALL {
        function: first 163 as Expr,
        arguments: all 164 as Argument,
    }
}

runtime::node_view! {
    /// The `subscript` node.
    Subscript = SUBSCRIPT {
        value: first 165 as Expr,
        index: first 166 as Expr,
    }
}

runtime::node_view! {
    /// The `generator` node.
    Generator = GENERATOR {
        item: first 167 as Expr,
        clauses: all 168 as Clause,
    }
}

runtime::node_view! {
    /// The `old_keyword_argument` node.
    OldKeywordArgument = OLD_KEYWORD_ARGUMENT {
        name: first 169 as Expr,
        value: first 170 as Expr,
    }
}

runtime::node_view! {
    /// The `keyword_argument` node.
    KeywordArgument = KEYWORD_ARGUMENT {
        name: first 171,
        value: first 172 as Expr,
    }
}

runtime::node_view! {
    /// The `double_starred` node.
    DoubleStarred = DOUBLE_STARRED {
        value: first 173 as Expr,
    }
}

runtime::node_view! {
    /// The `slice` node.
    Slice = SLICE {
        lower: first 174 as Expr,
        colons: all 175,
        upper: first 176 as Expr,
        step: first 177 as Expr,
    }
}

runtime::node_view! {
    /// The `spaced_ellipsis` node.
    SpacedEllipsis = SPACED_ELLIPSIS {
    }
}

runtime::node_view! {
    /// The `group` node.
    Group = GROUP {
        value: first 178 as Expr,
    }
}

runtime::node_view! {
    /// The `tuple` node.
    Tuple = TUPLE {
        items: all 179 as Expr,
    }
}

runtime::node_view! {
    /// The `list` node.
    List = LIST {
        items: all 180 as Expr,
    }
}

runtime::node_view! {
    /// The `list_comp` node.
    ListComp = LIST_COMP {
        item: first 181 as Expr,
        clauses: all 182 as Clause,
    }
}

runtime::node_view! {
    /// The `set` node.
    Set = SET {
        items: all 183 as Expr,
    }
}

runtime::node_view! {
    /// The `set_comp` node.
    SetComp = SET_COMP {
        item: first 184 as Expr,
        clauses: all 185 as Clause,
    }
}

runtime::node_view! {
    /// The `dict` node.
    Dict = DICT {
        keys: all 186 as Expr,
        values: all 187 as Expr,
        unpacked: all 188 as DoubleStarred,
    }
}

runtime::node_view! {
    /// The `dict_comp` node.
    DictComp = DICT_COMP {
        key: first 189 as Expr,
        value: first 190 as Expr,
        unpacked: first 191 as DoubleStarred,
        clauses: all 192 as Clause,
    }
}

runtime::node_view! {
    /// The `ellipsis` node.
    Ellipsis = ELLIPSIS {
    }
}

runtime::node_view! {
    /// The `repr` node.
    Repr = REPR {
        values: all 193 as Expr,
    }
}

runtime::node_view! {
    /// The `name` node.
    Name = NAME {
    }
}

runtime::node_view! {
    /// The `number` node.
    Number = NUMBER {
    }
}

runtime::node_view! {
    /// The `constant` node.
    Constant = CONSTANT {
        keyword: first 194,
    }
}

runtime::node_view! {
    /// The `comp_for` node.
    CompFor = COMP_FOR {
        async_keyword: first 195,
        target: first 196 as Expr,
        iter: first 197 as Expr,
    }
}

runtime::node_view! {
    /// The `comp_if` node.
    CompIf = COMP_IF {
        test: first 198 as Expr,
    }
}

runtime::node_view! {
    /// The `old_comp_if` node.
    OldCompIf = OLD_COMP_IF {
        test: first 199 as Lambdef,
    }
}

runtime::node_view! {
    /// The `old_comp_for` node.
    OldCompFor = OLD_COMP_FOR {
        async_keyword: first 200,
        target: first 201 as Expr,
        iters: all 202 as Expr,
    }
}

runtime::node_view! {
    /// The `concatenation` node.
    Concatenation = CONCATENATION {
        parts: all 203 as Expr,
    }
}

runtime::node_view! {
    /// The `string` node.
    String = STRING {
    }
}

runtime::node_view! {
    /// The `fstring` node.
    Fstring = FSTRING {
        parts: all 204,
    }
}

runtime::node_view! {
    /// The `tstring` node.
    Tstring = TSTRING {
        parts: all 205,
    }
}

runtime::node_view! {
    /// The `field` node.
    Field = FIELD {
        value: first 206 as Expr,
        equals: first 207,
        conversion: first 208,
        spec: first 209 as FormatSpec,
    }
}

runtime::node_view! {
    /// The `format_spec` node.
    FormatSpec = FORMAT_SPEC {
        parts: all 210,
    }
}

runtime::choice_view! {
    /// What the rule `stmt` yields.
    Stmt, extensions from 371 {
        ExprStmt = EXPR_STMT,
        Assign = ASSIGN,
        AugAssign = AUG_ASSIGN,
        AnnAssign = ANN_ASSIGN,
        DelStmt = DEL_STMT,
        PassStmt = PASS_STMT,
        BreakStmt = BREAK_STMT,
        ContinueStmt = CONTINUE_STMT,
        ReturnStmt = RETURN_STMT,
        RaiseStmt = RAISE_STMT,
        OldRaiseStmt = OLD_RAISE_STMT,
        AssertStmt = ASSERT_STMT,
        GlobalStmt = GLOBAL_STMT,
        NonlocalStmt = NONLOCAL_STMT,
        TypeAlias = TYPE_ALIAS,
        ImportName = IMPORT_NAME,
        ImportFrom = IMPORT_FROM,
        PrintStmt = PRINT_STMT,
        ExecStmt = EXEC_STMT,
        IfStmt = IF_STMT,
        WhileStmt = WHILE_STMT,
        ForStmt = FOR_STMT,
        TryStmt = TRY_STMT,
        WithStmt = WITH_STMT,
        Decorated = DECORATED,
        Funcdef = FUNCDEF,
        Classdef = CLASSDEF,
        MatchStmt = MATCH_STMT,
    }
}

runtime::choice_view! {
    /// What the rule `small_stmt` yields.
    SmallStmt, extensions from 371 {
        ExprStmt = EXPR_STMT,
        Assign = ASSIGN,
        AugAssign = AUG_ASSIGN,
        AnnAssign = ANN_ASSIGN,
        DelStmt = DEL_STMT,
        PassStmt = PASS_STMT,
        BreakStmt = BREAK_STMT,
        ContinueStmt = CONTINUE_STMT,
        ReturnStmt = RETURN_STMT,
        RaiseStmt = RAISE_STMT,
        OldRaiseStmt = OLD_RAISE_STMT,
        AssertStmt = ASSERT_STMT,
        GlobalStmt = GLOBAL_STMT,
        NonlocalStmt = NONLOCAL_STMT,
        TypeAlias = TYPE_ALIAS,
        ImportName = IMPORT_NAME,
        ImportFrom = IMPORT_FROM,
        PrintStmt = PRINT_STMT,
        ExecStmt = EXEC_STMT,
    }
}

/// What the rule `assignment` yields.
pub type Assignment<E> = SmallStmt<E>;

runtime::choice_view! {
    /// What the rule `compound_stmt` yields.
    CompoundStmt, extensions from 371 {
        IfStmt = IF_STMT,
        WhileStmt = WHILE_STMT,
        ForStmt = FOR_STMT,
        TryStmt = TRY_STMT,
        WithStmt = WITH_STMT,
        Decorated = DECORATED,
        Funcdef = FUNCDEF,
        Classdef = CLASSDEF,
        MatchStmt = MATCH_STMT,
    }
}

runtime::choice_view! {
    /// What the rule `handler` yields.
    Handler, extensions from 371 {
        ExceptClause = EXCEPT_CLAUSE,
        OldExceptClause = OLD_EXCEPT_CLAUSE,
    }
}

runtime::choice_view! {
    /// What the rule `definition` yields.
    Definition, extensions from 371 {
        Funcdef = FUNCDEF,
        Classdef = CLASSDEF,
    }
}

runtime::choice_view! {
    /// What the rule `parameter` yields.
    Parameter, extensions from 371 {
        Param = PARAM,
        StarParam = STAR_PARAM,
        DoubleStarParam = DOUBLE_STAR_PARAM,
        Slash = SLASH,
        TupleParam = TUPLE_PARAM,
    }
}

runtime::choice_view! {
    /// What the rule `type_param` yields.
    TypeParam, extensions from 371 {
        TypeVar = TYPE_VAR,
        TypeVarTuple = TYPE_VAR_TUPLE,
        ParamSpec = PARAM_SPEC,
    }
}

/// What the rule `subject` yields.
pub type Subject<E> = Expr<E>;

runtime::choice_view! {
    /// What the rule `pattern` yields.
    Pattern, extensions from 371 {
        SequencePattern = SEQUENCE_PATTERN,
        StarPattern = STAR_PATTERN,
        AsPattern = AS_PATTERN,
        OrPattern = OR_PATTERN,
        LiteralPattern = LITERAL_PATTERN,
        CapturePattern = CAPTURE_PATTERN,
        ValuePattern = VALUE_PATTERN,
        ClassPattern = CLASS_PATTERN,
        GroupPattern = GROUP_PATTERN,
        MappingPattern = MAPPING_PATTERN,
    }
}

/// What the rule `closed_pattern` yields.
pub type ClosedPattern<E> = Pattern<E>;

/// What the rule `complex_number` yields.
pub type ComplexNumber<E> = Expr<E>;

/// What the rule `signed_number` yields.
pub type SignedNumber<E> = Expr<E>;

runtime::choice_view! {
    /// What the rule `expr` yields.
    Expr, extensions from 371 {
        Testlist = TESTLIST,
        BinaryOp = BINARY_OP,
        UnaryOp = UNARY_OP,
        YieldExpr = YIELD_EXPR,
        YieldFrom = YIELD_FROM,
        Starred = STARRED,
        NamedExpr = NAMED_EXPR,
        Conditional = CONDITIONAL,
        Lambdef = LAMBDEF,
        BoolOp = BOOL_OP,
        Comparison = COMPARISON,
        AwaitExpr = AWAIT_EXPR,
        Attribute = ATTRIBUTE,
        Call = CALL,
        Subscript = SUBSCRIPT,
        Generator = GENERATOR,
        Slice = SLICE,
        SpacedEllipsis = SPACED_ELLIPSIS,
        Group = GROUP,
        Tuple = TUPLE,
        List = LIST,
        ListComp = LIST_COMP,
        Set = SET,
        SetComp = SET_COMP,
        Dict = DICT,
        DictComp = DICT_COMP,
        Ellipsis = ELLIPSIS,
        Repr = REPR,
        Name = NAME,
        Number = NUMBER,
        Constant = CONSTANT,
        Concatenation = CONCATENATION,
        String = STRING,
        Fstring = FSTRING,
        Tstring = TSTRING,
    }
}

/// What the rule `exprlist` yields.
pub type Exprlist<E> = Expr<E>;

/// What the rule `namedexpr_test` yields.
pub type NamedexprTest<E> = Expr<E>;

/// What the rule `test` yields.
pub type Test<E> = Expr<E>;

/// What the rule `lambda_parameter` yields.
pub type LambdaParameter<E> = Parameter<E>;

/// What the rule `or_test` yields.
pub type OrTest<E> = Expr<E>;

/// What the rule `and_test` yields.
pub type AndTest<E> = Expr<E>;

/// What the rule `not_test` yields.
pub type NotTest<E> = Expr<E>;

/// What the rule `bitwise_or` yields.
pub type BitwiseOr<E> = Expr<E>;

/// What the rule `bitwise_xor` yields.
pub type BitwiseXor<E> = Expr<E>;

/// What the rule `bitwise_and` yields.
pub type BitwiseAnd<E> = Expr<E>;

/// What the rule `shift` yields.
pub type Shift<E> = Expr<E>;

/// What the rule `sum` yields.
pub type Sum<E> = Expr<E>;

/// What the rule `term` yields.
pub type Term<E> = Expr<E>;

/// What the rule `factor` yields.
pub type Factor<E> = Expr<E>;

/// What the rule `power` yields.
pub type Power<E> = Expr<E>;

/// What the rule `awaited` yields.
pub type Awaited<E> = Expr<E>;

/// What the rule `primary` yields.
pub type Primary<E> = Expr<E>;

runtime::choice_view! {
    /// What the rule `argument` yields.
    Argument, extensions from 371 {
        BinaryOp = BINARY_OP,
        UnaryOp = UNARY_OP,
        Starred = STARRED,
        NamedExpr = NAMED_EXPR,
        Conditional = CONDITIONAL,
        Lambdef = LAMBDEF,
        BoolOp = BOOL_OP,
        Comparison = COMPARISON,
        AwaitExpr = AWAIT_EXPR,
        Attribute = ATTRIBUTE,
        Call = CALL,
        Subscript = SUBSCRIPT,
        Generator = GENERATOR,
        OldKeywordArgument = OLD_KEYWORD_ARGUMENT,
        KeywordArgument = KEYWORD_ARGUMENT,
        DoubleStarred = DOUBLE_STARRED,
        Group = GROUP,
        Tuple = TUPLE,
        List = LIST,
        ListComp = LIST_COMP,
        Set = SET,
        SetComp = SET_COMP,
        Dict = DICT,
        DictComp = DICT_COMP,
        Ellipsis = ELLIPSIS,
        Repr = REPR,
        Name = NAME,
        Number = NUMBER,
        Constant = CONSTANT,
        Concatenation = CONCATENATION,
        String = STRING,
        Fstring = FSTRING,
        Tstring = TSTRING,
    }
}

/// What the rule `subscripts` yields.
pub type Subscripts<E> = Expr<E>;

/// What the rule `index` yields.
pub type Index<E> = Expr<E>;

/// What the rule `atom` yields.
pub type Atom<E> = Expr<E>;

runtime::choice_view! {
    /// What the rule `clause` yields.
    Clause, extensions from 371 {
        CompFor = COMP_FOR,
        CompIf = COMP_IF,
        OldCompIf = OLD_COMP_IF,
        OldCompFor = OLD_COMP_FOR,
    }
}

/// What the rule `list_for` yields.
pub type ListFor<E> = Clause<E>;

/// What the rule `strings` yields.
pub type Strings<E> = Expr<E>;

