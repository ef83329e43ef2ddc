//! Record batches that are held in memory up to a budget, and in a temporary file beyond it.

use std::{
    fs::File,
    io::{self, BufWriter, Read},
    iter,
    sync::Arc,
};

use arrow_array::RecordBatch;
use arrow_ipc::{reader::StreamReader, writer::StreamWriter};
use arrow_schema::{ArrowError, SchemaRef};

use super::error::RecordsError;

/// The approximate size of an array without its data, which dominates in a batch of one row.
const COLUMN_OVERHEAD: usize = 256;

pub(super) type Batches = Box<dyn Iterator<Item = Result<RecordBatch, ArrowError>> + Send>;

/// The number of bytes that a group of stores may still hold in memory.
#[derive(Clone, Copy)]
pub(super) struct MemoryBudget(pub(super) usize);

impl MemoryBudget {
    /// Subtracts the size of `batch`, and returns whether any of the budget remains.
    pub(super) fn consume(&mut self, batch: &RecordBatch) -> bool {
        let columns = batch.columns().iter().map(|array| array.to_data());
        let size = columns.flat_map(|data| data.get_slice_memory_size());
        let size = size.map(|size| size + COLUMN_OVERHEAD).sum();
        self.0 = self.0.saturating_sub(size);
        self.0 > 0
    }
}

pub(super) struct StoreWriter {
    pub(super) schema: SchemaRef,
    in_memory: Vec<RecordBatch>,
    spill_writer: Option<StreamWriter<BufWriter<File>>>,
}

/// A finished sequence of batches, which any number of threads can read at once.
#[derive(Clone)]
pub(super) struct Store {
    in_memory: Arc<[RecordBatch]>,
    /// The remaining batches, as an Arrow IPC stream. The file has no name, so it cannot leak.
    spill_file: Option<Arc<File>>,
}

impl StoreWriter {
    pub(super) fn new(schema: SchemaRef) -> StoreWriter {
        StoreWriter { schema, in_memory: Vec::new(), spill_writer: None }
    }

    pub(super) fn push(
        &mut self,
        batch: RecordBatch,
        budget: &mut MemoryBudget,
    ) -> Result<(), RecordsError> {
        if budget.consume(&batch) {
            self.in_memory.push(batch);
            return Ok(());
        }
        self.spill(&batch).map_err(RecordsError::TemporaryFile)
    }

    fn spill(&mut self, batch: &RecordBatch) -> Result<(), ArrowError> {
        let writer = match &mut self.spill_writer {
            Some(writer) => writer,
            slot => {
                slot.insert(StreamWriter::try_new_buffered(tempfile::tempfile()?, &self.schema)?)
            }
        };
        writer.write(batch)
    }

    pub(super) fn finish(self) -> Result<Store, RecordsError> {
        let finish_writer = |writer: StreamWriter<BufWriter<File>>| {
            Ok(Arc::new(writer.into_inner()?.into_inner().map_err(io::Error::from)?))
        };
        let spill_file = self
            .spill_writer
            .map(finish_writer)
            .transpose()
            .map_err(RecordsError::TemporaryFile)?;
        Ok(Store { in_memory: self.in_memory.into(), spill_file })
    }
}

impl Store {
    pub(super) fn from_batches(batches: Vec<RecordBatch>) -> Store {
        Store { in_memory: batches.into(), spill_file: None }
    }

    pub(super) fn read(self) -> Batches {
        let Store { in_memory, spill_file } = self;
        let in_memory = (0..in_memory.len()).map(move |index| Ok(in_memory[index].clone()));
        let spilled = spill_file.into_iter().flat_map(|file| -> Batches {
            match StreamReader::try_new_buffered(FileCursor { file, offset: 0 }, None) {
                Ok(reader) => Box::new(reader),
                Err(error) => Box::new(iter::once(Err(error))),
            }
        });
        Box::new(in_memory.chain(spilled))
    }
}

/// Reads at its own offset, since threads and forked processes share the file's.
struct FileCursor {
    file: Arc<File>,
    offset: u64,
}

impl Read for FileCursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let byte_count = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.offset)?;
        #[cfg(windows)]
        let byte_count =
            std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.offset)?;
        self.offset += byte_count as u64;
        Ok(byte_count)
    }
}
