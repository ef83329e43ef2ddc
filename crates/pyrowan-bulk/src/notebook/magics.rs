//! Decides from the name of a magic whether a cell contains Python.

use crate::{
    format::{InputFormat, NameClass},
    read_error::ReadError,
};

/// The cell magics whose body is Python, whatever their arguments.
const PYTHON_CELL_MAGICS: &str = "\
    capture debug ipytest local manim memit mprun prun px pyinstrument pypy pyspark python \
    python2 python3 scalene snakeviz time timeit";
/// The line magics that take arguments, of IPython and of common extensions.
const LINE_MAGICS: &str = "\
    aimport alias alias_magic autoawait autocall automagic autoreload autosave bookmark cat cd \
    colors conda config cp debug dhist doctest_mode ed edit env gui hist history ldir less lf lk \
    ll load load_ext loadpy logstart lprun ls lx macro magic mamba man matplotlib memit \
    micromamba mkdir more mprun mv notebook page pastebin pdb pdef pdoc pfile pinfo pinfo2 pip \
    precision prun psearch psource pushd pycat pylab recall reload_ext rep rerun reset \
    reset_selective rm rmdir run save sc set_env store sx system tb tensorboard time timeit \
    unalias unload_ext uv who who_ls whos xdel xmode";
/// The magics with which Databricks passes a whole cell to another language, or skips it.
const DATABRICKS_MAGICS: &str = "%fs %md %md-sandbox %r %scala %sh %skip %sql";

/// Fails if `cell` starts with a cell magic whose body is not Python.
///
/// Cell magics nest: the body of `%%time` may be a `%%bash` cell.
pub(super) fn check_cell_magics(cell: &str) -> Result<(), ReadError> {
    for magic in iter_nonblank_lines(cell).map_while(|line| line.strip_prefix("%%")) {
        let mut words = magic.split_whitespace();
        let Some(name) = words.next() else { break };
        let contains_python = match name {
            "writefile" | "file" => words.any(|path| {
                NameClass::from_name(path.trim_matches(['"', '\'']).as_bytes())
                    == NameClass::Source(InputFormat::Python)
            }),
            "script" => words.any(|program| {
                let name = program.rsplit('/').next().unwrap_or(program);
                let name = name.trim_end_matches(|character: char| {
                    character.is_ascii_digit() || character == '.'
                });
                ["python", "pypy"].contains(&name)
            }),
            _ => contains_word(PYTHON_CELL_MAGICS, name) || name.ends_with('?'),
        };
        if !contains_python {
            return Err(ReadError::CellMagic(format!("%%{name}")));
        }
    }
    Ok(())
}

/// Fails if `cell` starts with one of Databricks' magics, such as `%sql`.
///
/// To IPython that is a line magic, which Python may follow. So unless `is_databricks`, it counts
/// only if it has no arguments.
pub(super) fn check_databricks_magic(cell: &str, is_databricks: bool) -> Result<(), ReadError> {
    let first_line = iter_nonblank_lines(cell).next().unwrap_or_default();
    let magic = if is_databricks { first_line.split_whitespace().next() } else { Some(first_line) };
    let magic = magic.filter(|magic| contains_word(DATABRICKS_MAGICS, magic));
    magic.map_or(Ok(()), |magic| Err(ReadError::CellMagic(magic.to_owned())))
}

/// Whether `cell` starts with the magic with which Databricks or Synapse runs it as Python,
/// whatever the language of its notebook.
pub(super) fn switches_to_python(cell: &str) -> bool {
    matches!(cell.split_whitespace().next(), Some("%python" | "%py" | "%%pyspark"))
}

/// Whether `code` is a magic without its `%`, as in the one-line cell `pip install a`.
///
/// IPython lets a variable shadow a magic, so valid Python is not one.
pub(super) fn is_bare_magic(code: &str) -> bool {
    let code = code.trim_end();
    let Some((name, arguments)) = code.split_once(' ') else { return false };
    !code.contains(['\r', '\n'])
        && contains_word(LINE_MAGICS, name)
        && !arguments.trim_start().starts_with(['=', ','])
        && !pyrowan::parse(code).check().is_ok()
}

fn iter_nonblank_lines(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty())
}

fn contains_word(words: &str, word: &str) -> bool {
    words.split(' ').any(|candidate| candidate == word)
}
