//! Runs the first pass, and chooses how its tables are kept.

use std::{path::PathBuf, sync::Arc};

use super::{
    error::{InterruptCheck, RecordsError},
    inputs::InputList,
    pass::{Pass, PassEvent},
    replay::{PassReader, Replay},
    request::Request,
    store::{MemoryBudget, Store, StoreWriter},
    table::{Records, Storage},
};

/// Extracts the tables of `request` from `inputs`, in the order of the request's kinds.
///
/// # Errors
/// If the pipeline rejects the inputs, an Arrow table cannot be read, the temporary file cannot be
/// written, or `check_interrupt` fails.
pub fn extract(
    request: Request,
    inputs: InputList,
    check_interrupt: InterruptCheck,
) -> Result<Vec<Records>, RecordsError> {
    let (kinds, repeatable_paths) = (request.kinds(), inputs.get_repeatable_paths());
    let pass = Pass::start(request.clone(), inputs.into_inputs()?, check_interrupt)?;
    let schemas = pass.schemas.clone();
    let storages = match repeatable_paths {
        Some(paths) if kinds.len() == 1 && request.history.is_none() => {
            vec![prefetch(pass, request, paths, check_interrupt)?]
        }
        _ => store_all(pass, MemoryBudget(request.memory_limit), check_interrupt)?,
    };
    let tables = kinds.into_iter().zip(schemas).zip(storages);
    Ok(tables.map(|((kind, schema), storage)| Records { kind, schema, storage }).collect())
}

/// Runs `pass`, which has one table, until it ends or reaches the memory limit of `request`.
fn prefetch(
    mut pass: Pass,
    request: Request,
    paths: Vec<PathBuf>,
    check_interrupt: InterruptCheck,
) -> Result<Storage, RecordsError> {
    let (mut batches, mut budget) = (Vec::new(), MemoryBudget(request.memory_limit));
    loop {
        match pass.next_event(check_interrupt)? {
            PassEvent::Finished(report) => {
                let store = Store::from_batches(batches);
                return Ok(Storage::Stored { store, report: Arc::new(report), table_index: 0 });
            }
            PassEvent::Batch { batch, .. } => {
                if !budget.consume(batches.push_mut(batch)) {
                    let reader = PassReader { prefetched: batches.into(), pass };
                    return Ok(Storage::Replayed(Arc::new(Replay::new(request, paths, reader))));
                }
            }
        }
    }
}

/// Runs `pass` to its end. It is never paused, since the reader of the records may be a query on
/// the connection that produces the input.
fn store_all(
    mut pass: Pass,
    mut budget: MemoryBudget,
    check_interrupt: InterruptCheck,
) -> Result<Vec<Storage>, RecordsError> {
    let mut writers: Vec<_> = pass.schemas.iter().cloned().map(StoreWriter::new).collect();
    let report = loop {
        match pass.next_event(check_interrupt)? {
            PassEvent::Batch { table_index, batch } => {
                writers[table_index].push(batch, &mut budget)?
            }
            PassEvent::Finished(report) => break Arc::new(report),
        }
    };
    let storages = writers.into_iter().enumerate().map(|(table_index, writer)| {
        Ok(Storage::Stored { store: writer.finish()?, report: Arc::clone(&report), table_index })
    });
    storages.collect()
}
