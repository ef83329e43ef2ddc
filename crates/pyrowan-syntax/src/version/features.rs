//! The syntax that only some versions have: the one table of each feature's first and last version.

use std::{fmt, sync::LazyLock};

use pyrowan_parser::{Kind, KindSet};
use pyrowan_tokenizer::LexicalFeatureKind;

use super::python_version::{
    PythonVersion::{self, *},
    Versions,
};
use crate::node;

const LATEST: PythonVersion = PythonVersion::LATEST;

struct FeatureRow {
    first: PythonVersion,
    last: PythonVersion,
    /// The kind of node that is always a use of the feature, if there is one.
    node_kind: Option<Kind>,
    sample: &'static str,
    description: &'static str,
    /// Empty, or `"; "` and the fix.
    advice: &'static str,
}

macro_rules! features {
    ($(
        $name:ident $(($kind:ident))?: $first:ident ..= $last:ident,
        $sample:literal => $description:literal $(, $advice:literal)?;
    )*) => {
        /// Syntax that only some versions have. `Display` names those versions.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            $(#[doc = $description] $name,)*
        }

        impl Feature {
            /// Every feature.
            pub const ALL: &[Feature] = &[$(Feature::$name),*];
        }

        const ROWS: &[FeatureRow] = &[$(FeatureRow {
            first: $first,
            last: $last,
            node_kind: [$(Some(node::$kind),)? None][0],
            sample: $sample,
            description: $description,
            advice: concat!($("; ", $advice)?),
        }),*];
    };
}

