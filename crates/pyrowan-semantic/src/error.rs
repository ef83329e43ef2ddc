//! The errors that `compile()` reports for source that `ast.parse` accepts.

use pyrowan_parser::TextRange;
use pyrowan_syntax::PythonVersion::{self, *};

/// One error of the compiler. `Display` gives the message.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}")]
pub struct CompileError {
    /// The rule that is violated.
    pub kind: CompileErrorKind,
    /// The bytes that violate it.
    pub range: TextRange,
}

macro_rules! compile_errors {
    ($($variant:ident $(($($field:ty),+))? = $name:literal, $message:literal;)*) => {
        /// A rule that only the compiler enforces.
        #[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
        #[non_exhaustive]
        pub enum CompileErrorKind {
            $(#[doc = concat!("`", $name, "`")] #[error($message)] $variant $(($($field),+))?,)*
        }

        impl CompileErrorKind {
            /// Returns the stable identifier of the rule, such as `outside_function`.
            pub fn name(&self) -> &'static str {
                match self {
                    $(CompileErrorKind::$variant { .. } => $name,)*
                }
            }
        }
    };
}

compile_errors! {
    DuplicateParameter(Box<str>) = "duplicate_parameter", "duplicate parameter '{0}'";
    DuplicateTypeParameter(Box<str>) = "duplicate_type_parameter", "duplicate type parameter '{0}'";
    DuplicateKeyword(Box<str>) = "duplicate_keyword_argument", "duplicate keyword argument '{0}'";
    MissingTypeParameterDefault(Box<str>) = "missing_type_parameter_default",
        "type parameter '{0}' has no default, but follows one that has a default";
    SurrogateInDocstring = "surrogate_in_docstring",
        "a docstring with a surrogate escape needs Python 3.12 or earlier; use a raw string";
    DebugBinding = "debug_binding", "cannot assign to or delete __debug__";

    DeclaredParameter(Box<str>, &'static str) = "declared_parameter",
        "parameter '{0}' cannot be declared {1}";
    LateDeclaration(Box<str>, &'static str) = "late_declaration",
        "name '{0}' is used or assigned before its {1} declaration";
    AnnotatedDeclaration(Box<str>, &'static str) = "annotated_declaration",
        "name '{0}' is declared {1}, so it cannot be annotated";
    GlobalAndNonlocal(Box<str>) = "global_and_nonlocal",
        "name '{0}' is declared both global and nonlocal";
    NonlocalAtModuleLevel = "nonlocal_at_module_level",
        "a nonlocal declaration cannot be at module level";
    UnboundNonlocal(Box<str>) = "unbound_nonlocal",
        "no enclosing function binds the nonlocal name '{0}'";
    NonlocalTypeParameter(Box<str>) = "nonlocal_type_parameter",
        "type parameter '{0}' cannot be declared nonlocal";
    DeletedCell(Box<str>) = "deleted_cell_variable",
        "Python 2 cannot delete '{0}', because a nested scope uses it";
    DynamicScopeWithClosure(&'static str) = "dynamic_scope_with_closure",
        "{0} cannot be in a function that has free variables or contains a function that has them";

    OutsideFunction(&'static str) = "outside_function", "'{0}' outside a function";
    OutsideAsyncFunction(&'static str) = "outside_async_function", "{0} outside an async function";
    AsyncAtModuleLevel(&'static str) = "async_at_module_level", "{0} outside an async function";
    OutsideLoop(&'static str) = "outside_loop", "'{0}' outside a loop";
    ContinueInFinally = "continue_in_finally", "'continue' in a 'finally' block needs Python 3.8";
    JumpFromExceptStar(&'static str) = "jump_from_except_star",
        "'{0}' cannot leave an 'except*' block";
    ReturnValueInGenerator(&'static str) = "return_value_in_generator",
        "'return' cannot have a value in {0}";
    YieldFromInAsyncFunction = "yield_from_in_async_function",
        "'yield from' cannot be in an async function; use 'async for'";
    MisplacedExpression(&'static str, &'static str) = "misplaced_expression", "{0} cannot be in {1}";
    ReboundIterationVariable(Box<str>) = "rebound_iteration_variable",
        "':=' cannot assign to the comprehension's iteration variable '{0}'";
    BareExceptNotLast = "bare_except_not_last", "an 'except' clause without a type must be last";
    TooManyBlocks(u32) = "too_many_blocks",
        "loops, 'try' and 'with' are nested too deeply: the limit is {0} blocks";

    MisplacedStarred = "misplaced_starred", "a starred expression must be in a list or tuple";
    MultipleStarred = "multiple_starred", "only one item of a target or pattern can be starred";
    TooManyBeforeStarred = "too_many_before_starred",
        "at most 255 items can come before the starred one";

    LateFutureImport = "late_future_import",
        "an import from __future__ must come before every statement but the docstring";
    UnknownFutureFeature(Box<str>) = "unknown_future_feature", "__future__ has no feature '{0}'";
    NestedStarImport = "nested_star_import", "'import *' must be at module level";
    MisplacedLazyImport(&'static str) = "misplaced_lazy_import", "a lazy import cannot be in {0}";
    LazyStarImport = "lazy_star_import", "'import *' cannot be lazy";

    IrrefutablePattern(Box<str>) = "irrefutable_pattern",
        "pattern '{0}' matches everything, so the patterns after it are unreachable";
    DuplicateCapture(Box<str>) = "duplicate_capture", "the pattern binds '{0}' more than once";
    MismatchedAlternatives = "mismatched_alternatives",
        "the alternatives of a pattern must bind the same names";
    DuplicatePatternKey = "duplicate_pattern_key", "duplicate key in a mapping pattern";
    DuplicatePatternAttribute(Box<str>) = "duplicate_pattern_attribute",
        "duplicate attribute '{0}' in a class pattern";
    InterpolatedPattern = "interpolated_pattern", "a pattern cannot be an f-string or a t-string";
}

impl CompileErrorKind {
    /// Whether `version` finds the error only while it emits bytecode, and therefore misses it in
    /// code that it does not compile, such as the annotation of a local variable.
    pub(crate) fn needs_code_generation(&self, version: PythonVersion) -> bool {
        use CompileErrorKind::*;
        match self {
            OutsideAsyncFunction(_) | AsyncAtModuleLevel(_) | DebugBinding => version < Py314,
            ReturnValueInGenerator(_) => version > Py27,
            OutsideFunction(_) | OutsideLoop(_) | ContinueInFinally | YieldFromInAsyncFunction => {
                true
            }
            DuplicateKeyword(_) | BareExceptNotLast | TooManyBlocks(_) | LateFutureImport => true,
            MisplacedStarred | MultipleStarred | TooManyBeforeStarred => true,
            _ => false,
        }
    }
}
