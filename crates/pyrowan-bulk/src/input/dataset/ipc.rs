//! Datasets in Arrow's IPC formats: the file format, which is Feather, and the stream format.

use std::io::BufReader;

use arrow_array::RecordBatchReader;
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_schema::ArrowError;

use crate::{
    input::{
        compression::MAGIC_LENGTH, contents::FileCursor, panic_guard::catch_panic,
        source::InputFile,
    },
    options::Options,
    read_error::ReadError,
};

const FILE_MAGIC: &[u8] = b"ARROW1";
/// The first bytes of each message of a stream.
const CONTINUATION_MARKER: &[u8] = &[0xff; 4];

pub(super) fn open_reader(
    file: &InputFile,
    options: &Options,
) -> Result<Box<dyn RecordBatchReader + Send>, ReadError> {
    let contents = file.get_uncompressed_contents(options)?;
    let head = contents.read_head(MAGIC_LENGTH)?;
    let open = || -> Result<Box<dyn RecordBatchReader + Send>, ArrowError> {
        if head.starts_with(FILE_MAGIC) {
            Ok(Box::new(FileReader::try_new(
                BufReader::new(FileCursor::new(contents.open_file()?)),
                None,
            )?))
        } else if head.starts_with(CONTINUATION_MARKER) {
            Ok(Box::new(StreamReader::try_new(BufReader::new(contents.open()?), None)?))
        } else {
            Err(ArrowError::ParseError("it does not start as an Arrow file or stream does".into()))
        }
    };
    catch_panic(open)
        .map_err(ArrowError::from)
        .flatten()
        .map_err(|error| ReadError::from_malformed("dataset", error))
}