// Each row is `Name(NODE_KIND): versions, sample => description, advice;`. The node kind and the
// advice are optional. Tests check that exactly `versions` accept `sample`, so a row fails until
// lowering requires its feature, and that every kind of node is in a sample or in all versions.
features! {
    PrintStatement(PRINT_STMT): Py27..=Py27, "print 'a'" =>
        "print statements", "add the missing parentheses: print(...)";
    ExecStatement(EXEC_STMT): Py27..=Py27, "exec 'a'" =>
        "exec statements", "add the missing parentheses: exec(...)";
    Backticks(REPR): Py27..=Py27, "`a`" => "backticks", "use repr(...)";
    LessGreater: Py27..=Py27, "a <> b" => "comparisons with '<>'", "use '!='";
    OldOctal: Py27..=Py27, "0777" => "integers with leading zeros", "octal integers start with 0o";
    LongInteger: Py27..=Py27, "10L" => "integers that end in 'L'";
    UnicodeRawPrefix: Py27..=Py27, "ur'a'" => "strings with the prefix 'ur'";
    NonAsciiBytes: Py27..=Py27, "b'é'" => "bytes literals with non-ASCII characters";
    BytesBesideText: Py27..=Py27, "b'a' 'b'" => "bytes literals next to strings";
    InconsistentTabs: Py27..=Py27, "if a:\n\tb\n        c" =>
        "blocks with inconsistent use of tabs and spaces", "indent with one or the other";
    TupleParameters(TUPLE_PARAM): Py27..=Py27, "def f((a, b)): pass" =>
        "parameters in parentheses";
    RaiseWithComma(OLD_RAISE_STMT): Py27..=Py27, "raise E, 'a'" =>
        "raise statements with a comma", "use raise Type(value)";
    ExceptWithComma(OLD_EXCEPT_CLAUSE): Py27..=Py27, "try: pass\nexcept E, name: pass" =>
        "except clauses that bind a name after a comma", "write 'except E as name'";
    ExceptTarget: Py27..=Py27, "try: pass\nexcept E as a.b: pass" =>
        "except clauses that bind anything but a name";
    BareTupleInComprehension(OLD_COMP_FOR): Py27..=Py27, "[a for a in 1, 2]" =>
        "comprehensions over a lambda or a tuple without parentheses";
    SpacedEllipsis(SPACED_ELLIPSIS): Py27..=Py27, "a[. . .]" =>
        "ellipses with spaces between the dots";

    AsyncAsName: Py27..=Py36, "f(async=1)" => "'async' and 'await' as names";
    CommaAfterGenerator: Py27..=Py36, "f(a for a in b,)" =>
        "commas after a generator argument", "put the generator in parentheses";
    HugeDecimal: Py27..=Py36, "1«000»" =>
        "decimal integers of over 4300 digits", "use hexadecimal";
    ParenthesizedKeyword(OLD_KEYWORD_ARGUMENT): Py27..=Py37, "f((a)=1)" =>
        "keyword arguments with the name in parentheses";
    BackslashAtEnd: Py27..=Py37, "a\\\n" => "backslashes at the end of the file";
    LambdaInComprehension(OLD_COMP_IF): Py27..=Py38, "[a for a in b if lambda: c]" =>
        "lambdas as a comprehension's condition", "add parentheses";
    NumberTouchesKeyword: Py27..=Py39, "with 1as a: pass" =>
        "numbers with no space before 'as' or 'from'";
    UnknownFuture: Py27..=Py313, "from __future__ import a" =>
        "unknown names imported from __future__";
    ParenthesizedAnnotated: Py36..=Py38, "(a).b: int" =>
        "annotated targets that open with a target in parentheses";
    NameSpellsConstant: Py36..=Py313, "Ｎone" => "names that normalise to None, True or False";

    Annotations(ANN_ASSIGN): Py36..=LATEST, "a: int" => "annotations";
    AsyncAwait: Py36..=LATEST, "async def f(): await a" => "'async' and 'await'";
    ClassKeywords: Py36..=LATEST, "class A(metaclass=B): pass" =>
        "keywords and unpacking among a class's bases";
    CommaAfterStar: Py36..=LATEST, "f(*a,)" => "trailing commas after '*' or '**'";
    DigitSeparators: Py36..=LATEST, "1_000" => "underscores in numbers";
    Ellipsis: Py36..=LATEST, "a = ..." => "ellipses outside a subscript";
    EmptyTupleTarget: Py36..=LATEST, "() = a" => "empty tuples as targets";
    FStrings(FSTRING): Py36..=LATEST, "f'{a:b}'" => "f-strings";
    KeywordOnlyParameters: Py36..=LATEST, "def f(*, a): pass" => "keyword-only parameters";
    MatrixOperator: Py36..=LATEST, "a @ b" => "the operators '@' and '@='";
    NonAsciiNames: Py36..=LATEST, "é" => "names with non-ASCII letters";
    Nonlocal(NONLOCAL_STMT): Py36..=LATEST, "nonlocal a" => "nonlocal statements";
    RaiseFrom: Py36..=LATEST, "raise a from b" => "raise statements with 'from'";
    RawBytesPrefix: Py36..=LATEST, "rb'a'" => "bytes literals with the prefix 'rb'";
    Unpacking: Py36..=LATEST, "a, *b = c" => "'*' and '**' in this position";
    YieldFrom(YIELD_FROM): Py36..=LATEST, "yield from a" => "'yield from' expressions";

    AwaitOutsideAsync: Py37..=LATEST, "await a" => "'async' and 'await' outside an async function";
    ManyArguments: Py37..=LATEST, "f(«a, »)" => "more than 255 arguments";

    NamedExpressions(NAMED_EXPR): Py38..=LATEST, "(a := 1)" => "assignment expressions (':=')";
    PositionalOnlyParameters: Py38..=LATEST, "def f(a, /): pass" => "positional-only parameters";
    FStringEquals: Py38..=LATEST, "f'{a=}'" => "f-string fields that end in '='";
    StarInReturn: Py38..=LATEST, "return *a, b" =>
        "starred values after 'return' or 'yield' without parentheses";
    BareAnnotatedValue: Py38..=LATEST, "a: tuple = 1, 2" =>
        "annotated assignments of a tuple or 'yield' without parentheses";

    AnyDecorator: Py39..=LATEST, "@a[0]\ndef f(): pass" =>
        "decorators other than a dotted name or a call of one";
    ParenthesizedWithItems: Py39..=LATEST, "with (a as b): pass" => "with-items in parentheses";
    StarWithoutParentheses: Py39..=LATEST, "for a in *b, c: pass" =>
        "starred values without parentheses in this position";
    WalrusInSet: Py39..=LATEST, "{a := 1}" =>
        "assignment expressions without parentheses in a set or generator argument";
    BindingDebug: Py39..=LATEST, "__debug__ = 1" => "assignments to __debug__";
    RepeatedKeyword: Py39..=LATEST, "f(a=1, a=2)" => "repeated keyword arguments";

    BackslashInIndent: Py310..=LATEST, "if a:\n\\\n  b" =>
        "indents that continue after a backslash";
    Match(MATCH_STMT): Py310..=LATEST, "match a:\n case A(b, c=[1, *_]) | {'d': e.f, **g} | (h) as i: pass" =>
        "match statements";
    WalrusInSubscript: Py310..=LATEST, "a[b := 1]" =>
        "assignment expressions without parentheses in a subscript";

    ExceptStar: Py311..=LATEST, "try: pass\nexcept* E: pass" => "'except*' clauses";
    StarInSubscript: Py311..=LATEST, "a[*b]" => "starred expressions in a subscript or annotation";

    TypeAlias(TYPE_ALIAS): Py312..=LATEST, "type A = b" => "type statements";
    TypeParameters(TYPE_PARAMS): Py312..=LATEST, "def f[A, *B, **C](): pass" => "type parameters";
    FStringGrammar: Py312..=LATEST, "f'{'a'}'" =>
        "f-string fields with the string's own quotes, backslashes, comments or line breaks";
    SpaceAfterConversion: Py312..=LATEST, "f'{a!r }'" => "spaces after an f-string's conversion";
    NormalizedConversion: Py312..=LATEST, "f'{a!ｒ}'" => "conversions with a non-ASCII letter";
    DeepFormatSpec: Py312..=LATEST, "f'{a:{b:{c}}}'" =>
        "fields nested three deep in format specifiers";

    TypeParameterDefaults: Py313..=LATEST, "def f[A = b](): pass" =>
        "defaults for type parameters";

    TStrings(TSTRING): Py314..=LATEST, "t'{a}'" => "t-strings";
    BareExceptTuple: Py314..=LATEST, "try: pass\nexcept A, B: pass" =>
        "several exception types without parentheses", "add them, or write 'except E as e' to bind a name";

    LazyImports: Py315..=LATEST, "lazy import a" => "lazy imports";
    UnpackingInComprehension: Py315..=LATEST, "[*a for a in b]" =>
        "comprehensions that unpack with '*' or '**'";
    PlusInPattern: Py315..=LATEST, "match a:\n case +1: pass" => "patterns with a leading '+'";
}

