//! Compares scopes with `symtable`, and compile errors with `compile()`.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::PathBuf,
};

use anyhow::{Result, ensure};
use pyrowan::{
    Parsed, Parser, PythonVersion, node,
    semantic::{BindingKind, NameContext, Resolution, Scope, ScopeKind},
};

use crate::{
    corpus::find_python_files,
    interpreter::{Interpreter, Reply},
    known_deviations::find_known_deviation,
    scope_mutants::ScopeMutator,
};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Directories or files of Python
    #[arg(required = true, value_name = "DIR")]
    directories: Vec<PathBuf>,
    /// The interpreter to compare with
    #[arg(long, value_name = "EXE")]
    python: PathBuf,
    /// Compare this many mutants of the statements in the files, and not the files
    #[arg(long, value_name = "COUNT")]
    mutants: Option<usize>,
    /// The seed of the mutations
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The numbers of sources that CPython neither accepts nor rejects.
#[derive(Default)]
struct InconclusiveCounts {
    crash_count: usize,
    limit_count: usize,
}

impl InconclusiveCounts {
    /// Counts and prints `reply` if it is inconclusive.
    fn record_reply(&mut self, label: &str, reply: &Reply) {
        match reply {
            Reply::Crash { message } => {
                self.crash_count += 1;
                println!("{label}: not compared, because CPython crashes: {message}");
            }
            Reply::Limit => {
                self.limit_count += 1;
                println!("{label:.300}: not compared, because CPython reaches a limit");
            }
            Reply::Accepted { .. } | Reply::Rejected { .. } => {}
        }
    }
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let compiler = Interpreter::start(&options.python, "compile")?;
    let version = compiler.version;
    let parser = Parser::new().python(version);
    let paths = find_python_files(&options.directories)?;
    // Mutants with syntax errors are the subject of the task `differential`.
    let is_valid = |(_, source): &(String, Vec<u8>)| parser.parse_bytes(source).errors().is_empty();
    let sources: Vec<(String, Vec<u8>)> = match options.mutants {
        Some(count) => {
            let mut mutator = ScopeMutator::new(&paths, version, options.seed)?;
            let mutants = std::iter::repeat_with(|| mutator.create_mutant());
            mutants
                .map(|text| (format!("{text:?}"), text.into_bytes()))
                .filter(is_valid)
                .take(count)
                .collect()
        }
        None => {
            let files = paths.iter().map(|path| Ok((path.display().to_string(), fs::read(path)?)));
            files.collect::<Result<_>>()?
        }
    };

    let (mut compiled_sources, mut compile_differences) = (Vec::new(), 0);
    let (mut error_names, mut inconclusive) = (BTreeSet::new(), InconclusiveCounts::default());
    let mut known_deviations: BTreeMap<&str, usize> = BTreeMap::new();
    let requests = sources.iter().map(|(label, source)| Ok((label, source.clone())));
    compiler.run_oracle(requests, |label, source, reply| {
        let parsed = parser.parse_bytes(source);
        let errors = parsed.compile_errors();
        error_names.extend(errors.iter().map(|error| error.kind.name()));
        let syntax_error = parsed.errors().first().map(ToString::to_string);
        let first_error = syntax_error.or_else(|| errors.first().map(ToString::to_string));
        let difference = match (&reply, first_error) {
            (Reply::Accepted { .. }, None) => {
                return compiled_sources.push((label, source.to_vec()));
            }
            (Reply::Accepted { .. }, Some(error)) => {
                format!("CPython accepts it; we report: {error}")
            }
            (Reply::Rejected { message, .. }, None) => {
                format!("we accept it; CPython reports: {message}")
            }
            _ => return inconclusive.record_reply(label, &reply),
        };
        if let Some(name) = find_known_deviation(version, &parsed, &reply) {
            *known_deviations.entry(name).or_default() += 1;
        } else {
            compile_differences += 1;
            println!("{label}: {difference}");
        }
    })?;

    let (mut name_count, mut scope_differences) = (0, 0);
    let requests = compiled_sources.iter().map(|(label, source)| {
        Ok(((label, source), rewrite_comprehensions(&parser.parse_bytes(source)).into_bytes()))
    });
    Interpreter::start(&options.python, "symtable")?.run_oracle(
        requests,
        |(label, source), _, reply| {
            let parsed = parser.parse_bytes(source);
            let expected = match reply {
                Reply::Accepted { dump } => dump,
                Reply::Rejected { message, .. } => message,
                reply => return inconclusive.record_reply(label, &reply),
            };
            let (expected, actual): (Vec<_>, _) =
                (expected.lines().collect(), describe_scopes(&parsed));
            name_count += parsed.scopes().occurrences().len();
            if expected != actual {
                scope_differences += 1;
                let expected_line =
                    expected.iter().find(|line| !actual.contains(&line.to_string()));
                let actual_line = actual.iter().find(|line| !expected.contains(&line.as_str()));
                println!("{label}:\n  expected {expected_line:?}\n  actual   {actual_line:?}");
            }
        },
    )?;

