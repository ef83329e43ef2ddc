use crate::{build_rule, check_pattern, check_rewrite, check_rules, get_skip_reason};

#[test]
fn dotted_name_matches_through_imports_and_aliases() {
    check_pattern(
        "os.path.exists($X)",
        &[
            "os.path.exists(a)",
            "import os\nos.path.exists(a)",
            "import os.path as p\np.exists(a)",
            "from os import path\npath.exists(a)",
            "from os.path import exists as e\ndef f(): e(a)",
            "from os.path import *\nexists(a)",
            "import os\ncheck = os.path.exists\ncheck(a)",
        ],
        &[
            "import os\npath.exists(a)",
            "import os\ndef f(os): os.path.exists(a)",
            "os = Fake()\nos.path.exists(a)",
            "import fake as os\nos.path.exists(a)",
            "from os import path\ndef f(path): path.exists(a)",
            "import os.path as p\n[p.exists(a) for p in ps]",
        ],
    );
    check_pattern(
        "np.sum($X)",
        &["import numpy as np\nnp.sum(a)"],
        &["import numpy as np\ndef f(np): np.sum(a)"],
    );
    check_pattern("datetime.now()", &["from datetime import datetime\ndatetime.now()"], &[]);
}

#[test]
fn dotted_name_matches_in_a_case_pattern() {
    let text = "match x:\n    case old.Color.RED | old.Color(a): old.Color";
    check_rewrite("old.Color", "Color", &[(text, &text.replace("old.", ""))]);
}

#[test]
fn builtin_does_not_match_where_it_is_shadowed() {
    check_pattern(
        "open($X)",
        &["open(a)", "import builtins\nbuiltins.open(a)", "class A:\n  def open(self): open(a)"],
        &[
            "from gzip import open\nopen(a)",
            "def open(x): pass\nopen(a)",
            "def f(b, open=1): open(a)",
            "f(open := g)\nopen(a)",
            "os.open(a)",
        ],
    );
}

#[test]
fn other_names_match_as_text() {
    check_pattern("queue.put($X)", &["def f(queue): queue.put(a)"], &[]);
    check_pattern("self.f($X)", &["def g(self): self.f(a)"], &["def g(this): this.f(a)"]);
    check_pattern(
        "helper($X)",
        &["def helper(x): pass\nhelper(a)", "from m import helper\nhelper(a)"],
        &[],
    );
}

#[test]
fn replacement_uses_the_alias_that_the_file_has() {
    check_rewrite("log.warn($X)", "log.warning($X)", &[("log \\\n  .warn(a)", "log.warning(a)")]);
    check_rewrite(
        "os.path.exists($X)",
        "os.path.isfile($X)",
        &[
            ("import os\nos.path.exists(a)", "import os\nos.path.isfile(a)"),
            ("import os.path as p\np.exists(a)", "import os.path as p\np.isfile(a)"),
        ],
    );
    let (rule, text) = (
        build_rule("os.path.exists($X)", "os.path.isfile($X)"),
        "from os.path import exists\nexists(a)",
    );
    assert!(
        get_skip_reason(rule.clone(), text)
            .starts_with("the replacement uses os, which is not imported")
    );
    check_rules(
        &[rule.add_import("import os").unwrap().remove_unused_imports(true)],
        text,
        "import os\nos.path.isfile(a)",
    );
}

#[test]
fn match_is_skipped_where_a_name_of_the_replacement_is_shadowed() {
    let reason = get_skip_reason(
        build_rule("[$X for $X in $Y]", "list($Y)"),
        "def f(list): return [a for a in list]",
    );
    assert_eq!(reason, "the replacement uses list, which is bound to something else here");
    let rule = build_rule("cwd()", "Path.cwd()").add_import("from pathlib import Path").unwrap();
    assert!(get_skip_reason(rule, "from shapes import Path\ncwd()").contains("uses Path"));
}

#[test]
fn only_imports_that_the_rewrite_affects_change() {
    let rule =
        build_rule("os.getcwd()", "Path.cwd()").add_import("from pathlib import Path").unwrap();
    let rules = [rule.remove_unused_imports(true)];
    check_rules(
        &rules,
        "import os, sys\nos.getcwd()",
        "import sys\nfrom pathlib import Path\nPath.cwd()",
    );
    check_rules(
        &rules,
        "import os\nos.getcwd(); os.sep",
        "import os\nfrom pathlib import Path\nPath.cwd(); os.sep",
    );
    check_rules(
        &rules,
        "import os\nx: 'os.PathLike' = os.getcwd()",
        "import os\nfrom pathlib import Path\nx: 'os.PathLike' = Path.cwd()",
    );
    check_rules(
        &rules,
        "def f():\n    import os\n    os.getcwd()",
        "from pathlib import Path\ndef f():\n    Path.cwd()",
    );
    check_rules(&rules, "import os", "import os");
}
