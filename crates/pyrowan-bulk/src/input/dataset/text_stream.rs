//! The bytes of a dataset in a text format, as UTF-8.

use std::io::{BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{input::source::InputFile, options::Options, read_error::ReadError};

const BUFFER_SIZE: usize = 64 << 10;
const HEAD_LENGTH: u64 = 64 << 10;

pub(super) type TextStream = Box<dyn BufRead + Send>;

/// Returns the first bytes of `file` and a stream of all of them, decompressed and without a byte
/// order mark. UTF-16, which PowerShell and Excel write with such a mark, becomes UTF-8.
pub(super) fn open_text_stream(
    file: &InputFile,
    options: &Options,
) -> Result<(Vec<u8>, TextStream), ReadError> {
    let mut builder = DecodeReaderBytesBuilder::new();
    let mut stream =
        builder.utf8_passthru(true).strip_bom(true).build(file.open_decompressed(options)?);
    let mut head = Vec::new();
    let rest: Box<dyn Read + Send> = match stream.by_ref().take(HEAD_LENGTH).read_to_end(&mut head)
    {
        Ok(_) => Box::new(stream),
        // The rows before the damage are still read.
        Err(error) => Box::new(FailingReader(Some(error))),
    };
    Ok((
        head.clone(),
        Box::new(BufReader::with_capacity(BUFFER_SIZE, Cursor::new(head).chain(rest))),
    ))
}

struct FailingReader(Option<std::io::Error>);

impl Read for FailingReader {
    fn read(&mut self, _buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}
