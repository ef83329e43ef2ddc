//! Takes one file through the parts of the library that the command does not use, so that
//! `xtask/scripts/measure_growth.py` can time them.

use std::{convert::Infallible, fs, hint::black_box, path::PathBuf};

use pyrowan::{Folder, Parser, Source, folder};

#[derive(clap::Args)]
pub(crate) struct Options {
    file: PathBuf,
}

pub(crate) fn run(options: &Options) -> anyhow::Result<()> {
    let (parser, bytes) = (Parser::new(), fs::read(&options.file)?);

    let source = Source::decode(&bytes);
    black_box(parser.parse_fold_source(&source, create_counter()).is_ok());

    let parsed = parser.parse_bytes(&bytes);
    black_box(parsed.root().fold(create_counter())?);
    black_box(parsed.root().descendants().filter_map(|node| node.parent()).count());
    let syntax = parsed.syntax();
    drop(parsed);
    black_box(parser.adopt(&syntax).ast().is_ok());
    Ok(())
}

fn create_counter<'t>() -> impl Folder<'t, Value = usize, Error = Infallible> {
    folder(|_, counts| Ok(Some(1 + counts.sum::<usize>())))
}
