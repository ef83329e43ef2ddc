use pyrowan::{Edits, RewriteError, parse};

use crate::find_node;

#[track_caller]
fn check_add_import(text: &str, imports: &[&str], expected: &str) {
    let mut edits = Edits::new();
    for &import in imports {
        edits.add_import(import);
    }
    assert_eq!(parse(text).rewrite(&edits).unwrap(), expected);
}

#[test]
fn import_is_inserted_below_the_header() {
    for (text, expected) in [
        ("", "import re\n"),
        ("#!/bin/python", "#!/bin/python\nimport re\n"),
        ("#!/bin/python\n# coding: utf-8\nx\n", "#!/bin/python\n# coding: utf-8\nimport re\nx\n"),
        ("\u{feff}x\r\n", "\u{feff}import re\r\nx\r\n"),
        ("'doc'  # why", "'doc'  # why\nimport re"),
        (
            "'doc'\nfrom __future__ import annotations\n\nx\n",
            "'doc'\nfrom __future__ import annotations\nimport re\n\nx\n",
        ),
        ("import os\nimport sys\n\nx\n", "import os\nimport sys\nimport re\n\nx\n"),
        ("def f():\n    import re\n", "import re\ndef f():\n    import re\n"),
        ("# Adds one.\ndef f(): pass\n", "import re\n# Adds one.\ndef f(): pass\n"),
        ("# Copyright A.\ndef f(): pass\n", "# Copyright A.\nimport re\ndef f(): pass\n"),
        ("import re as regex\n", "import re as regex\nimport re\n"),
    ] {
        check_add_import(text, &["import re"], expected);
    }
    check_add_import(
        "'doc'\nx\n",
        &["import re", "from __future__ import annotations"],
        "'doc'\nfrom __future__ import annotations\nimport re\nx\n",
    );
}

#[test]
fn import_is_added_once() {
    check_add_import("x\n", &["import re", "import re, os"], "import re\nimport os\nx\n");
    check_add_import(
        "x\nimport os.path, re\n",
        &["import re", "import os"],
        "x\nimport os.path, re\n",
    );
    check_add_import("import os\n", &["import os.path"], "import os\nimport os.path\n");
    check_add_import(
        "from a import b\n",
        &["from a import b, c as d"],
        "from a import b\nfrom a import c as d\n",
    );
}

#[test]
fn import_is_added_if_the_existing_one_follows_the_first_edit() {
    let parsed = parse("x = a\nimport re\n");
    let mut edits = Edits::new();
    edits.add_import("import re").replace(&find_node(&parsed, "a"), "re.I");
    assert_eq!(parsed.rewrite(&edits).unwrap(), "import re\nx = re.I\nimport re\n");
}

#[test]
fn import_inserted_before_the_root_is_treated_as_add_import() {
    let parsed = parse("'doc'\nfrom __future__ import annotations\nimport os\n");
    let (root, mut edits) = (parsed.root(), Edits::new());
    edits.insert_statement_before(&root, "import re").insert_statement_before(&root, "import re");
    assert_eq!(
        parsed.rewrite(&edits).unwrap(),
        "'doc'\nfrom __future__ import annotations\nimport re\nimport os\n"
    );
}

#[test]
fn add_import_rejects_code_that_is_not_an_import() {
    assert_eq!(
        parse("x\n").rewrite(Edits::new().add_import("re")),
        Err(RewriteError::NotAnImport("re".into()))
    );
}
