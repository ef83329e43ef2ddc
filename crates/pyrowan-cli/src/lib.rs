//! The `pyrowan` command as a function, so that the Python package can install it too.
//!
//! ```
//! assert_eq!(pyrowan_cli::run(["pyrowan", "check", "--python", "4", "a.py"]), 2);
//! ```

mod commands;
mod constraints;
mod diagnostic;
mod exit_status;
mod inputs;
mod progress;
mod signals;
mod source;
mod table_output;
mod terminal;

use std::ffi::OsString;

use clap::{Parser, error::ContextValue};

use crate::{
    commands::Command,
    exit_status::{CommandError, Status},
    terminal::Escaped,
};

const AFTER_HELP: &str = "\
Examples:
  pyrowan check src
  pyrowan extract django -o definitions.parquet
  pyrowan find 'os.path.exists($X)' src
  pyrowan ast script.py

Exit status: 0 for success, 1 if the source has syntax errors or exceeds a limit, 2 for a usage error or an I/O failure.";

/// Parse, check and extract Python 2.7 and 3.0 to 3.15.
#[derive(Parser)]
#[command(name = "pyrowan", bin_name = "pyrowan", version, after_help = AFTER_HELP)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command on the process's standard streams, and returns its exit status.
///
/// The first argument is the program's name. `extract -o` installs handlers for SIGINT and SIGTERM
/// that outlive the call, so the process should exit after it.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> u8 {
    let status = match Arguments::try_parse_from(arguments) {
        Ok(arguments) => arguments.command.run().unwrap_or_else(CommandError::report),
        Err(error) => {
            let error = escape_arguments(error);
            error.print().ok();
            if error.use_stderr() { Status::Failed } else { Status::Success }
        }
    };
    status as u8
}

/// Escapes the control characters in the arguments that `error` quotes.
fn escape_arguments(mut error: clap::Error) -> clap::Error {
    let context: Vec<_> = error.context().map(|(kind, value)| (kind, value.clone())).collect();
    for (kind, value) in context {
        if let ContextValue::String(text) = value
            && let escaped = Escaped(&text).to_string()
            && escaped != text
        {
            error.insert(kind, ContextValue::String(escaped));
            // The tip would quote the argument again.
            error.remove(clap::error::ContextKind::Suggested);
        }
    }
    error
}
