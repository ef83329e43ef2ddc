//! Cells, and the masking of IPython's syntax.

use pyrowan_bulk::{Content, Options};
use pyrowan_extract::{Extractor, RecordKind, SourceFile};
use serde_json::{Value, json};

use crate::{TestDirectory, assert_prefixes, collect_batches};

fn list_cells(notebook: impl ToString) -> Vec<String> {
    TestDirectory::new().write("n.ipynb", notebook.to_string()).list(&[""], Options::default())
}

/// The text to parse for each cell, which is checked to keep every offset.
fn mask_cells(sources: &[impl AsRef<str>]) -> Vec<String> {
    let cell = |source: &str| json!({"cell_type": "code", "source": source});
    let cells: Vec<_> = sources.iter().map(|source| cell(source.as_ref())).collect();
    let directory = TestDirectory::new();
    directory.write("n.ipynb", json!({"cells": cells}).to_string());
    let documents = collect_batches(directory.inputs(&[""]), Options::default());
    let get_layout = |text: &str| -> Vec<_> {
        text.char_indices()
            .map(|(offset, character)| (offset, character == '\n', character == '\r'))
            .collect()
    };
    (documents.into_iter().flat_map(|batch| batch.documents).zip(sources))
        .map(|(document, source)| match document.content {
            Ok(Content::Masked { original, masked }) => {
                assert_eq!(original, source.as_ref());
                assert_eq!(get_layout(&masked), get_layout(&original));
                masked
            }
            Ok(Content::Text(text)) => text,
            other => format!("{other:?}"),
        })
        .collect()
}

#[test]
fn code_cells_keep_their_index() {
    let notebook = json!({"metadata": {"kernelspec": {"language": "python"}}, "cells": [
        {"cell_type": "markdown", "source": "words"},
        {"cell_type": "code", "source": ["a\n", "b"], "outputs": [{"text": "1"}]},
        {"cell_type": "code", "source": "\n%%time\n%%bash\nls"},
        {"cell_type": "code", "source": 3},
        {"cell_type": "code", "source": []},
    ]});
    assert_eq!(
        list_cells(format!("\u{feff}{notebook}")),
        [
            "n.ipynb#cell=1 text a\nb",
            "n.ipynb#cell=2 skipped: the cell magic \"%%bash\" does not hold Python",
            "n.ipynb#cell=3 failed: cannot read the cell: its source is not text",
            "n.ipynb#cell=4 text ",
        ]
    );
}

#[test]
fn nbformat_3_has_worksheets() {
    let sheet =
        |language| json!({"cells": [{"cell_type": "code", "language": language, "input": ["a"]}]});
    assert_eq!(
        list_cells(json!({"worksheets": [sheet("python"), sheet("julia")]})),
        ["n.ipynb#cell=0 text a", "n.ipynb#cell=1 skipped: the language is \"julia\", not Python"]
    );
}

#[test]
fn a_notebook_without_python_reports_the_reason() {
    let r_notebook = json!({"metadata": {"language_info": {"name": "R"}}, "cells": []});
    assert_eq!(list_cells(r_notebook), ["n.ipynb skipped: the language is \"R\", not Python"]);
    assert_prefixes(&list_cells(json!({"cells": []})), &["n.ipynb skipped: holds no Python"]);
    for broken in ["", "{}", "{\"cells\": ["] {
        assert_prefixes(&list_cells(broken), &["n.ipynb failed: cannot read the notebook"]);
    }
}

