//! Calls of `importlib.import_module` and `__import__` with a literal name.

use pyrowan::{Node, View, ast::ConstantValue, view, view_ext::ungroup};

use super::arguments::{Argument, ArgumentKind};
use crate::file::File;

pub(super) struct DynamicImport<'a> {
    pub(super) call: Node<'a>,
    /// The dotted name after any leading dots.
    pub(super) module: &'a str,
    /// The number of leading dots in the equivalent statement.
    pub(super) level: u32,
    /// Whether the dots are relative to a package that is only known at run time.
    pub(super) is_unresolvable: bool,
}

/// Returns the dynamic imports of `file`, in source order.
pub(super) fn find_dynamic_imports<'a>(
    file: &'a File<'a>,
) -> impl Iterator<Item = DynamicImport<'a>> {
    let text = file.text;
    let may_have_any = text.contains("import_module") || text.contains("__import__");
    let nodes = may_have_any.then(|| text.tree().root().descendants()).into_iter().flatten();
    nodes.filter_map(view::Call::cast).filter_map(move |call| match_dynamic_import(file, call))
}

fn match_dynamic_import<'a>(
    file: &'a File<'a>,
    call: view::Call<Node<'a>>,
) -> Option<DynamicImport<'a>> {
    let text = file.text;
    let find_argument = |index: usize, keyword: &str| {
        let mut arguments =
            call.arguments().map(|argument| Argument::new(text, argument)).enumerate();
        let (_, argument) = arguments.find(|(argument_index, argument)| match argument.kind {
            ArgumentKind::Positional => *argument_index == index,
            _ => argument.get_keyword() == Some(keyword),
        })?;
        Some(ungroup(argument.value))
    };
    let evaluate_string = |expression| match text.evaluate_literal(expression)? {
        ConstantValue::Str(value) if !value.is_empty() => Some(value),
        _ => None,
    };
    let name = evaluate_string(find_argument(0, "name")?)?;
    let callee = text.parsed.scopes().qualify(*call.function()?.element())?;
    let mut module = name.trim_start_matches('.');
    let (mut level, mut is_unresolvable) = ((name.len() - module.len()) as u32, false);
    match callee.name.as_str() {
        "builtins.__import__" | "__builtin__.__import__" | "importlib.__import__" => {
            if let Some(ConstantValue::Int(value)) =
                find_argument(4, "level").and_then(|level| text.evaluate_literal(level))
            {
                level = value.try_into().ok()?;
            }
        }
        "importlib.import_module" if level == 0 => {}
        "importlib.import_module" => {
            let package = find_argument(1, "package");
            match package.map(Node::text) {
                Some("__package__" | "__spec__.parent") => {}
                Some("__name__") if file.source.is_package() => {}
                // `__name__` has one part more than the package of a plain module.
                Some("__name__") if level > 1 => level -= 1,
                _ if let Some(package) = package.and_then(evaluate_string)
                    && let Some(base) =
                        package.rsplitn(level as usize, '.').nth(level as usize - 1) =>
                {
                    (module, level) =
                        (text.arena.alloc_str(&format!("{base}.{module}")).trim_suffix('.'), 0);
                }
                _ => is_unresolvable = true,
            }
        }
        _ => return None,
    }
    Some(DynamicImport { call: *call.element(), module, level, is_unresolvable })
}
