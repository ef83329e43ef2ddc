//! The state of the pass, and the operations that record scopes, names and errors.

use std::borrow::Cow;

use foldhash::HashSet;
use pyrowan_parser::{Node, TextRange, Tree, ensure_sufficient_stack};
use pyrowan_syntax::{PythonVersion, token};

use crate::{
    error::{CompileError, CompileErrorKind},
    identifier::{
        get_end_index, get_identifier, get_start_index, mangle_name, normalize_identifier,
    },
    table::{
        BindingKind, BindingRow, OccurrenceKind, OccurrenceRow, ScopeId, ScopeKind, ScopeRow,
        ScopeTable,
    },
};

/// The result that the pass computes. It skips the code that cannot contribute to that result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PassMode {
    /// Every scope and occurrence.
    Names,
    /// The scopes of functions and classes.
    Outline,
    /// The compile errors.
    Errors,
}

pub(super) struct Builder<'t> {
    pub(super) tree: &'t Tree<'t>,
    pub(super) version: PythonVersion,
    pub(super) mode: PassMode,
    pub(super) table: ScopeTable,
    pub(super) errors: Vec<CompileError>,
    pub(super) context: Context,
    pub(super) deferred_checks: DeferredChecks<'t>,
    is_ascii: bool,
    pub(super) records_names: bool,
    /// Whether a `global` or `nonlocal` statement was visited while `records_names` was false.
    pub(super) needs_all_names: bool,
    /// The index of the next token that `mode` depends on, or `None` if no code is skipped.
    pub(super) next_relevant_token_index: Option<usize>,
    /// The token index at which the `__future__` imports at the top of the file end.
    pub(super) future_imports_end_index: u32,
    pub(super) has_future_annotations: bool,
    /// The names that are mangled while [`Context::mangles_only_type_parameters`] holds.
    pub(super) private_type_parameters: HashSet<Cow<'t, str>>,
    /// The occurrence index and the comprehension of each `:=` in a comprehension.
    pub(super) comprehension_assignments: Vec<(u32, ScopeId)>,
    /// Each `exec` without a namespace and each `import *` in a Python 2 function.
    pub(super) dynamic_scope_statements: Vec<(ScopeId, Node<'t>)>,
}

/// The constructs that enclose the current node.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) scope: ScopeId,
    /// The token index of the name of the innermost class.
    pub(super) class_name_token_index: Option<u32>,
    pub(super) mangles_only_type_parameters: bool,
    /// The scope in which the innermost annotation is written.
    pub(super) annotation_scope: Option<ScopeId>,
    pub(super) is_in_iterable: bool,
    /// False in code for which CPython emits no bytecode.
    pub(super) is_compiled: bool,
    pub(super) block: BlockContext,
}

/// The statements that enclose the current node within its scope.
#[derive(Clone, Copy)]
pub(super) struct BlockContext {
    /// The token index at which the innermost conditional block ends.
    pub(super) end_token_index: u32,
    /// The height of the compiler's block stack.
    pub(super) depth: u32,
    pub(super) is_in_loop: bool,
    pub(super) is_in_try: bool,
    pub(super) is_in_except_star: bool,
    /// The innermost statement that a `break` or `continue` would leave.
    pub(super) jump_target: Option<JumpTarget>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JumpTarget {
    Loop,
    /// A `finally` block inside the loop.
    Finally,
    ExceptStar,
}

/// The checks that depend on whether the current scope is a generator, which its end shows.
#[derive(Default)]
pub(super) struct DeferredChecks<'t> {
    pub(super) returns_with_value: Vec<Node<'t>>,
    /// The greatest [`BlockContext::depth`], and the first node that has it.
    pub(super) deepest_block: Option<(u32, Node<'t>)>,
}

/// The construct that binds a target.
#[derive(Clone, Copy)]
pub(super) struct BindingSite<'t> {
    pub(super) kind: BindingKind,
    pub(super) statement: Node<'t>,
    pub(super) value: Option<Node<'t>>,
}

