//! Record batches as a Parquet file, with the encoding left to the workers.
//!
//! A row group spans many batches, so no worker can encode its own. The writer gives each column of
//! the open group an encoder, and enqueues it when it has new arrays. Workers run the encoders
//! between batches, so that a group is in memory only in its compressed form.

use std::{
    collections::VecDeque,
    io::Write,
    mem,
    sync::{Arc, Mutex},
};

use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{DataType, Field, FieldRef, Schema, SchemaRef, TimeUnit};
use parquet::{
    arrow::{
        ArrowSchemaConverter, ArrowWriter,
        arrow_writer::{
            ArrowColumnChunk, ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves,
        },
    },
    basic::Compression,
    errors::Result,
    file::{
        properties::{EnabledStatistics, WriterProperties},
        writer::SerializedFileWriter,
    },
};

use super::arrow_rows::measure_arrays;
use crate::{error::Error, input::dataset::kept::map_leaf_types, lock::lock};

/// The bytes of Arrow data at which a row group is full.
const ROW_GROUP_BYTES: usize = 16 << 20;
/// The number of a table's row groups that may await encoding. Past it, the writer encodes them.
const MAX_PENDING_GROUPS: usize = 4;
/// Columns whose values seldom repeat, and which no query narrows by their order.
const FREE_TEXT_COLUMNS: [&str; 5] =
    ["code", "code_without_docstring", "docstring", "signature", "text"];
/// Other columns whose values seldom repeat, so that a dictionary would be slower and larger.
const DISTINCT_COLUMNS: [&str; 5] =
    ["start_byte", "end_byte", "start_char", "end_char", "qualname"];

/// Returns the kept columns of `schema` in types that every reader of Parquet understands. The
/// crate would write a `Date64`, or a time in seconds, as a bare integer.
pub(crate) fn adapt_schema_to_parquet(schema: &Schema) -> Result<Schema, Error> {
    let adapt_field = |field: &FieldRef| {
        let mut unsupported_type = None;
        let data_type = map_leaf_types(field.data_type(), &mut |leaf_type| match leaf_type {
            DataType::Date64 => DataType::Date32,
            DataType::Time32(_) => DataType::Time32(TimeUnit::Millisecond),
            DataType::Timestamp(TimeUnit::Second, zone) => {
                DataType::Timestamp(TimeUnit::Millisecond, zone.clone())
            }
            DataType::Interval(_) | DataType::Union(..) => {
                unsupported_type.insert(leaf_type.clone()).clone()
            }
            _ => leaf_type.clone(),
        });
        let field = Field::clone(field).with_data_type(data_type);
        let cause = match unsupported_type {
            Some(data_type) => Some(format!("Parquet has no type for {data_type}")),
            None => ArrowSchemaConverter::new()
                .convert(&Schema::new([Arc::new(field.clone())]))
                .err()
                .map(|error| error.to_string()),
        };
        cause.map(|cause| Error::from_inexact_column(field.name(), cause)).map_or(Ok(field), Err)
    };
    Ok(Schema::new(schema.fields().iter().map(adapt_field).collect::<Result<Vec<_>, _>>()?))
}

/// The encoders that have input and no thread, for all the tables of a run.
#[derive(Default)]
pub(crate) struct EncodingQueue(Mutex<VecDeque<Arc<ColumnEncoder>>>);

impl EncodingQueue {
    /// Runs encoders until the queue is empty.
    pub(crate) fn run_encoders(&self) {
        while let Some(encoder) = self.pop_encoder() {
            encoder.encode_input(&mut lock(&encoder.state));
        }
    }

    fn pop_encoder(&self) -> Option<Arc<ColumnEncoder>> {
        lock(&self.0).pop_front()
    }

    /// Gives `encoder` its next array. `None` completes its input.
    fn push_input(&self, encoder: &Arc<ColumnEncoder>, array: Option<ArrayRef>) {
        let mut input = lock(&encoder.input);
        input.is_complete = array.is_none();
        input.arrays.extend(array);
        if !mem::replace(&mut input.is_scheduled, true) {
            lock(&self.0).push_back(Arc::clone(encoder));
        }
    }
}

/// The encoding of one column of a row group.
struct ColumnEncoder {
    field: FieldRef,
    /// It has a lock of its own, so that the writer adds to it while a worker encodes.
    input: Mutex<EncoderInput>,
    state: Mutex<EncoderState>,
}

#[derive(Default)]
struct EncoderInput {
    arrays: VecDeque<ArrayRef>,
    is_complete: bool,
    /// Whether the encoder is in the queue or is running.
    is_scheduled: bool,
}

enum EncoderState {
    /// A nested column has several leaves.
    Open(Vec<ArrowColumnWriter>),
    Closed(Result<Vec<ArrowColumnChunk>>),
}