impl Feature {
    /// The versions that have this feature.
    #[inline]
    pub const fn versions(self) -> Versions {
        let row = &ROWS[self as usize];
        Versions::between(row.first, row.last)
    }

    /// The variant's name in snake case, such as `print_statement`.
    pub fn name(self) -> &'static str {
        static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
            let to_snake_case = |feature| {
                let mut name = String::new();
                for letter in format!("{feature:?}").chars() {
                    // The prefix letter of `FStrings` is not a word of its own.
                    if letter.is_ascii_uppercase() && name.len() > 1 {
                        name.push('_');
                    }
                    name.push(letter.to_ascii_lowercase());
                }
                name
            };
            Feature::ALL.iter().map(to_snake_case).collect()
        });
        &NAMES[self as usize]
    }

    /// Returns a short module that uses this feature. Text between `«` and `»` stands for 1,500
    /// repetitions of itself.
    pub fn get_sample(self) -> &'static str {
        ROWS[self as usize].sample
    }

    /// Whether 2.7 is the only version that has this feature.
    pub const fn is_python2_only(self) -> bool {
        matches!(ROWS[self as usize].last, Py27)
    }

    /// Returns the kinds of node that are always a use of a feature that `version` lacks.
    pub const fn get_node_kinds_missing_from(version: PythonVersion) -> KindSet {
        let (mut kinds, mut features) = (KindSet::new(&[]), Feature::ALL);
        while let [feature, rest @ ..] = features {
            if let Some(kind) = ROWS[*feature as usize].node_kind
                && !feature.versions().contains(version)
            {
                kinds.insert(kind);
            }
            features = rest;
        }
        kinds
    }

    /// Returns the kind of node that is always a use of this feature, if there is one.
    pub fn get_node_kind(self) -> Option<Kind> {
        ROWS[self as usize].node_kind
    }

    /// Returns the feature that every node of `kind` uses.
    pub fn from_node_kind(kind: Kind) -> Option<Feature> {
        ROWS.iter().position(|row| row.node_kind == Some(kind)).map(|index| Feature::ALL[index])
    }

    /// Returns the feature that a lexical form of `kind` uses in any context.
    pub(crate) fn from_lexical_feature(kind: LexicalFeatureKind) -> Option<Feature> {
        Some(match kind {
            LexicalFeatureKind::BackslashInIndent | LexicalFeatureKind::Python2OnlyEscape => {
                return None;
            }
            LexicalFeatureKind::InconsistentTabs => Feature::InconsistentTabs,
            LexicalFeatureKind::BackslashAtEnd => Feature::BackslashAtEnd,
            LexicalFeatureKind::OldOctal => Feature::OldOctal,
            LexicalFeatureKind::LongInteger => Feature::LongInteger,
            LexicalFeatureKind::DigitSeparator => Feature::DigitSeparators,
            LexicalFeatureKind::HugeDecimal => Feature::HugeDecimal,
            LexicalFeatureKind::NumberTouchesKeyword => Feature::NumberTouchesKeyword,
            LexicalFeatureKind::UnicodeRawPrefix => Feature::UnicodeRawPrefix,
            LexicalFeatureKind::RawBytesPrefix => Feature::RawBytesPrefix,
            LexicalFeatureKind::NonAsciiBytes => Feature::NonAsciiBytes,
            LexicalFeatureKind::BytesBesideText => Feature::BytesBesideText,
            LexicalFeatureKind::NonAsciiName => Feature::NonAsciiNames,
        })
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let FeatureRow { first, last, description, advice, .. } = ROWS[*self as usize];
        match (first, last) {
            (Py27, Py27) => write!(f, "{description} need Python 2.7{advice}"),
            (Py27, _) => write!(f, "{description} need Python {last} or earlier{advice}"),
            (_, LATEST) => write!(f, "{description} need Python {first}{advice}"),
            _ => write!(f, "{description} need Python {first} to {last}{advice}"),
        }
    }
}
