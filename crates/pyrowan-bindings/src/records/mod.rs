//! Extraction for a host language: tables that can be read repeatedly, with bounded memory.
//!
//! | The records | Are kept |
//! |---|---|
//! | Fit in the [memory limit](Request::with_memory_limit) | In memory |
//! | Are one larger table, from files and directories | Nowhere: the pass pauses, the first reader continues it, and each later reader runs it again |
//! | Are larger, and have several kinds or an input that can be read only once | In a temporary file |
//!
//! ```
//! use pyrowan_bindings::records::{InputList, Request, extract};
//!
//! let directory = tempfile::tempdir()?;
//! std::fs::write(directory.path().join("a.py"), "f(g())\n")?;
//! let request = Request::new(&["calls".into()], &[], None, "auto", Default::default())?;
//! let mut inputs = InputList::new(&request);
//! inputs.push_path(directory.path().into());
//! let tables = extract(request, inputs, &|| Ok(()))?;
//! assert_eq!(tables[0].count_rows(&|| Ok(()))?, 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod extract;
mod inputs;
mod json_stream;
mod options;
mod pass;
mod paths;
mod release;
mod replay;
mod report;
mod request;
mod store;
mod table;
mod task;

pub use self::{
    error::{HostError, InterruptCheck, RecordsError},
    extract::extract,
    inputs::InputList,
    json_stream::{JsonEvent, JsonStream},
    options::ExtractOptions,
    release::read_release,
    report::{Notice, Report},
    request::Request,
    table::{Records, RecordsReader},
    task::wait_for_cancelled_extractions,
};
