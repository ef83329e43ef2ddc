//! Lowers a tree or one node, and converts the result.

use pyo3::{prelude::*, types::PyList};
use pyrowan::{
    ErrorKind, Feature,
    ast::{Arena, ExprContext, reflect},
    toolkit::KindSet,
    type_comments::{TypeComments, find_type_comments},
};
use pyrowan_bindings::{
    ErrorCategory, HostHooks, LoweredNode, NodeRole, TypeCommentIndex, lower_node,
};

use super::converter::{AstAdditions, convert_nodes};
use crate::{
    exceptions::to_value_error,
    tree_classes::{Element, Tree, wrap_element},
};

type Object<'py> = Bound<'py, PyAny>;

const CONTEXT_NAMES: [(ExprContext, &str); 3] =
    [(ExprContext::Load, "Load"), (ExprContext::Store, "Store"), (ExprContext::Del, "Del")];

/// The names of the nodes that a user lowers, and the function that lowers one. That function takes
/// the node and the name of its context, which is `None` for a statement.
#[derive(FromPyObject)]
pub(crate) struct UserLowering<'py>(Vec<String>, Object<'py>);

/// Return the AST of `tree`, in which `user_lowering` supplies some nodes.
#[pyfunction]
pub(crate) fn lower_tree<'py>(
    tree: &Bound<'py, Tree>,
    user_lowering: Option<UserLowering<'py>>,
    type_comments: bool,
    recover: bool,
) -> PyResult<Object<'py>> {
    let (py, parsed) = (tree.py(), tree.get().parsed());
    let hooks = create_hooks(tree.get(), user_lowering.as_ref())?;
    let ast = match user_lowering {
        Some(_) => parsed.ast_with(&hooks),
        None if recover => Ok(parsed.recovered_ast()),
        None => parsed.ast(),
    };
    let ast = ast.map_err(|errors| tree.get().convert_error(py, &errors[0]))?;
    let comments = type_comments.then(|| read_type_comments(tree, recover)).transpose()?;
    let comment_index = comments.as_ref().map(|comments| TypeCommentIndex::new(&comments.comments));
    let additions = AstAdditions {
        type_comments: comment_index.as_ref(),
        ..lower_deferred_nodes(tree, &hooks, user_lowering)?
    };
    let root = convert_roots(tree, parsed.root(), [ast.root().into()], additions)?.get_item(0)?;
    if let Some(comments) = comments.filter(|_| matches!(ast.root(), pyrowan::ast::Mod::Module(_)))
    {
        root.setattr("type_ignores", convert_type_ignores(tree, &comments)?)?;
    }
    Ok(root)
}

/// Return the AST of `element`, which has the context `context_name` if that is given.
#[pyfunction]
pub(crate) fn lower_element<'py>(
    py: Python<'py>,
    element: &Element,
    user_lowering: Option<UserLowering<'py>>,
    context_name: Option<&str>,
) -> PyResult<Object<'py>> {
    let (tree, node, arena) = (element.tree.bind(py), element.node(), Arena::new());
    if node == tree.get().parsed().root() {
        return lower_tree(tree, user_lowering, false, false);
    }
    if let Some(error) = tree.get().document.find_first_error(node) {
        return Err(tree.get().convert_error(py, error));
    }
    let context = CONTEXT_NAMES.iter().find(|(_, name)| Some(*name) == context_name);
    let hooks = create_hooks(tree.get(), user_lowering.as_ref())?;
    let lowered =
        lower_node(tree.get().parsed(), &arena, node, context.map(|(context, _)| *context), &hooks)
            .map_err(|error| tree.get().convert_error(py, &error))?;
    let additions = lower_deferred_nodes(tree, &hooks, user_lowering)?;
    match lowered {
        LoweredNode::Single(root) => convert_roots(tree, node, [root], additions)?.get_item(0),
        LoweredNode::Block(roots) => Ok(convert_roots(tree, node, roots, additions)?.into_any()),
    }
}

