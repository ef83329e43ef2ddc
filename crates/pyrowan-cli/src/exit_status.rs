//! How a command ends.

use std::{fmt::Display, io};

use pyrowan_bulk::ReadError;

use crate::terminal::{ERROR_STYLE, Escaped, print_message};

/// An exit status. A run ends with the greatest that occurred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Success = 0,
    /// The source has syntax errors, or exceeds a limit.
    Invalid = 1,
    /// The usage was wrong, or reading or writing failed.
    Failed = 2,
    Interrupted = 130,
}

impl Status {
    /// The status of `find` without a match, as in grep.
    pub(crate) const NO_MATCH: Status = Status::Invalid;

    /// Returns the status for an input that was not read because of `error`.
    pub(crate) fn from_read_error(error: &ReadError) -> Status {
        match error {
            _ if error.is_skip() => Status::Success,
            ReadError::TooLarge(_) => Status::Invalid,
            _ => Status::Failed,
        }
    }
}

/// An error that ends a command early.
#[derive(Debug)]
pub(crate) struct CommandError {
    status: Status,
    message: Option<String>,
}

pub(crate) type CommandResult<T = Status> = Result<T, CommandError>;

impl CommandError {
    pub(crate) fn new(status: Status, message: impl Display) -> CommandError {
        CommandError { status, message: Some(message.to_string()) }
    }

    pub(crate) fn usage_error(message: impl Display) -> CommandError {
        CommandError::new(Status::Failed, message)
    }

    /// Raises the status to `status`. For a closed pipe it starts as `Success`.
    pub(crate) fn at_least(self, status: Status) -> CommandError {
        CommandError { status: self.status.max(status), ..self }
    }

    pub(crate) fn report(self) -> Status {
        if let Some(message) = self.message {
            print_message(format_args!(
                "{ERROR_STYLE}error{ERROR_STYLE:#}: {}\n",
                Escaped(message)
            ));
        }
        self.status
    }
}

/// Converts an error of writing. Errors of reading are [`ReadError`]s.
impl From<io::Error> for CommandError {
    fn from(error: io::Error) -> CommandError {
        pyrowan_bulk::Error::Write(error).into()
    }
}

impl From<pyrowan_bulk::Error> for CommandError {
    fn from(error: pyrowan_bulk::Error) -> CommandError {
        match error {
            pyrowan_bulk::Error::Write(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                CommandError { status: Status::Success, message: None }
            }
            pyrowan_bulk::Error::Cancelled => CommandError::new(Status::Interrupted, error),
            error => CommandError::new(Status::Failed, error),
        }
    }
}
