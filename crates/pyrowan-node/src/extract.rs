//! An extraction whose batches JavaScript awaits one at a time.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use napi::{
    Env, Result, Task,
    bindgen_prelude::{AsyncTask, External},
};
use napi_derive::napi;
use pyrowan_bindings::records::{ExtractOptions, JsonEvent, JsonStream, Notice};
use pyrowan_bulk::Summary;

use crate::errors::to_js_error;

pub struct Extraction {
    /// `None` once the extraction has ended.
    stream: Mutex<Option<JsonStream>>,
    is_cancelled: AtomicBool,
}

/// Starts to extract from `paths`. `options` is an `ExtractOptions` as JSON.
#[napi(catch_unwind)]
pub fn start_extraction(paths: Vec<String>, options: String) -> Result<External<Arc<Extraction>>> {
    // An error in a `Value` has no line and column, which would refer to text that no user wrote.
    let options = serde_json::from_str(&options).and_then(serde_json::from_value);
    let request = options
        .map(ExtractOptions::into_request)
        .map_err(|error| to_js_error(format!("invalid options: {error}")))?;
    let paths = paths.into_iter().map(PathBuf::from).collect();
    let stream =
        request.and_then(|request| JsonStream::start(request, paths)).map_err(to_js_error)?;
    let extraction = Extraction { stream: Mutex::new(Some(stream)), is_cancelled: false.into() };
    Ok(External::new(Arc::new(extraction)))
}

#[napi(catch_unwind)]
pub fn cancel_extraction(extraction: &External<Arc<Extraction>>) {
    extraction.is_cancelled.store(true, Ordering::Relaxed);
    // A read that holds the lock sees the flag.
    if let Ok(mut stream) = extraction.stream.try_lock() {
        *stream = None;
    }
}

#[napi(object, object_from_js = false)]
pub struct NoticeData {
    pub path: String,
    pub status: &'static str,
    pub message: String,
    pub line: Option<u32>,
}

#[napi(object, object_from_js = false)]
pub struct SummaryData {
    pub parsed: f64,
    pub broken: f64,
    pub skipped: f64,
    pub failed: f64,
    pub bytes: f64,
}

/// An event, of which one field is set.
#[napi(object, object_from_js = false)]
#[derive(Default)]
pub struct EventData {
    pub rows: Option<String>,
    pub notices: Option<Vec<NoticeData>>,
    pub summary: Option<SummaryData>,
}

impl From<Notice> for NoticeData {
    fn from(Notice { path, status, message, position }: Notice) -> NoticeData {
        NoticeData { path, status, message, line: position.map(|position| position.line) }
    }
}

impl From<Summary> for SummaryData {
    fn from(summary: Summary) -> SummaryData {
        SummaryData {
            parsed: summary.parsed.values().sum::<u64>() as f64,
            broken: summary.broken.values().sum::<u64>() as f64,
            skipped: summary.skipped as f64,
            failed: summary.failed as f64,
            bytes: summary.bytes as f64,
        }
    }
}

pub struct ReadEventTask(Arc<Extraction>);

impl Task for ReadEventTask {
    type Output = EventData;
    type JsValue = EventData;

    fn compute(&mut self) -> Result<EventData> {
        let Extraction { stream, is_cancelled } = &*self.0;
        let check_interrupt =
            || if is_cancelled.load(Ordering::Relaxed) { Err("cancelled".into()) } else { Ok(()) };
        let mut slot = stream.lock().unwrap_or_else(PoisonError::into_inner);
        let mut stream = slot.take().ok_or_else(|| to_js_error("the extraction has ended"))?;
        let mut data = EventData::default();
        match stream.next_event(&check_interrupt).map_err(to_js_error)? {
            JsonEvent::Rows(rows) => {
                data.rows = Some(String::from_utf8(rows).map_err(to_js_error)?)
            }
            JsonEvent::Notices(notices) => {
                data.notices = Some(notices.into_iter().map(Into::into).collect())
            }
            JsonEvent::Finished(summary) => data.summary = Some(summary.into()),
        }
        if data.summary.is_none() && check_interrupt().is_ok() {
            *slot = Some(stream);
        }
        Ok(data)
    }

    fn resolve(&mut self, _env: Env, event: EventData) -> Result<EventData> {
        Ok(event)
    }
}

#[napi(catch_unwind)]
pub fn read_extraction_event(extraction: &External<Arc<Extraction>>) -> AsyncTask<ReadEventTask> {
    AsyncTask::new(ReadEventTask(Arc::clone(extraction)))
}
