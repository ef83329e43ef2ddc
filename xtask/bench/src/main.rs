//! Times pyrowan beside other Python parsers: one process, one thread, one allocator.

mod chart;
mod corpus;
mod edits;
mod features;
mod jobs;
mod memory;
mod timing;
mod variants;

use std::{path::PathBuf, time::Instant};

use anyhow::ensure;
use clap::Parser as _;
use pyrowan::Grammar;

use crate::{corpus::Corpus, timing::Speeds};

#[derive(clap::Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// Directories or files of Python 3 source
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// A directory of Python 2 source, to compare with the Python 3
    #[arg(long)]
    python2: Option<PathBuf>,
    /// How often each job runs on each batch of files; the best time counts
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// Time unusual inputs that are made from those files, and the rest of the API
    #[arg(long)]
    breadth: bool,
    /// Time a full parse after one edit, against tree-sitter's incremental parse
    #[arg(long, conflicts_with = "breadth")]
    edits: bool,
    /// Draw the speeds in this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Run only the jobs with these names
    #[arg(long, value_delimiter = ';')]
    only: Vec<String>,
}

/// pyrowan's job, the job that it is measured against, and the ratio to reach.
const TARGETS: [(&str, &str, f64); 8] = [
    ("tree", "Ruff parser", 4.0),
    ("AST", "Ruff parser", 2.5),
    ("rowan tree", "tree-sitter", 12.0),
    ("tokenizer", "Ruff lexer", 2.0),
    ("tree, Python 2", "tree", 0.8),
    ("tree, one error", "tree", 0.5),
    ("tree, loaded grammar", "tree", 0.9),
    ("parse_fold", "tree and fold", 1.0),
];

fn main() -> anyhow::Result<()> {
    let options = Options::parse();
    let python3 = Corpus::load_python3(&options.paths)?;
    if options.edits {
        return edits::time_edits(&python3, options.rounds);
    }
    if options.breadth {
        time_variants(&python3, options.rounds)?;
        return time_features(&python3, options.rounds);
    }
    let python2 = options.python2.as_deref().map(Corpus::load_python2).transpose()?;
    let broken = python3.with_one_error();
    println!("{python3}");

    let load_times = (0..options.rounds).map(|_| {
        let start = Instant::now();
        Grammar::load(Grammar::PYTHON_TEXT).map(|_| start.elapsed())
    });
    let load_time =
        load_times.collect::<Result<Vec<_>, _>>()?.into_iter().min().unwrap_or_default();

    let mut jobs = jobs::create_all_jobs(&python3, &broken, python2.as_ref())?;
    jobs.retain(|job| options.only.is_empty() || options.only.iter().any(|name| job.name == name));
    ensure!(!jobs.is_empty(), "--only names no job");
    let speeds = timing::run_benchmark(&mut jobs, options.rounds)?;
    print_report(&speeds);
    if let Some(path) = options.chart {
        std::fs::write(path, chart::render_svg(&speeds))?;
    }
    println!("\nLoading Python's grammar: {:.1} ms (target: 50)", load_time.as_secs_f64() * 1e3);
    memory::print_memory_report(&python3);
    Ok(())
}

fn time_variants(corpus: &Corpus, rounds: usize) -> anyhow::Result<()> {
    println!("| Input | MB | Tokenizer | Tree | AST | rowan tree |\n|---|---|---|---|---|---|");
    for (name, corpus) in
        variants::create_variants(corpus).iter().filter(|(_, corpus)| corpus.count_bytes() > 0)
    {
        let speeds = timing::run_benchmark(&mut jobs::create_headline_jobs(corpus), rounds)?;
        let pairs = [
            ("tokenizer", "Ruff lexer"),
            ("tree", "Ruff parser"),
            ("AST", "Ruff parser"),
            ("rowan tree", "Ruff parser"),
        ];
        let ratios = pairs.map(|(job, baseline)| {
            format!("{:.2}x", compute_ratio(&speeds, job, baseline).unwrap_or_default())
        });
        println!("| {name} | {:.1} | {} |", corpus.count_bytes() as f64 / 1e6, ratios.join(" | "));
    }
    Ok(())
}

fn time_features(corpus: &Corpus, rounds: usize) -> anyhow::Result<()> {
    let mut jobs = features::create_api_jobs(corpus);
    jobs.insert(0, jobs::create_ruff_job(corpus));
    let speeds = timing::run_benchmark(&mut jobs, rounds)?;
    println!("\n| Parse, and then | MB/s | Against Ruff's parse alone |\n|---|---|---|");
    for (job, speed) in &speeds[1..] {
        println!("| {job} | {speed:.0} | {:.2}x |", speed / speeds[0].1);
    }
    Ok(())
}

fn compute_ratio(speeds: &Speeds, job: &str, baseline: &str) -> Option<f64> {
    let get_speed = |name| speeds.iter().find(|(job, _)| *job == name).map(|(_, speed)| speed);
    Some(get_speed(job)? / get_speed(baseline)?)
}

fn print_report(speeds: &Speeds) {
    println!("\n| Job | MB/s |\n|---|---|");
    speeds.iter().for_each(|(job, speed)| println!("| {job} | {speed:.1} |"));
    println!("\n| Job | Against | Ratio | Target |\n|---|---|---|---|");
    for (job, baseline, target) in TARGETS {
        if let Some(ratio) = compute_ratio(speeds, job, baseline) {
            let suffix = if ratio < target { ", missed" } else { "" };
            println!("| {job} | {baseline} | {ratio:.2}x | {target}x{suffix} |");
        }
    }
}
