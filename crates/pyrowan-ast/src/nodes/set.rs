//! The node set, described once. The types, reflection and the visitor are expanded from it.
//!
//! Names, fields and their order are CPython 3.15's, with Python 2's extras last.
//!
//! | Notation | Meaning |
//! |---|---|
//! | `[range]`, `[]` | The nodes have a position, or have none |
//! | `Expr + Stmt` | The variant is `Expr` and its struct `ExprStmt` |
//! | `Stmt [range] + Invalid` | The product `Invalid` is also a variant of this sum |
//! | `Arg<'a> as "arg"` | CPython's name for the class |
//! | `[name = value]` | A field that `ast.parse` leaves empty: reflected, but not stored |
//! | `name: Type as Wrapper` | The field is reflected through that wrapper |

/// Calls `$callback` with the node set, in the form that `flatten!` gives it.
macro_rules! node_set {
    ($callback:ident) => {
        $crate::nodes::flatten! {
            $callback

            sums {
                /// The root of a tree.
                Mod [] {
                    /// A whole file.
                    Module<'a> {
                        /// The top-level statements.
                        body: &'a [Stmt<'a>],
                        [type_ignores = Value::List(Items::EMPTY)],
                    }
                    /// One input at the interactive prompt.
                    Interactive<'a> {
                        /// The statements.
                        body: &'a [Stmt<'a>],
                    }
                    /// The input of `eval`.
                    Expression<'a> {
                        /// The expression.
                        body: Expr<'a>,
                    }
                }

                /// A statement.
                Stmt [range] + Invalid {
                    /// `def name(args): body`. The range leaves out the decorators.
                    FunctionDef<'a> {
                        /// The function's name.
                        name: &'a str,
                        /// The parameters.
                        args: &'a Arguments<'a>,
                        /// The block.
                        body: &'a [Stmt<'a>],
                        /// The decorators, outermost first.
                        decorator_list: &'a [Expr<'a>],
                        /// The annotation after `->`.
                        returns: Option<Expr<'a>>,
                        [type_comment = Value::None],
                        /// The type parameters in brackets.
                        type_params: &'a [TypeParam<'a>],
                    }
                    /// `async def name(args): body`. The range leaves out the decorators.
                    AsyncFunctionDef<'a> {
                        /// The function's name.
                        name: &'a str,
                        /// The parameters.
                        args: &'a Arguments<'a>,
                        /// The block.
                        body: &'a [Stmt<'a>],
                        /// The decorators, outermost first.
                        decorator_list: &'a [Expr<'a>],
                        /// The annotation after `->`.
                        returns: Option<Expr<'a>>,
                        [type_comment = Value::None],
                        /// The type parameters in brackets.
                        type_params: &'a [TypeParam<'a>],
                    }
                    /// `class name(bases): body`. The range leaves out the decorators.
                    ClassDef<'a> {
                        /// The class's name.
                        name: &'a str,
                        /// The positional and `*` arguments.
                        bases: &'a [Expr<'a>],
                        /// The keyword and `**` arguments.
                        keywords: &'a [Keyword<'a>],
                        /// The block.
                        body: &'a [Stmt<'a>],
                        /// The decorators, outermost first.
                        decorator_list: &'a [Expr<'a>],
                        /// The type parameters in brackets.
                        type_params: &'a [TypeParam<'a>],
                    }
                    /// `return value`
                    Return<'a> {
                        /// The result.
                        value: Option<Expr<'a>>,
                    }
                    /// `del targets`
                    Delete<'a> {
                        /// What is deleted.
                        targets: &'a [Expr<'a>],
                    }
                    /// `a = b = value`
                    Assign<'a> {
                        /// One target for each `=`.
                        targets: &'a [Expr<'a>],
                        /// The right-hand side.
                        value: Expr<'a>,
                        [type_comment = Value::None],
                    }
                    /// `type name = value`
                    TypeAlias<'a> {
                        /// The [`Name`] being defined.
                        name: Expr<'a>,
                        /// The type parameters in brackets.
                        type_params: &'a [TypeParam<'a>],
                        /// The right-hand side.
                        value: Expr<'a>,
                    }
                    /// `target += value`, with any operator.
                    AugAssign<'a> {
                        /// What is updated.
                        target: Expr<'a>,
                        /// The operator before `=`.
                        op: Operator,
                        /// The right-hand side.
                        value: Expr<'a>,
                    }
                    /// `target: annotation = value`
                    AnnAssign<'a> {
                        /// What is annotated.
                        target: Expr<'a>,
                        /// The annotation.
                        annotation: Expr<'a>,
                        /// The right-hand side.
                        value: Option<Expr<'a>>,
                        /// Whether the target is a name without parentheses.
                        simple: bool,
                    }
                    /// `for target in iter: body`
                    For<'a> {
                        /// What each item is bound to.
                        target: Expr<'a>,
                        /// The iterable.
                        iter: Expr<'a>,
                        /// The block.
                        body: &'a [Stmt<'a>],
                        /// The `else` block.
                        orelse: &'a [Stmt<'a>],
                        [type_comment = Value::None],
                    }
                    /// `async for target in iter: body`
                    AsyncFor<'a> {
                        /// What each item is bound to.
                        target: Expr<'a>,
                        /// The iterable.
                        iter: Expr<'a>,
                        /// The block.
                        body: &'a [Stmt<'a>],
                        /// The `else` block.
                        orelse: &'a [Stmt<'a>],
                        [type_comment = Value::None],
                    }
                    /// `while test: body`
                    While<'a> {
                        /// The condition.
                        test: Expr<'a>,
                        /// The block.
                        body: &'a [Stmt<'a>],
                        /// The `else` block.
                        orelse: &'a [Stmt<'a>],
                    }
                    /// `if test: body`
                    If<'a> {
                        /// The condition.
                        test: Expr<'a>,
                        /// The block.
                        body: &'a [Stmt<'a>],
                        /// The `else` block. An `elif` is a lone [`If`] here.
                        orelse: &'a [Stmt<'a>],
                    }
                    /// `with items: body`
                    With<'a> {
                        /// The context managers.
                        items: &'a [WithItem<'a>],
                        /// The block.
                        body: &'a [Stmt<'a>],
                        [type_comment = Value::None],
                    }
                    /// `async with items: body`
                    AsyncWith<'a> {
                        /// The context managers.
                        items: &'a [WithItem<'a>],
                        /// The block.
                        body: &'a [Stmt<'a>],
                        [type_comment = Value::None],
                    }
                    /// `match subject: cases`
                    Match<'a> {
                        /// The value being matched.
                        subject: Expr<'a>,
                        /// The `case` clauses.
                        cases: &'a [MatchCase<'a>],
                    }
                    /// `raise exc from cause`
                    Raise<'a> {
                        /// The exception, unless the current one is raised again.
                        exc: Option<Expr<'a>>,
                        /// The expression after `from`.
                        cause: Option<Expr<'a>>,
                    }
                    /// `try` with `except` clauses, `finally`, or both.
                    Try<'a> {
                        /// The guarded block.
                        body: &'a [Stmt<'a>],
                        /// The `except` clauses.
                        handlers: &'a [ExceptHandler<'a>],
                        /// The `else` block.
                        orelse: &'a [Stmt<'a>],
                        /// The `finally` block.
                        finalbody: &'a [Stmt<'a>],
                    }
                    /// `try` with `except*` clauses.
                    TryStar<'a> {
                        /// The guarded block.
                        body: &'a [Stmt<'a>],
                        /// The `except*` clauses.
                        handlers: &'a [ExceptHandler<'a>],
                        /// The `else` block.
                        orelse: &'a [Stmt<'a>],
                        /// The `finally` block.
                        finalbody: &'a [Stmt<'a>],
                    }
                    /// `assert test, msg`
                    Assert<'a> {
                        /// The condition.
                        test: Expr<'a>,
                        /// The message.
                        msg: Option<Expr<'a>>,
                    }
                    /// `import names`
                    Import<'a> {
                        /// The modules.
                        names: &'a [Alias<'a>],
                        /// Whether `lazy` comes first.
                        is_lazy: bool,
                    }
                    /// `from module import names`
                    ImportFrom<'a> {
                        /// The dotted name, without leading dots.
                        module: Option<&'a str>,
                        /// What is imported.
                        names: &'a [Alias<'a>],
                        /// The number of leading dots.
                        level: u32,
                        /// Whether `lazy` comes first.
                        is_lazy: bool,
                    }
                    /// `global names`
                    Global<'a> {
                        /// The declared names.
                        names: &'a [&'a str],
                    }
                    /// `nonlocal names`
                    Nonlocal<'a> {
                        /// The declared names.
                        names: &'a [&'a str],
                    }
                    /// An expression on its own, which CPython calls `Expr`.
                    Expr + Stmt<'a> {
                        /// The expression.
                        value: Expr<'a>,
                    }
                    /// `pass`
                    Pass {}
                    /// `break`
                    Break {}
                    /// `continue`
                    Continue {}
                    /// Python 2's `print >>dest, values`.
                    Print<'a> {
                        /// The file after `>>`.
                        dest: Option<Expr<'a>>,
                        /// What is printed.
                        values: &'a [Expr<'a>],
                        /// Whether a newline follows, as it does without a trailing comma.
                        nl: bool as Boolean,
                    }
                    /// Python 2's `exec body in globals, locals`.
                    Exec<'a> {
                        /// The code.
                        body: Expr<'a>,
                        /// The global namespace.
                        globals: Option<Expr<'a>>,
                        /// The local namespace.
                        locals: Option<Expr<'a>>,
                    }
                    /// Python 2's `raise type, inst, tback`. Without a comma it is a [`Raise`].
                    LegacyRaise<'a> {
                        /// The exception's class.
                        r#type: Expr<'a>,
                        /// Its instance or arguments.
                        inst: Expr<'a>,
                        /// The traceback.
                        tback: Option<Expr<'a>>,
                    }
                }

                /// An expression.
                Expr [range] + Invalid {
                    /// `a and b and c`, or the same with `or`.
                    BoolOp<'a> {
                        /// The operator.
                        op: BoolOperator,
                        /// Two or more operands.
                        values: &'a [Expr<'a>],
                    }
                    /// `target := value`
                    NamedExpr<'a> {
                        /// The [`Name`] being bound.
                        target: Expr<'a>,
                        /// The right-hand side.
                        value: Expr<'a>,
                    }
                    /// `left + right`, with any operator.
                    BinOp<'a> {
                        /// The first operand.
                        left: Expr<'a>,
                        /// The operator.
                        op: Operator,
                        /// The second operand.
                        right: Expr<'a>,
                    }
                    /// `-operand`, with any operator.
                    UnaryOp<'a> {
                        /// The operator.
                        op: UnaryOperator,
                        /// The operand.
                        operand: Expr<'a>,
                    }
                    /// `lambda args: body`
                    Lambda<'a> {
                        /// The parameters.
                        args: &'a Arguments<'a>,
                        /// The result.
                        body: Expr<'a>,
                    }
                    /// `body if test else orelse`
                    IfExp<'a> {
                        /// The condition.
                        test: Expr<'a>,
                        /// The value if it holds.
                        body: Expr<'a>,
                        /// The value otherwise.
                        orelse: Expr<'a>,
                    }
                    /// `{key: value, **mapping}`
                    Dict<'a> {
                        /// One key for each value, or `None` for `**`.
                        keys: &'a [Option<Expr<'a>>],
                        /// The values and unpacked mappings.
                        values: &'a [Expr<'a>],
                    }
                    /// `{a, b}`
                    Set<'a> {
                        /// The elements.
                        elts: &'a [Expr<'a>],
                    }
                    /// `[elt for ...]`
                    ListComp<'a> {
                        /// The element, perhaps starred.
                        elt: Expr<'a>,
                        /// The `for` clauses.
                        generators: &'a [Comprehension<'a>],
                    }
                    /// `{elt for ...}`
                    SetComp<'a> {
                        /// The element, perhaps starred.
                        elt: Expr<'a>,
                        /// The `for` clauses.
                        generators: &'a [Comprehension<'a>],
                    }
                    /// `{key: value for ...}` or `{**key for ...}`
                    DictComp<'a> {
                        /// The key, or the mapping after `**`.
                        key: Expr<'a>,
                        /// The value, or `None` for `**`.
                        value: Option<Expr<'a>>,
                        /// The `for` clauses.
                        generators: &'a [Comprehension<'a>],
                    }
                    /// `(elt for ...)`
                    GeneratorExp<'a> {
                        /// The element, perhaps starred.
                        elt: Expr<'a>,
                        /// The `for` clauses.
                        generators: &'a [Comprehension<'a>],
                    }
                    /// `await value`
                    Await<'a> {
                        /// The awaitable.
                        value: Expr<'a>,
                    }
                    /// `yield value`
                    Yield<'a> {
                        /// What is yielded.
                        value: Option<Expr<'a>>,
                    }
                    /// `yield from value`
                    YieldFrom<'a> {
                        /// The iterable.
                        value: Expr<'a>,
                    }
                    /// `a < b <= c`, with any operators.
                    Compare<'a> {
                        /// The first operand.
                        left: Expr<'a>,
                        /// The operators.
                        ops: &'a [CmpOperator],
                        /// The operand after each operator.
                        comparators: &'a [Expr<'a>],
                    }
                    /// `func(args, keywords)`
                    Call<'a> {
                        /// What is called.
                        func: Expr<'a>,
                        /// The positional and `*` arguments.
                        args: &'a [Expr<'a>],
                        /// The keyword and `**` arguments.
                        keywords: &'a [Keyword<'a>],
                    }
                    /// A replacement field of an f-string or of a format spec.
                    FormattedValue<'a> {
                        /// The expression.
                        value: Expr<'a>,
                        /// The `!s`, `!r` or `!a`.
                        conversion: Conversion,
                        /// The part after `:`, as a [`JoinedStr`].
                        format_spec: Option<Expr<'a>>,
                    }
                    /// A replacement field of a t-string.
                    Interpolation<'a> {
                        /// The expression.
                        value: Expr<'a>,
                        /// The expression's source, without comments.
                        str: &'a str,
                        /// The `!s`, `!r` or `!a`.
                        conversion: Conversion,
                        /// The part after `:`, as a [`JoinedStr`].
                        format_spec: Option<Expr<'a>>,
                    }
                    /// An f-string with any adjacent strings, or a format spec.
                    JoinedStr<'a> {
                        /// The [`Constant`] and [`FormattedValue`] parts.
                        values: &'a [Expr<'a>],
                    }
                    /// One or more adjacent t-strings.
                    TemplateStr<'a> {
                        /// The [`Constant`] and [`Interpolation`] parts.
                        values: &'a [Expr<'a>],
                    }
                    /// A literal. Adjacent strings make one.
                    Constant<'a> {
                        /// The value.
                        value: ConstantValue<'a>,
                        /// Whether it starts with the `u` prefix.
                        kind: StringKind,
                    }
                    /// `value.attr`
                    Attribute<'a> {
                        /// The object.
                        value: Expr<'a>,
                        /// The attribute's name.
                        attr: &'a str,
                        /// Whether it is read, assigned or deleted.
                        ctx: ExprContext,
                    }
                    /// `value[slice]`
                    Subscript<'a> {
                        /// The object.
                        value: Expr<'a>,
                        /// What stands between the brackets.
                        slice: Expr<'a>,
                        /// Whether it is read, assigned or deleted.
                        ctx: ExprContext,
                    }
                    /// `*value`
                    Starred<'a> {
                        /// The operand.
                        value: Expr<'a>,
                        /// Whether it is read or assigned.
                        ctx: ExprContext,
                    }
                    /// A variable.
                    Name<'a> {
                        /// The name, in NFKC form.
                        id: &'a str,
                        /// Whether it is read, assigned or deleted.
                        ctx: ExprContext,
                    }
                    /// `[a, b]`
                    List<'a> {
                        /// The elements.
                        elts: &'a [Expr<'a>],
                        /// Whether it is read, assigned or deleted.
                        ctx: ExprContext,
                    }
                    /// `a, b`. The range includes any parentheses.
                    Tuple<'a> {
                        /// The elements.
                        elts: &'a [Expr<'a>],
                        /// Whether it is read, assigned or deleted.
                        ctx: ExprContext,
                    }
                    /// `lower:upper:step` in a subscript.
                    Slice<'a> {
                        /// The start.
                        lower: Option<Expr<'a>>,
                        /// The end.
                        upper: Option<Expr<'a>>,
                        /// The stride.
                        step: Option<Expr<'a>>,
                    }
                    /// Python 2's backticks.
                    Repr<'a> {
                        /// What stands between them.
                        value: Expr<'a>,
                    }
                }

                /// A pattern of a `match` statement.
                Pattern [range] + Invalid {
                    /// A literal or dotted name, compared by equality.
                    MatchValue<'a> {
                        /// The expression.
                        value: Expr<'a>,
                    }
                    /// `None`, `True` or `False`, compared by identity.
                    MatchSingleton<'a> {
                        /// Which of the three.
                        value: ConstantValue<'a>,
                    }
                    /// `[a, b, *rest]`, with brackets, parentheses or neither.
                    MatchSequence<'a> {
                        /// The elements.
                        patterns: &'a [Pattern<'a>],
                    }
                    /// `{key: pattern, **rest}`
                    MatchMapping<'a> {
                        /// The keys.
                        keys: &'a [Expr<'a>],
                        /// One pattern for each key.
                        patterns: &'a [Pattern<'a>],
                        /// The name after `**`.
                        rest: Option<&'a str>,
                    }
                    /// `cls(pattern, attr=pattern)`
                    MatchClass<'a> {
                        /// The class's dotted name.
                        cls: Expr<'a>,
                        /// The positional patterns.
                        patterns: &'a [Pattern<'a>],
                        /// The names before `=`.
                        kwd_attrs: &'a [&'a str],
                        /// One pattern for each of those names.
                        kwd_patterns: &'a [Pattern<'a>],
                    }
                    /// `*name` in a sequence pattern.
                    MatchStar<'a> {
                        /// The name, or `None` for `*_`.
                        name: Option<&'a str>,
                    }
                    /// `pattern as name`, a lone name, or `_`.
                    MatchAs<'a> {
                        /// The pattern before `as`.
                        pattern: Option<Pattern<'a>>,
                        /// The name, or `None` for `_`.
                        name: Option<&'a str>,
                    }
                    /// `a | b`
                    MatchOr<'a> {
                        /// Two or more alternatives.
                        patterns: &'a [Pattern<'a>],
                    }
                }

                /// A type parameter of a function, class or alias.
                TypeParam [range] {
                    /// `T: bound = default`
                    TypeVar<'a> {
                        /// The parameter's name.
                        name: &'a str,
                        /// The bound, or a tuple of constraints.
                        bound: Option<Expr<'a>>,
                        /// The default after `=`.
                        default_value: Option<Expr<'a>>,
                    }
                    /// `**P = default`
                    ParamSpec<'a> {
                        /// The parameter's name.
                        name: &'a str,
                        /// The default after `=`.
                        default_value: Option<Expr<'a>>,
                    }
                    /// `*Ts = default`
                    TypeVarTuple<'a> {
                        /// The parameter's name.
                        name: &'a str,
                        /// The default after `=`.
                        default_value: Option<Expr<'a>>,
                    }
                }
            }

            products {
                /// One `for target in iter if ...` clause.
                Comprehension<'a> as "comprehension" [] {
                    /// What each item is bound to.
                    target: Expr<'a>,
                    /// The iterable.
                    iter: Expr<'a>,
                    /// The conditions.
                    ifs: &'a [Expr<'a>],
                    /// Whether it is `async for`.
                    is_async: bool,
                }
                /// `except type as name: body`
                ExceptHandler<'a> as "ExceptHandler" [range] {
                    /// What is caught, or `None` for everything.
                    r#type: Option<Expr<'a>>,
                    /// The name that the exception is bound to.
                    name: Option<&'a str>,
                    /// The block.
                    body: &'a [Stmt<'a>],
                    /// In place of `name`, a Python 2 target that is not a plain name.
                    target: Option<Expr<'a>> as Extension,
                }
                /// The parameters of a function or lambda.
                Arguments<'a> as "arguments" [] {
                    /// Those before `/`.
                    posonlyargs: &'a [Arg<'a>],
                    /// Those that take a position or a keyword.
                    args: &'a [Arg<'a>],
                    /// The `*` parameter.
                    vararg: Option<&'a Arg<'a>>,
                    /// Those after `*`.
                    kwonlyargs: &'a [Arg<'a>],
                    /// One entry for each of `kwonlyargs`.
                    kw_defaults: &'a [Option<Expr<'a>>],
                    /// The `**` parameter.
                    kwarg: Option<&'a Arg<'a>>,
                    /// The defaults of the last positional parameters.
                    defaults: &'a [Expr<'a>],
                }
                /// One parameter, without its default.
                Arg<'a> as "arg" [range] {
                    /// The name. A tuple parameter at index N is called `.N`.
                    arg: &'a str,
                    /// The annotation.
                    annotation: Option<Expr<'a>>,
                    [type_comment = Value::None],
                    /// A Python 2 tuple parameter, as a [`Tuple`] of names and tuples.
                    unpack: Option<Expr<'a>> as Extension,
                }
                /// `arg=value` or `**value` among arguments.
                Keyword<'a> as "keyword" [range] {
                    /// The keyword, or `None` for `**`.
                    arg: Option<&'a str>,
                    /// The argument.
                    value: Expr<'a>,
                }
                /// `name as asname` in an import.
                Alias<'a> as "alias" [range] {
                    /// The dotted name, or `*`.
                    name: &'a str,
                    /// The name after `as`.
                    asname: Option<&'a str>,
                }
                /// `context_expr as optional_vars` in a `with` statement.
                WithItem<'a> as "withitem" [] {
                    /// The context manager.
                    context_expr: Expr<'a>,
                    /// The target after `as`.
                    optional_vars: Option<Expr<'a>>,
                }
                /// `case pattern if guard: body`
                MatchCase<'a> as "match_case" [] {
                    /// The pattern.
                    pattern: Pattern<'a>,
                    /// The condition after `if`.
                    guard: Option<Expr<'a>>,
                    /// The block.
                    body: &'a [Stmt<'a>],
                }
                /// A statement, expression or pattern that has a syntax error, or that has no class
                /// in Python's abstract tree. Only a recovered tree has these.
                Invalid<'a> as "Invalid" [range] {
                    /// The outermost expressions that it contains, outside `body`.
                    values: &'a [Expr<'a>],
                    /// The statements that it contains, such as the block under a broken header.
                    body: &'a [Stmt<'a>],
                }
            }

            singletons {
                /// What is done with an expression.
                ExprContext {
                    /// It is read.
                    Load,
                    /// It is assigned.
                    Store,
                    /// It is deleted.
                    Del,
                }
                /// The operator of a [`BoolOp`].
                BoolOperator {
                    /// `and`
                    And,
                    /// `or`
                    Or,
                }
                /// The operator of a [`BinOp`] or an [`AugAssign`].
                Operator {
                    /// `+`
                    Add,
                    /// `-`
                    Sub,
                    /// `*`
                    Mult,
                    /// `@`
                    MatMult,
                    /// `/`
                    Div,
                    /// `%`
                    Mod,
                    /// `**`
                    Pow,
                    /// `<<`
                    LShift,
                    /// `>>`
                    RShift,
                    /// `|`
                    BitOr,
                    /// `^`
                    BitXor,
                    /// `&`
                    BitAnd,
                    /// `//`
                    FloorDiv,
                }
                /// The operator of a [`UnaryOp`].
                UnaryOperator {
                    /// `~`
                    Invert,
                    /// `not`
                    Not,
                    /// `+`
                    UAdd,
                    /// `-`
                    USub,
                }
                /// An operator of a [`Compare`].
                CmpOperator {
                    /// `==`
                    Eq,
                    /// `!=`, or Python 2's `<>`
                    NotEq,
                    /// `<`
                    Lt,
                    /// `<=`
                    LtE,
                    /// `>`
                    Gt,
                    /// `>=`
                    GtE,
                    /// `is`
                    Is,
                    /// `is not`
                    IsNot,
                    /// `in`
                    In,
                    /// `not in`
                    NotIn,
                }
            }
        }
    };
}

pub(crate) use node_set;