impl<'t> BindingSite<'t> {
    pub(super) fn new(kind: BindingKind, statement: Node<'t>) -> BindingSite<'t> {
        BindingSite { kind, statement, value: None }
    }
}

impl BlockContext {
    const TOP_LEVEL: BlockContext = BlockContext {
        end_token_index: u32::MAX,
        depth: 0,
        is_in_loop: false,
        is_in_try: false,
        is_in_except_star: false,
        jump_target: None,
    };
}

impl<'t> Builder<'t> {
    /// `records_names` makes the pass record the names of all the code that it visits.
    pub(super) fn new(
        tree: &'t Tree<'t>,
        version: PythonVersion,
        mode: PassMode,
        records_names: bool,
    ) -> Builder<'t> {
        let is_ascii = tree.text().is_ascii();
        let skips_code = match mode {
            PassMode::Names => false,
            PassMode::Outline => true,
            PassMode::Errors => !records_names && !may_contain_debug_name(tree, is_ascii),
        };
        let occurrence_capacity = if skips_code { 0 } else { tree.tokens().len() / 4 };
        let mut builder = Builder {
            tree,
            version,
            mode,
            table: ScopeTable::new(version, occurrence_capacity),
            errors: Vec::new(),
            context: Context {
                scope: ScopeId::MODULE,
                class_name_token_index: None,
                mangles_only_type_parameters: false,
                annotation_scope: None,
                is_in_iterable: false,
                is_compiled: true,
                block: BlockContext::TOP_LEVEL,
            },
            deferred_checks: DeferredChecks::default(),
            is_ascii,
            records_names,
            needs_all_names: false,
            next_relevant_token_index: skips_code.then_some(0),
            future_imports_end_index: 0,
            has_future_annotations: false,
            private_type_parameters: HashSet::default(),
            comprehension_assignments: Vec::new(),
            dynamic_scope_statements: Vec::new(),
        };
        builder.add_scope(ScopeKind::Module, tree.root(), None);
        builder
    }

    pub(super) fn add_scope(
        &mut self,
        kind: ScopeKind,
        node: Node,
        parent: Option<ScopeId>,
    ) -> ScopeId {
        let id = ScopeId::new(self.table.scopes.len());
        let runs_in_parent =
            matches!(kind, ScopeKind::Class | ScopeKind::Comprehension | ScopeKind::TypeParameters);
        self.table.scopes.push(ScopeRow {
            kind,
            node: node.id(),
            parent,
            execution_scope: parent
                .filter(|_| runs_in_parent)
                .map_or(id, |parent| self.table.scopes[parent].execution_scope),
            enclosing_class: if kind == ScopeKind::Class {
                Some(id)
            } else {
                parent.and_then(|parent| self.table.scopes[parent].enclosing_class)
            },
            decorated: None,
            name_binding_index: None,
            symbol_indices: 0..0,
            is_async: kind == ScopeKind::Function && node.first_token_kind() == token::ASYNC_KW,
            is_generator: false,
            is_in_annotation: self.context.annotation_scope.is_some(),
        });
        id
    }

    pub(super) fn current_scope(&self) -> &ScopeRow {
        &self.table.scopes[self.context.scope]
    }

    pub(super) fn current_scope_mut(&mut self) -> &mut ScopeRow {
        &mut self.table.scopes[self.context.scope]
    }

    /// Returns the context at the start of `scope`, which is nested in the current code.
    pub(super) fn get_inner_context(&self, scope: ScopeId) -> Context {
        Context { scope, block: BlockContext::TOP_LEVEL, ..self.context }
    }

    /// Calls `visit` with `context` in effect for the tokens of `node`.
    pub(super) fn with_context(
        &mut self,
        context: Context,
        node: Node,
        visit: impl FnOnce(&mut Self),
    ) {
        let outer = std::mem::replace(&mut self.context, context);
        if outer.scope == context.scope {
            ensure_sufficient_stack(|| visit(self));
        } else {
            self.table.scope_changes.push((get_start_index(node), context.scope));
            ensure_sufficient_stack(|| visit(self));
            self.table.scope_changes.push((get_end_index(node), outer.scope));
        }
        self.context = outer;
    }

