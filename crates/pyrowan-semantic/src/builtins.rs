//! The names that exist without a binding in the file.

use std::{ops::RangeInclusive, sync::LazyLock};

use pyrowan_syntax::PythonVersion::{self, *};

/// The builtins of every version, with those that `site` adds.
const COMMON_BUILTINS: &str = "
    ArithmeticError AssertionError AttributeError BaseException BufferError BytesWarning
    DeprecationWarning EOFError Ellipsis EnvironmentError Exception False FloatingPointError
    FutureWarning GeneratorExit IOError ImportError ImportWarning IndentationError IndexError
    KeyError KeyboardInterrupt LookupError MemoryError NameError None NotImplemented
    NotImplementedError OSError OverflowError PendingDeprecationWarning ReferenceError RuntimeError
    RuntimeWarning StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError True
    TypeError UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError
    UnicodeTranslateError UnicodeWarning UserWarning ValueError Warning WindowsError
    ZeroDivisionError __debug__ __import__ abs all any bin bool bytearray bytes callable chr
    classmethod compile complex copyright credits delattr dict dir divmod enumerate eval exit filter
    float format frozenset getattr globals hasattr hash help hex id input int isinstance issubclass
    iter len license list locals map max memoryview min next object oct open ord pow print property
    quit range repr reversed round set setattr slice sorted staticmethod str sum super tuple type
    vars zip";

const PYTHON2_BUILTINS: &str = "
    StandardError apply basestring buffer cmp coerce execfile file intern long raw_input reduce
    reload unichr unicode xrange";

const PYTHON3_BUILTINS: &str = "
    BlockingIOError BrokenPipeError ChildProcessError ConnectionAbortedError ConnectionError
    ConnectionRefusedError ConnectionResetError FileExistsError FileNotFoundError InterruptedError
    IsADirectoryError ModuleNotFoundError NotADirectoryError PermissionError ProcessLookupError
    RecursionError ResourceWarning StopAsyncIteration TimeoutError __build_class__ ascii exec";

/// The first version, the last version, and the builtins that those versions have.
const BUILTINS: [(PythonVersion, PythonVersion, &str); 8] = {
    let latest = PythonVersion::LATEST;
    [
        (Py27, latest, COMMON_BUILTINS),
        (Py27, Py27, PYTHON2_BUILTINS),
        (Py36, latest, PYTHON3_BUILTINS),
        (Py37, latest, "breakpoint"),
        (Py310, latest, "EncodingWarning aiter anext"),
        (Py311, latest, "BaseExceptionGroup ExceptionGroup"),
        (Py313, latest, "PythonFinalizationError _IncompleteInputError"),
        (Py315, latest, "ImportCycleError __lazy_import__ frozendict sentinel"),
    ]
};

/// Whether `name` is a builtin in `version`.
pub fn is_builtin(name: &str, version: PythonVersion) -> bool {
    // Valgrind reports a static hash table as possibly lost. The length decides most comparisons.
    type Row = ((usize, &'static str), RangeInclusive<PythonVersion>);
    static SORTED_ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
        let rows = BUILTINS.into_iter().flat_map(|(first, last, names)| {
            names.split_whitespace().map(move |name| ((name.len(), name), first..=last))
        });
        let mut rows: Vec<Row> = rows.collect();
        rows.sort_unstable_by_key(|(key, _)| *key);
        rows
    });
    let index = SORTED_ROWS.binary_search_by(|(key, _)| key.cmp(&(name.len(), name)));
    index.is_ok_and(|index| SORTED_ROWS[index].1.contains(&version))
}

/// Whether the import system sets the global `name`.
pub(crate) fn is_module_attribute(name: &str) -> bool {
    matches!(
        name,
        "__annotations__"
            | "__builtins__"
            | "__cached__"
            | "__doc__"
            | "__file__"
            | "__loader__"
            | "__name__"
            | "__package__"
            | "__path__"
            | "__spec__"
    )
}

/// Whether a class body starts with `name` already set in `version`.
pub(crate) fn is_class_attribute(name: &str, version: PythonVersion) -> bool {
    match name {
        "__module__" => true,
        "__qualname__" => version >= Py36,
        "__firstlineno__" => version >= Py313,
        _ => false,
    }
}