#[test]
fn outputs_may_contain_floats_that_are_not_finite() {
    let cell = r#"{"cell_type": "code", "outputs": [NaN, -Infinity], "source": ["NaN"]}"#;
    assert_eq!(list_cells(format!(r#"{{"cells": [{cell}]}}"#)), ["n.ipynb#cell=0 text NaN"]);
}

/// Returns whether each of `sources` is read as a cell. A skipped notebook gives one `false`.
fn get_read_flags(metadata: Value, sources: &[&str]) -> Vec<bool> {
    let cells: Vec<_> =
        sources.iter().map(|source| json!({"cell_type": "code", "source": source})).collect();
    let lines = list_cells(json!({"metadata": metadata, "cells": cells}));
    lines.iter().map(|line| !line.contains(" skipped: ")).collect()
}

#[test]
fn the_language_is_found_wherever_it_is_stated() {
    for (metadata, expected) in [
        (json!({"language_info": {"name": "pyspark"}}), true),
        (json!({"kernelspec": {"name": "julia-study"}}), true),
        (json!({"kernelspec": {"name": "ir", "language": "python"}}), true),
        (json!({"kernelspec": {"name": "ir"}}), false),
        (json!({"language": {"name": "python", "version": 3}}), true),
        (json!({"language": {"name": "julia"}}), false),
        (json!({"kernelspec": "python3", "language_info": [], "language": 3}), true),
        (json!({"kernelspec": {"name": "julia-1.10"}}), false),
        (json!({"kernelspec": {"language": ""}, "language_info": {"name": "R"}}), false),
    ] {
        assert_eq!(get_read_flags(metadata.clone(), &["a"]), [expected], "{metadata}");
    }
    let cell = |id| json!({"cell_type": "code", "metadata": {"vscode": id}, "source": "a"});
    assert_eq!(
        list_cells(json!({"cells": [cell(json!({"languageId": "sql"})), cell(json!(1))]})),
        ["n.ipynb#cell=0 skipped: the language is \"sql\", not Python", "n.ipynb#cell=1 text a"]
    );
}

#[test]
fn magics_determine_whether_a_cell_is_python() {
    let python =
        ["%%writefile -a a.py", "%%pyspark", "%%manim A", "%%script /bin/python3", "%sql a\nb"];
    assert_eq!(get_read_flags(json!({}), &python), [true; 5]);
    let other = ["%%writefile a.txt", "%%script bash", "%sql\nSELECT 1", "%md\nA b", ">>> %%sh"];
    assert_eq!(get_read_flags(json!({}), &other), [false; 5]);

    let databricks =
        |language| json!({"application/vnd.databricks.v1+notebook": {"language": language}});
    let cells = ["a", "%md A\nb c", "%python\na", "%skip\na"];
    assert_eq!(get_read_flags(databricks("python"), &cells), [true, false, true, false]);
    assert_eq!(get_read_flags(databricks("sql"), &cells), [false, false, true, false]);
}

#[test]
fn commands_become_names() {
    let (cells, expected): (Vec<_>, Vec<_>) = [
        ("%pwd\r\nx", "____\r\nx"),
        ("%%time\nx", "______\nx"),
        ("if a:\n  !it's (\nelse:\n  %ls", "if a:\n  _______\nelse:\n  ___"),
        ("a, b = !ls\nc=%pwd", "a, b = ___\nc=____"),
        ("a.b?\n?a\nnp.*x*?? ", "____\n__\n_________"),
        ("!ñ€😀", "_éあ𠀀"),
        ("if a:\n  !a \\\nb \\\n é\n  c", "if a:\n  ____\n# \\\n#é\n  c"),
        ("pip install a", "_____________"),
        ("/f a\n,f a", "____\n____"),
        (">>> '''a\n... b'''", "   \x0c'''a\n    b'''"),
        ("autoreload 2", "____________"),
        ("%%time\n  a\n  b", "______\n \x0ca\n \x0cb"),
        (" %%px\npylab inline", "\x0c____\n____________"),
        (">>> if a:\n...   !b\n...\n...", "   \x0cif a:\n   \x0c  __\n  \x0c\n  \x0c"),
        ("In [1]: if a:\n   ...:   b", "       \x0cif a:\n       \x0c  b"),
        ("  if a:\n    !b", " \x0cif a:\n \x0c  __"),
        ("a = 'open\n!b", "a = 'open\n__"),
        ("a # (\n!b", "a # (\n__"),
        ("f'{a['(']:#x}{{'\n!b", "f'{a['(']:#x}{{'\n__"),
    ]
    .into_iter()
    .unzip();
    assert_eq!(mask_cells(&cells), expected);
}

#[test]
fn wrapped_statements_are_kept() {
    let (cells, expected): (Vec<_>, Vec<_>) = [
        ("%time f(x)", "     \x0cf(x)"),
        ("time f(x)", "    \x0cf(x)"),
        ("%time -f(x)", "     \x0c-f(x)"),
        ("%timeit -qn 3 -r1 f(x)", "                 \x0cf(x)"),
        ("%lprun -f g g(1)", "           \x0cg(1)"),
        ("if a:\n  %time for b in c: d\n  e", "if a:\n     \x0c  for b in c: d\n  e"),
        ("  a\n  %time b", " \x0ca\n       \x0cb"),
        ("%%timeit a = b()\n  c(a)", "        \x0ca = b()\n \x0cc(a)"),
        ("t = %timeit -o f(x)", "t =            f(x)"),
        ("t = %time del a", "t = ___________"),
        ("%time !ls", "     \x0c___"),
        ("%time a = !ls", "     \x0ca = ___"),
        ("%timeit -n 3", "____________"),
        ("%time # a", "_________"),
        ("%%px -t 1\na", "_________\na"),
        ("%prun -T é a", "_________é__"),
    ]
    .into_iter()
    .unzip();
    assert_eq!(mask_cells(&cells), expected);
}

/// Returns the text values of the rows of `kind` in `notebook`.
fn extract_column(notebook: &str, kind: RecordKind, column: &str) -> Vec<String> {
    let directory = TestDirectory::new();
    directory.write("n.ipynb", notebook);
    let extractor = Extractor::new([kind]).columns([column]).unwrap();
    let batches = collect_batches(directory.inputs(&[""]), Options::default());
    let mut values = Vec::new();
    for document in batches.into_iter().flat_map(|batch| batch.documents) {
        let (original, masked) = match document.content.unwrap() {
            Content::Masked { original, masked } => (original, masked),
            other => panic!("expected a masked cell, found {other:?}"),
        };
        let parsed = pyrowan::parse(&masked);
        assert_eq!(parsed.errors(), []);
        let source = SourceFile::new(&document.location, &parsed).with_original_text(&original);
        extractor.extract(source, |_, row| {
            if let [pyrowan_extract::Value::Text(value)] = row {
                values.push(value.to_string());
            }
        });
    }
    values
}

#[test]
fn timed_statements_have_records() {
    let notebook = include_str!("../../../../test-data/inputs/timed-line-magic.ipynb");
    assert_eq!(
        extract_column(notebook, RecordKind::Calls, "callee"),
        ["zlib.compress", "zlib.crc32", "show", "make_rows", "sorted"]
    );
    assert_eq!(extract_column(notebook, RecordKind::Imports, "module"), ["zlib", "decimal"]);
}

#[test]
fn code_has_no_prompts_or_cell_indentation() {
    let sources = [
        ">>> def f():\n...     \"\"\"A\n...     b.\"\"\"\n...\n...     return (1,\n...       2)",
        "  class A:\n    def g():\n      %time h()\n      !ls \\\n-l\n      i()",
    ];
    let cells = sources.map(|source| json!({"cell_type": "code", "source": source}));
    let notebook = json!({"cells": cells}).to_string();
    assert_eq!(
        extract_column(&notebook, RecordKind::Definitions, "code"),
        [
            "def f():\n    \"\"\"A\n        b.\"\"\"\n\n    return (1,\n          2)",
            "class A:\n  def g():\n    h()\n    !ls \\\n-l\n    i()",
            "def g():\n  h()\n  !ls \\\n-l\n  i()",
        ]
    );
}

#[test]
fn a_cell_may_state_its_own_language() {
    let is_read = |notebook_language: &str, metadata: Value| {
        let cell = json!({"cell_type": "code", "metadata": metadata, "source": "a"});
        let notebook =
            json!({"metadata": {"language_info": {"name": notebook_language}}, "cells": [cell]});
        !list_cells(notebook)[0].contains(" skipped: ")
    };
    for (notebook_language, metadata, expected) in [
        ("python", json!({"language": "sql"}), false),
        ("python", json!({"language": "python"}), true),
        ("python", json!({"language": ["sql"]}), true),
        ("python", json!({"microsoft": {"language": "sparksql"}}), false),
        ("python", json!({"vscode": {"languageId": "plaintext"}}), true),
        ("R", json!({"vscode": {"languageId": "plaintext"}}), false),
        ("R", json!({"vscode": {"languageId": "python"}}), false),
        ("scala", json!({"microsoft": {"language": "python"}}), true),
        ("polyglot-notebook", json!({"polyglot_notebook": {"kernelName": "pythonkernel"}}), true),
        ("sos", json!({"kernel": "Python3"}), true),
        ("sos", json!({"kernel": "Bash"}), false),
    ] {
        assert_eq!(is_read(notebook_language, metadata.clone()), expected, "{metadata}");
    }
}

#[test]
fn valid_python_is_not_masked() {
    let cells = [
        "(a\n% b\n!= c)",
        "a \\\n% b \\\r\n!= c",
        "'''\n%a\n!b\nc?\nd = !e\n'''",
        "r'''\\'''\n%a'''",
        "'a\\\n%b'",
        "f'{a\n% b}{c=!r}'",
        "f'''{d[''' ''']}\n%a'''",
        "a # why?\n# b = !c",
        "a %= b; a != b",
        "ls = 1",
        "cat in pets",
        "time (a)",
        "time = (",
        "'''\n>>> a\n... b\n'''\n...",
    ];
    assert_eq!(mask_cells(&cells), cells);
}

#[test]
fn any_cell_keeps_its_offsets() {
    let pieces: Vec<&str> =
        "\n,\r,\n,\\,!,%,?,=, ,  ,a,f,é,😀,',\"\"\",(,),{,},:,#,>>>,...,%%time,%time ,%%timeit -n ,\u{feff},\x0c"
            .split(',')
            .collect();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut generate_cell =
        || (0..rng.usize(..16)).map(|_| *rng.choice(&pieces).unwrap()).collect();
    let cells: Vec<String> = (0..20_000).map(|_| generate_cell()).collect();
    let masked_count =
        mask_cells(&cells).iter().zip(&cells).filter(|(masked, cell)| masked != cell).count();
    assert!(masked_count > 2000, "{masked_count}");
}