impl ColumnEncoder {
    /// Encodes the arrays that have arrived, and closes `state` after the last or an error.
    fn encode_input(&self, state: &mut EncoderState) {
        while let EncoderState::Open(writers) = state {
            let mut input = lock(&self.input);
            let Some(array) = input.arrays.pop_front() else {
                input.is_scheduled = false;
                if input.is_complete {
                    drop(input);
                    let chunks = writers.drain(..).map(ArrowColumnWriter::close).collect();
                    *state = EncoderState::Closed(chunks);
                }
                return;
            };
            drop(input);
            let result = compute_leaves(&self.field, &array).and_then(|leaves| {
                writers.iter_mut().zip(&leaves).try_for_each(|(writer, leaf)| writer.write(leaf))
            });
            if let Err(error) = result {
                *state = EncoderState::Closed(Err(error));
            }
        }
    }

    fn is_closed(&self) -> bool {
        self.state.try_lock().is_ok_and(|state| matches!(*state, EncoderState::Closed(_)))
    }

    /// Returns the chunks of the complete input. It waits for a worker, or else encodes the rest.
    fn take_chunks(&self) -> Result<Vec<ArrowColumnChunk>> {
        let mut state = lock(&self.state);
        self.encode_input(&mut state);
        match mem::replace(&mut *state, EncoderState::Closed(Ok(Vec::new()))) {
            EncoderState::Closed(chunks) => chunks,
            EncoderState::Open(_) => unreachable!("the input is complete"),
        }
    }
}

pub(crate) struct ParquetWriter<'b, W: Write + Send> {
    file: SerializedFileWriter<W>,
    factory: ArrowRowGroupWriterFactory,
    schema: SchemaRef,
    queue: &'b EncodingQueue,
    /// The encoders of the row group that receives batches. It is empty until there is a batch.
    open_group: Vec<Arc<ColumnEncoder>>,
    open_group_bytes: usize,
    /// The encoders of each full row group that is not yet in the file.
    pending_groups: VecDeque<Vec<Arc<ColumnEncoder>>>,
}

impl<'b, W: Write + Send> ParquetWriter<'b, W> {
    pub(crate) fn new(output: W, schema: SchemaRef, queue: &'b EncodingQueue) -> Result<Self> {
        // A page index would stay in memory to the end, and grow with the corpus.
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true);
        for column in FREE_TEXT_COLUMNS {
            properties =
                properties.set_column_statistics_enabled(column.into(), EnabledStatistics::None);
        }
        for column in FREE_TEXT_COLUMNS.into_iter().chain(DISTINCT_COLUMNS) {
            properties = properties.set_column_dictionary_enabled(column.into(), false);
        }
        let writer = ArrowWriter::try_new(output, Arc::clone(&schema), Some(properties.build()))?;
        let (file, factory) = writer.into_serialized_writer()?;
        let (open_group, open_group_bytes, pending_groups) = Default::default();
        Ok(ParquetWriter {
            file,
            factory,
            schema,
            queue,
            open_group,
            open_group_bytes,
            pending_groups,
        })
    }

    pub(crate) fn write_batch(&mut self, batch: RecordBatch) -> Result<()> {
        if self.open_group.is_empty() {
            self.open_group = self.create_encoders()?;
        }
        self.open_group_bytes += measure_arrays(batch.columns());
        for (encoder, array) in self.open_group.iter().zip(batch.columns()) {
            self.queue.push_input(encoder, Some(Arc::clone(array)));
        }
        if self.open_group_bytes >= ROW_GROUP_BYTES {
            self.end_group();
        }
        while let Some(group) = self.pending_groups.front()
            && (self.pending_groups.len() > MAX_PENDING_GROUPS
                || group.iter().all(|encoder| encoder.is_closed()))
        {
            self.append_group()?;
        }
        Ok(())
    }

    /// Writes the rest, and the footer.
    pub(crate) fn finish(mut self) -> Result<()> {
        if !self.open_group.is_empty() {
            self.end_group();
        }
        while !self.pending_groups.is_empty() {
            self.append_group()?;
        }
        self.file.close().map(drop)
    }

    fn create_encoders(&self) -> Result<Vec<Arc<ColumnEncoder>>> {
        let index = self.file.flushed_row_groups().len() + self.pending_groups.len();
        let mut leaves =
            self.factory.create_column_writers(index)?.into_iter().enumerate().peekable();
        let create_encoder = |(column, field): (usize, &FieldRef)| {
            let is_in_column =
                |(leaf, _): &_| self.file.schema_descr().get_column_root_idx(*leaf) == column;
            let writers = std::iter::from_fn(|| Some(leaves.next_if(is_in_column)?.1)).collect();
            Arc::new(ColumnEncoder {
                field: Arc::clone(field),
                input: Mutex::default(),
                state: Mutex::new(EncoderState::Open(writers)),
            })
        };
        Ok(self.schema.fields().iter().enumerate().map(create_encoder).collect())
    }

    fn end_group(&mut self) {
        self.open_group.iter().for_each(|encoder| self.queue.push_input(encoder, None));
        self.pending_groups.push_back(mem::take(&mut self.open_group));
        self.open_group_bytes = 0;
    }

    /// Writes the oldest pending group.
    fn append_group(&mut self) -> Result<()> {
        let mut group = self.file.next_row_group()?;
        for encoder in self.pending_groups.pop_front().into_iter().flatten() {
            let chunks = encoder.take_chunks()?;
            chunks.into_iter().try_for_each(|chunk| chunk.append_to_row_group(&mut group))?;
        }
        group.close().map(drop)
    }
}
