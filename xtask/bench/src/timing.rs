//! Runs the jobs in turn on batches of files, so that noise affects them equally.

use std::time::{Duration, Instant};

use anyhow::ensure;

use crate::corpus::{Corpus, File};

/// A smaller batch would measure how long caches and branch predictors take to recover from the
/// previous job.
const BATCH_BYTES: usize = 4_000_000;

type JobFunction<'a> = dyn FnMut(&str) -> usize + 'a;

pub struct Job<'a> {
    pub name: &'static str,
    pub corpus: &'a Corpus,
    /// The correct result for a text. It is computed before the timing.
    pub expected: fn(&str) -> usize,
    /// Does the job, drops the result, and returns a value that depends on the work.
    pub run: Box<JobFunction<'a>>,
    /// A peer that takes minutes runs twice at most, and may be wrong on some files.
    pub is_slow_peer: bool,
}

/// Each job's name, and its speed in MB/s.
pub type Speeds = Vec<(&'static str, f64)>;

pub fn run_benchmark(jobs: &mut [Job], rounds: usize) -> anyhow::Result<Speeds> {
    let mut totals = vec![Duration::ZERO; jobs.len()];
    let mut mismatch_count = vec![0; jobs.len()];
    let batch_count = jobs.first().map_or(0, |job| job.corpus.count_bytes() / BATCH_BYTES).max(1);
    for batch_index in 0..batch_count {
        let mut best = vec![Duration::MAX; jobs.len()];
        for round in 0..rounds {
            for (index, job) in
                jobs.iter_mut().enumerate().filter(|(_, job)| round < 2 || !job.is_slow_peer)
            {
                let files: Vec<&File> =
                    job.corpus.files.iter().skip(batch_index).step_by(batch_count).collect();
                let start = Instant::now();
                let results: Vec<usize> = files.iter().map(|file| (job.run)(&file.text)).collect();
                best[index] = best[index].min(start.elapsed());
                for (file, result) in files.iter().zip(results).filter(|_| round == 0) {
                    let is_correct = result == (job.expected)(&file.text);
                    ensure!(
                        is_correct || job.is_slow_peer,
                        "{} is wrong on {}",
                        job.name,
                        file.path.display()
                    );
                    mismatch_count[index] += usize::from(!is_correct);
                }
            }
        }
        totals.iter_mut().zip(best).for_each(|(total, best)| *total += best);
    }
    for (job, mismatch_count) in
        jobs.iter().zip(mismatch_count).filter(|(_, mismatch_count)| *mismatch_count > 0)
    {
        println!("{} gave a different result on {mismatch_count} files", job.name);
    }
    let compute_speed = |(job, total): (&Job, Duration)| {
        (job.name, job.corpus.count_bytes() as f64 / 1e6 / total.as_secs_f64())
    };
    Ok(jobs.iter().zip(totals).map(compute_speed).collect())
}
