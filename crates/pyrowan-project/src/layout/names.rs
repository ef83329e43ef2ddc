//! The dotted name of the module at a path.

/// Files that mark their directory as the root of a distribution.
pub const PROJECT_FILES: [&str; 3] = ["pyproject.toml", "setup.py", "setup.cfg"];

/// Returns the dotted name of the module at `relative_path`, whose separator is `/`. Returns
/// `None` for a file that cannot be imported, such as a notebook.
///
/// `root_package` is the dotted name of the directory that paths are relative to, if that is a
/// package, and is otherwise empty. `has_file` says whether another relative path exists.
///
/// The name starts after the last source root outside any package. A source root is a directory
/// that is called `src`, has a name that is no identifier, or holds `pyproject.toml`, `setup.py` or
/// `setup.cfg`; or one called `lib` or `python` that is directly in a root and holds the package.
///
/// ```
/// use pyrowan_project::find_module_name;
///
/// let name = find_module_name("", "shop-1.0/src/shop/cart/__init__.py", |_| false);
/// assert_eq!(name.unwrap(), "shop.cart");
/// ```
pub fn find_module_name(
    root_package: &str,
    relative_path: &str,
    has_file: impl Fn(&str) -> bool,
) -> Option<String> {
    let module_path = get_module_path(relative_path)?;
    let root_length =
        if root_package.is_empty() { get_source_root_length(relative_path, has_file) } else { 0 };
    let name = join_name(root_package, &module_path.get(root_length..)?.replace('/', "."));
    (!name.is_empty()).then_some(name)
}

/// Returns `path` without its extension or its final `/__init__.py`, if it is a module.
pub(super) fn get_module_path(path: &str) -> Option<&str> {
    let name_start = path.rfind('/').map_or(0, |index| index + 1);
    let (stem, extension) = path[name_start..].rsplit_once('.')?;
    let stem = match extension {
        "py" | "pyi" | "pyw" | "pyx" => stem,
        // An extension module has a tag before its extension: `name.cpython-313-darwin.so`.
        "so" | "pyd" => stem.split('.').next()?,
        _ => return None,
    };
    Some(if stem == "__init__" {
        &path[..name_start.saturating_sub(1)]
    } else {
        &path[..name_start + stem.len()]
    })
}

/// Returns the length of the prefix of `path` that is its source root, with the final `/`.
pub(super) fn get_source_root_length(path: &str, has_file: impl Fn(&str) -> bool) -> usize {
    let is_package = |directory: &str| {
        ["__init__.py", "__init__.pyi"].iter().any(|file| has_file(&format!("{directory}{file}")))
    };
    let (mut root_length, mut name_start) = (0, 0);
    let mut directory_lengths = path.match_indices('/').map(|(index, _)| index + 1).peekable();
    while let Some(length) = directory_lengths.next() {
        let (directory, name) = (&path[..length], &path[name_start..length - 1]);
        let is_identifier = !name.starts_with(|first: char| first.is_ascii_digit())
            && name.chars().all(|character| character == '_' || character.is_alphanumeric());
        if is_identifier && (is_package(directory) || path[length..].starts_with("__init__.py")) {
            break;
        }
        let is_root = match name {
            _ if !is_identifier => true,
            "src" => true,
            // The directories of a wheel's `name-version.data`.
            "purelib" | "platlib" => name_start == root_length,
            "lib" | "Lib" | "python" if name_start == root_length => {
                directory_lengths.peek().is_some_and(|&length| is_package(&path[..length]))
                    || name == "Lib"
            }
            _ => PROJECT_FILES.iter().any(|file| has_file(&format!("{directory}{file}"))),
        };
        if is_root {
            root_length = length;
        }
        name_start = length;
    }
    root_length
}

/// Joins two dotted names, either of which may be empty.
pub(crate) fn join_name(prefix: &str, name: &str) -> String {
    [prefix, if prefix.is_empty() || name.is_empty() { "" } else { "." }, name].concat()
}

/// Returns the last component of `dotted_name`.
pub(crate) fn get_unqualified_name(dotted_name: &str) -> &str {
    dotted_name.rsplit_once('.').map_or(dotted_name, |(_, name)| name)
}