/// Raise the first error of `tree` that this interpreter's `feature_version` would report.
#[pyfunction]
pub(crate) fn check_feature_version(py: Python<'_>, tree: &Tree) -> PyResult<()> {
    use Feature::*;
    let error = tree.parsed().errors().iter().find(|error| match error.kind {
        ErrorKind::Unsupported(FStringEquals) => py.version_info() < (3, 12),
        ErrorKind::Unsupported(ParenthesizedWithItems) => py.version_info() < (3, 13),
        ErrorKind::Unsupported(
            NamedExpressions
            | PositionalOnlyParameters
            | Match
            | ExceptStar
            | TypeAlias
            | TypeParameters
            | TypeParameterDefaults
            | TStrings
            | BareExceptTuple,
        ) => true,
        _ => false,
    });
    error.map_or(Ok(()), |error| Err(tree.convert_error(py, error)))
}

fn create_hooks(tree: &Tree, user_lowering: Option<&UserLowering>) -> PyResult<HostHooks> {
    let Some(UserLowering(node_names, _)) = user_lowering else {
        return Ok(HostHooks::new(KindSet::default()));
    };
    let kinds = tree.parser.get().context.find_kinds(node_names.iter().map(String::as_str));
    Ok(HostHooks::new(kinds.map_err(to_value_error)?))
}

fn lower_deferred_nodes<'a, 'py>(
    tree: &Bound<'py, Tree>,
    hooks: &HostHooks,
    user_lowering: Option<UserLowering<'py>>,
) -> PyResult<AstAdditions<'a, 'py>> {
    let mut additions = AstAdditions::default();
    let Some(UserLowering(_, lower)) = user_lowering else { return Ok(additions) };
    for (id, role) in hooks.take_deferred_nodes() {
        let node = tree.get().parsed().tree().get_node(id).expect("the id is from this tree");
        let context =
            CONTEXT_NAMES.iter().find(|(context, _)| role == NodeRole::Expression(*context));
        let arguments = (wrap_element(tree, node)?, context.map(|(_, name)| name));
        additions.substitutions.insert(id, lower.call1(arguments)?);
    }
    Ok(additions)
}

fn convert_roots<'a, 'py>(
    tree: &Bound<'py, Tree>,
    source_node: pyrowan::Node,
    roots: impl IntoIterator<Item = reflect::Node<'a>>,
    additions: AstAdditions<'_, 'py>,
) -> PyResult<Bound<'py, PyList>> {
    tree.get().document.text().with_line_index(|line_index| {
        let roots: Vec<reflect::Node> = roots.into_iter().collect();
        convert_nodes(tree.py(), roots, source_node.range(), line_index, additions)
    })
}

fn read_type_comments<'t>(tree: &'t Bound<'_, Tree>, recover: bool) -> PyResult<TypeComments<'t>> {
    let comments = find_type_comments(tree.get().parsed().tree());
    let Some(misplaced) = comments.misplaced.first().filter(|_| !recover) else {
        return Ok(comments);
    };
    let mut builder = tree.get().create_error_builder(tree.py());
    let error = builder.build_with_message(
        ErrorCategory::Syntax,
        "misplaced_type_comment",
        misplaced.error,
        misplaced.range,
    );
    Err(PyErr::from_value(error?))
}

fn convert_type_ignores<'py>(
    tree: &Bound<'py, Tree>,
    comments: &TypeComments,
) -> PyResult<Vec<Object<'py>>> {
    let (class, text) =
        (tree.py().import("ast")?.getattr("TypeIgnore")?, tree.get().document.text());
    let ignores = comments.ignores.iter().map(|ignore| {
        let line = text.with_line_index(|line_index| line_index.line(ignore.range.start()));
        // From 3.12 on, the tag of a comment that is alone on its line includes the line end.
        let has_line_end = ignore.is_own_line && tree.py().version_info() >= (3, 12);
        class.call1((line, format!("{}{}", ignore.tag, if has_line_end { "\n" } else { "" })))
    });
    ignores.collect()
}