    /// Returns the identifier that `name` stands for in the current class.
    pub(super) fn get_mangled_name(&self, name: Node) -> Cow<'t, str> {
        let text = &self.tree.text()[name.first_token_range()];
        if !text.starts_with("__") && (self.is_ascii || text.is_ascii()) {
            return Cow::Borrowed(text);
        }
        self.mangle_private_name(normalize_identifier(text))
    }

    #[cold]
    fn mangle_private_name(&self, name: Cow<'t, str>) -> Cow<'t, str> {
        let is_exempt = self.context.mangles_only_type_parameters
            && !self.private_type_parameters.contains(&name);
        match self.context.class_name_token_index.filter(|_| !is_exempt) {
            Some(token_index) => mangle_name(&get_identifier(self.tree, token_index), name),
            None => name,
        }
    }

    /// Records the first token of `name` as an occurrence in the current scope.
    pub(super) fn add_occurrence(&mut self, name: Node, kind: OccurrenceKind) {
        if self.records_names {
            let symbol = self.table.names.intern(&self.get_mangled_name(name));
            self.table.occurrences.push(OccurrenceRow {
                token_index: get_start_index(name),
                symbol,
                scope: self.context.scope,
                kind,
                is_in_annotation: self.context.annotation_scope.is_some()
                    && kind == OccurrenceKind::Load,
                has_annotation: false,
                is_in_loop: self.context.block.is_in_loop,
            });
        }
    }

    /// Records that `site` binds `name` in `scope`, and returns the index of the binding.
    pub(super) fn bind_name_in(
        &mut self,
        scope: ScopeId,
        name: Node,
        site: BindingSite,
    ) -> Option<u32> {
        self.check_debug_binding(name);
        if !self.records_names {
            return None;
        }
        let binding = self.create_binding(name, site);
        self.table.bindings.push(binding);
        self.add_occurrence(name, OccurrenceKind::Store(site.kind));
        self.table.occurrences[binding.occurrence_index as usize].scope = scope;
        Some(self.table.bindings.len() as u32 - 1)
    }

    pub(super) fn bind_name(&mut self, name: Node, site: BindingSite) -> Option<u32> {
        self.bind_name_in(self.context.scope, name, site)
    }

    /// Returns the binding of `target`, whose first token is the next occurrence.
    pub(super) fn create_binding(&self, target: Node, site: BindingSite) -> BindingRow {
        use BindingKind::*;
        let BindingSite { kind, statement, value } = site;
        let binds_after_statement =
            matches!(kind, Assignment | AugmentedAssignment | NamedExpression | Function | Class);
        BindingRow {
            occurrence_index: self.table.occurrences.len() as u32,
            kind,
            statement: statement.id(),
            value: value.map(Node::id),
            definition: None,
            visible_from_index: get_end_index(if binds_after_statement {
                statement
            } else {
                target
            }),
            certain_until_index: match kind {
                Parameter | TypeParameter => u32::MAX,
                // These may leave the previous value, so they hide no earlier binding.
                Annotation | NamedExpression | Iteration | Pattern | Exception => 0,
                _ => self.context.block.end_token_index,
            },
        }
    }

    pub(super) fn check_debug_binding(&mut self, name: Node) {
        // Before 3.9, this is a syntax error.
        if self.mode == PassMode::Errors
            && self.version >= PythonVersion::Py39
            && self.next_relevant_token_index.is_none()
            && get_identifier(self.tree, get_start_index(name)) == "__debug__"
        {
            self.report(CompileErrorKind::DebugBinding, name.first_token_range());
        }
    }

    /// Reports each of `names` that is equal to an earlier one.
    pub(super) fn check_duplicates(
        &mut self,
        mut names: Vec<(Cow<'t, str>, Node<'t>)>,
        create_error: fn(Box<str>) -> CompileErrorKind,
    ) {
        names.sort_by(|(left, _), (right, _)| (left.len(), left).cmp(&(right.len(), right)));
        for [(previous, _), (name, node)] in names.array_windows() {
            if previous == name {
                self.report(create_error((**name).into()), node.first_token_range());
            }
        }
    }

    #[cold]
    pub(super) fn report(&mut self, kind: CompileErrorKind, range: TextRange) {
        let is_detected = self.context.is_compiled || !kind.needs_code_generation(self.version);
        if self.mode == PassMode::Errors && is_detected {
            self.errors.push(CompileError { kind, range });
        }
    }
}

/// Whether a name in `tree` may normalize to `__debug__`.
fn may_contain_debug_name(tree: &Tree, is_ascii: bool) -> bool {
    let (text, tokens) = (tree.text(), tree.tokens());
    let is_non_ascii = |index| !text[tokens.range(index)].is_ascii();
    memchr::memmem::find(text.as_bytes(), b"__debug__").is_some()
        || !is_ascii && tokens.indices_of(token::NAME).any(is_non_ascii)
}
