//! A CPython process that runs `python/oracle.py`, whose docstring gives the protocol.

use std::{
    io::{BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
    sync::mpsc,
    thread,
};

use anyhow::{Context, Result, bail, ensure};
use pyrowan::{PythonVersion, Target};

/// The result of `ast.parse` for one source.
pub(crate) enum Reply {
    /// The dump is empty unless the interpreter is 2.7 or 3.15.
    Accepted { dump: String },
    /// The line is 0 if the error names none.
    Rejected { line: u32, message: String },
    /// It ran out of stack or memory, so it neither accepts nor rejects.
    Limit,
    /// The compiler failed with a `SystemError` or a fatal signal, so it neither accepts nor rejects.
    Crash { message: String },
}

pub(crate) struct Interpreter {
    pub(crate) version: PythonVersion,
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Interpreter {
    /// The `mode` is that of `ast.parse`.
    pub(crate) fn start(executable: &Path, mode: &str) -> Result<Interpreter> {
        let mut process = Command::new(executable)
            .args([concat!(env!("CARGO_MANIFEST_DIR"), "/python/oracle.py"), mode])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            // Old parsers print their warnings there.
            .stderr(Stdio::null())
            .spawn()
            .with_context(|| format!("cannot run {executable:?}"))?;
        let mut replies = BufReader::new(process.stdout.take().expect("the output is piped"));
        let mut version_line = String::new();
        replies.read_line(&mut version_line)?;
        let Ok(Target::Only(version)) = version_line.trim().parse() else {
            bail!("{executable:?} is not Python 2.7 or 3.6 to {}", PythonVersion::LATEST)
        };
        Ok(Interpreter { version, process, replies })
    }

    /// Calls `check` with each label, source and reply. The interpreter works ahead meanwhile.
    pub(crate) fn run_oracle<Label: Send>(
        mut self,
        sources: impl Iterator<Item = Result<(Label, Vec<u8>)>> + Send,
        mut check: impl FnMut(Label, &[u8], Reply),
    ) -> Result<()> {
        let mut requests = self.process.stdin.take().expect("the input is piped");
        let (sender, pending) = mpsc::channel();
        thread::scope(|scope| {
            let writer = scope.spawn(move || -> Result<()> {
                for source in sources {
                    let (label, source) = source?;
                    let length = u32::try_from(source.len())?.to_le_bytes();
                    requests.write_all(&[&length[..], &source].concat())?;
                    ensure!(sender.send((label, source)).is_ok(), "nothing reads the replies");
                }
                Ok(())
            });
            // Owned here, so that a panic closes the pipe and frees the writer.
            let mut replies = self.replies;
            for (label, source) in pending {
                let reply = read_reply(&mut replies).with_context(|| {
                    format!("the interpreter stopped at {:.300?}", String::from_utf8_lossy(&source))
                })?;
                check(label, &source, reply);
            }
            writer.join().expect("the writer does not panic")
        })?;
        ensure!(self.process.wait()?.success(), "the interpreter failed");
        Ok(())
    }
}

fn read_reply(replies: &mut impl Read) -> Result<Reply> {
    let mut header = [0; 5];
    replies.read_exact(&mut header)?;
    let [status, length @ ..] = header;
    let mut payload = vec![0; u32::from_le_bytes(length) as usize];
    replies.read_exact(&mut payload)?;
    let payload = String::from_utf8(payload)?;
    Ok(match (status, payload.split_once(':')) {
        (b'A', _) => Reply::Accepted { dump: payload },
        (b'R', Some((line, message))) => {
            Reply::Rejected { line: line.parse()?, message: message.into() }
        }
        (b'L', _) => Reply::Limit,
        (b'C', _) => Reply::Crash { message: payload },
        _ => bail!("the reply is malformed"),
    })
}
