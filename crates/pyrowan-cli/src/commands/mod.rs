//! The commands, one to a module.

mod api;
mod ast;
mod changes;
mod check;
mod extract;
mod find;
mod grammar;
mod parse;
mod rewrite;
mod tokens;

use clap::Subcommand;

use crate::exit_status::CommandResult;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List a file's tokens, with its whitespace and comments
    Tokens(tokens::Tokens),
    /// Print a file's lossless concrete tree
    Parse(parse::Parse),
    /// Print a file's abstract tree, as CPython's ast.dump does
    Ast(ast::Ast),
    /// Report the syntax errors in files, directories, archives, notebooks and datasets
    Check(check::Check),
    /// Make tables of definitions, imports, calls, names, variables, comments, chunks and files
    Extract(extract::Extract),
    /// Find code by pattern
    Find(find::Find),
    /// Rewrite code by pattern, and print a diff or change the files
    Rewrite(rewrite::Rewrite),
    /// List a package's public API, or what changed in it between two releases
    Api(api::Api),
    /// Make a table of the functions and classes that each commit of a repository changed
    Changes(changes::Changes),
    /// Check a grammar, and show its first sets and automata
    Grammar(grammar::Grammar),
}

impl Command {
    pub(crate) fn run(self) -> CommandResult {
        match self {
            Command::Tokens(command) => command.run(),
            Command::Parse(command) => command.run(),
            Command::Ast(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Extract(command) => command.run(),
            Command::Find(command) => command.run(),
            Command::Rewrite(command) => command.run(),
            Command::Api(command) => command.run(),
            Command::Changes(command) => command.run(),
            Command::Grammar(command) => command.run(),
        }
    }
}