    for (name, count) in known_deviations {
        println!("known deviation of the parser in {count} sources: {name}");
    }
    println!(
        "Python {version}: {} sources, of which {} compile; \
         acceptance differs in {compile_differences}, over {} kinds of error; \
         {name_count} names; scopes differ in {scope_differences} sources; \
         CPython crashes on {} and reaches a limit on {}",
        sources.len(),
        compiled_sources.len(),
        error_names.len(),
        inconclusive.crash_count,
        inconclusive.limit_count,
    );
    ensure!(compile_differences + scope_differences == 0, "pyrowan and CPython differ");
    Ok(())
}

/// Returns the text with each comprehension as a generator expression, whose names resolve alike.
/// From 3.12 on, `symtable` merges any other comprehension into the scope around it.
fn rewrite_comprehensions(parsed: &Parsed) -> String {
    let mut replacements = Vec::new();
    for comprehension in parsed.root().descendants().filter(|_| !parsed.is_python2()) {
        let is_dict = comprehension.kind() == node::DICT_COMP;
        if is_dict || matches!(comprehension.kind(), node::LIST_COMP | node::SET_COMP) {
            let range = std::ops::Range::<usize>::from(comprehension.range());
            let clause = comprehension.children().find(|child| child.kind() == node::COMP_FOR);
            let clause_start = usize::from(clause.expect("the source is valid").range().start());
            let unpacking =
                comprehension.children().find(|child| child.kind() == node::DOUBLE_STARRED);
            let has_key = is_dict && unpacking.is_none();
            replacements.push((range.start..range.start + 1, if has_key { "({" } else { "(" }));
            replacements.extend(unpacking.map(|item| (item.first_token_range().into(), "")));
            replacements.extend(has_key.then_some((clause_start..clause_start, "}")));
            replacements.push((range.end - 1..range.end, ")"));
        }
    }
    replacements.sort_by_key(|(range, _)| std::cmp::Reverse((range.start, range.end)));
    let mut text = parsed.text().to_owned();
    replacements
        .into_iter()
        .for_each(|(range, replacement)| text.replace_range(range, replacement));
    text
}

/// Returns the lines that `describe_scopes` in `compiler_modes.py` gives.
fn describe_scopes(parsed: &Parsed) -> Vec<String> {
    let scopes = parsed.scopes();
    let has_future_annotations = scopes.module().find_symbol("annotations").is_some_and(|symbol| {
        symbol
            .bindings()
            .any(|binding| binding.import().is_some_and(|import| import.module == "__future__"))
    });
    // `symtable` does not list the names of an annotation that is evaluated later or never.
    let omits_annotations = scopes.version() >= PythonVersion::Py314
        || scopes.version() >= PythonVersion::Py310 && has_future_annotations;
    let mut names = vec![BTreeSet::new(); scopes.iter().len()];
    for occurrence in scopes.occurrences() {
        let (scope, symbol) = (occurrence.scope(), occurrence.symbol());
        let mut add_name = |scope: Scope| {
            let resolution = match symbol.scope() {
                owner if owner.kind() == ScopeKind::Module => "global",
                owner if owner == scope => "local",
                // An annotation scope looks in its class first, which `symtable` lists as global.
                _ if occurrence.resolution() == Resolution::Class => "global",
                _ => "free",
            };
            names[scope.id().index()].insert(format!("{}:{resolution}", symbol.name()));
        };
        let mut is_declaration = occurrence.context() == NameContext::Declaration;
        if occurrence
            .binding()
            .is_some_and(|binding| binding.kind() == BindingKind::NamedExpression)
        {
            let comprehension = scopes.find_scope(occurrence.node());
            is_declaration = comprehension != scope;
            add_name(comprehension);
        }
        let is_omitted = is_declaration && scope.kind() == ScopeKind::Module
            || omits_annotations && occurrence.is_in_annotation();
        if !is_omitted {
            add_name(scope);
        }
    }

    let is_listed = |scope: &Scope| !(omits_annotations && scope.is_in_annotation());
    let describe_scope = |scope: Scope| {
        let label = match scope.kind() {
            ScopeKind::Function | ScopeKind::Class => scope.name(),
            ScopeKind::Module | ScopeKind::Lambda | ScopeKind::Comprehension => {
                scope.kind().as_str().into()
            }
            _ => "annotation".into(),
        };
        let names = &names[scope.id().index()];
        let uses_super = names.iter().any(|name| name.starts_with("super:"));
        let is_implicit = |name: &str| match name.split(':').next() {
            Some("__class__") => uses_super,
            Some("None" | "__classdict__" | "__type_params__" | "__conditional_annotations__") => {
                true
            }
            _ => false,
        };
        let names: String =
            names.iter().filter(|name| !is_implicit(name)).flat_map(|name| [" ", name]).collect();
        format!("{} {label}{names}", scope.ancestors().count() - 1)
    };
    let mut lines: Vec<String> = scopes.iter().filter(is_listed).map(describe_scope).collect();
    lines.sort();
    lines
}
