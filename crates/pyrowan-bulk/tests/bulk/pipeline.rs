//! Order, the bound on memory, and every way for a run to end.

use std::{
    io::{self, Read},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Condvar, Mutex,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
};

use arrow_array::{RecordBatch, RecordBatchIterator, StringArray};
use pyrowan_bulk::{Batch, Corpus, Error, Input, Options};

use crate::with_threads;

const MIB: u64 = 1 << 20;

/// Returns a corpus of streams of `sizes`, each named by its index.
fn open_streams(sizes: impl IntoIterator<Item = u64>, options: Options) -> Corpus {
    let inputs = sizes.into_iter().enumerate().map(|(index, size)| Input::Stream {
        name: index.to_string(),
        reader: Box::new(io::repeat(b'#').take(size)),
    });
    Corpus::open(inputs, options).unwrap()
}

fn get_indices(batch: Batch) -> Vec<usize> {
    batch.documents.iter().map(|document| document.location.path.parse().unwrap()).collect()
}

#[test]
fn batches_and_their_order_do_not_depend_on_threads() {
    let run = |count| {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut batches, caller) = (Vec::new(), thread::current().id());
        let sink = |batch| {
            assert_eq!(thread::current().id(), caller);
            batches.push(batch);
            Ok::<_, Error>(())
        };
        open_streams((0..1000).map(|_| rng.u64(..50_000)), with_threads(count))
            .run(get_indices, sink)
            .unwrap();
        batches
    };
    let expected = run(1);
    assert_eq!(expected.concat(), Vec::from_iter(0..1000));
    for count in [2, 3, 16, 100_000] {
        assert_eq!(run(count), expected);
    }
}

#[test]
fn one_thread_or_one_batch_stays_with_the_caller() {
    let caller = thread::current().id();
    for corpus in [open_streams([MIB; 8], with_threads(1)), open_streams([10; 8], with_threads(4))]
    {
        let work = |_| assert_eq!(thread::current().id(), caller);
        corpus.run(work, Ok::<_, Error>).unwrap();
    }
}

#[test]
fn slow_batch_blocks_others_only_when_the_window_is_full() {
    let (started, changed) = (Mutex::new(0), Condvar::new());
    let work = |batch| {
        *started.lock().unwrap() += 1;
        changed.notify_all();
        if get_indices(batch) == [0] {
            drop(changed.wait_while(started.lock().unwrap(), |started| *started < 8));
        }
    };
    let mut delivered = 0;
    let sink = |()| {
        assert!(*started.lock().unwrap() - delivered <= 8);
        delivered += 1;
        Ok::<_, Error>(())
    };
    open_streams([MIB; 64], with_threads(3)).run(work, sink).unwrap();
    assert_eq!(delivered, 64);
}

#[test]
fn failing_sink_ends_the_run() {
    for count in [1, 3] {
        let started = AtomicUsize::new(0);
        let result = open_streams([MIB; 64], with_threads(count))
            .run(|_| started.fetch_add(1, SeqCst), |_| anyhow::bail!("disk full"));
        assert_eq!(result.unwrap_err().to_string(), "disk full");
        assert!(started.into_inner() <= 8);
    }
}

#[test]
fn nothing_is_delivered_after_cancelling() {
    for count in [1, 3] {
        let options = with_threads(count);
        let cancel = options.cancel.clone();
        let sink = |_| {
            assert!(!cancel.swap(true, SeqCst));
            Ok(())
        };
        assert!(matches!(
            open_streams([MIB; 64], options).run(get_indices, sink),
            Err(Error::Cancelled)
        ));
    }
}

#[test]
fn cancelling_does_not_wait_for_a_full_batch() {
    let options = with_threads(1);
    let cancel = options.cancel.clone();
    let texts = std::sync::Arc::new(StringArray::from(vec!["x"])) as _;
    let batch = RecordBatch::try_from_iter([("content", texts)]).unwrap();
    let schema = batch.schema();
    let trickle = std::iter::repeat_with(move || {
        assert!(!cancel.swap(true, SeqCst));
        Ok(batch.clone())
    });
    let reader = Box::new(RecordBatchIterator::new(trickle, schema));
    let corpus = Corpus::open([Input::Arrow { name: "t".into(), reader }], options).unwrap();
    assert!(matches!(corpus.run(drop, Ok), Err(Error::Cancelled)));
}

#[test]
fn panic_on_any_thread_reaches_the_caller() {
    let caller = thread::current().id();
    for on_caller in [false, true] {
        let (failed, changed) = (Mutex::new(false), Condvar::new());
        let work = |_| {
            if (thread::current().id() == caller) == on_caller {
                *failed.lock().unwrap() = true;
                changed.notify_all();
                panic!("in the work");
            }
            drop(changed.wait_while(failed.lock().unwrap(), |failed| !*failed));
        };
        let run = || open_streams([MIB; 64], with_threads(2)).run(work, Ok::<_, Error>);
        let payload = catch_unwind(AssertUnwindSafe(run)).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"in the work"));
    }
}
