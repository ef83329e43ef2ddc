//! The code blocks of Markdown, and the positions of their records.

use pyrowan_bulk::{Corpus, Extraction, Input, InputFormat, Options, TableFormat, TextFormat};
use pyrowan_extract::{Extractor, RecordKind};
use serde_json::{Value, json};

use crate::{
    TestDirectory, assert_prefixes, builders::to_stream_input, list_documents, with_include,
};

const REPLY: &str = "\
# é

```Python title=\"a.py\"
first('é')
```

1. In a list:
   ```py
   def f():
       '''Line one.

       Line two.'''
       é; second(
           1)
   ```

> ~~~{python}
> third()
> ~~~

```
>>> for é in fourth():
...     fifth()
output(1)
... more output
>>> sixth()
```

```sh
ls
```

```
unlabelled()
```

-\t```python
\tseventh()
\t```

```python
eighth(";

fn extract_rows(text: &str, kind: RecordKind, columns: &[&str]) -> Vec<Value> {
    let options = Options { input_format: Some(InputFormat::Markdown), ..Options::default() };
    let corpus = Corpus::open([to_stream_input(text)], options).unwrap();
    let mut lines = Vec::new();
    let extractor = Extractor::new([kind]).columns(columns).unwrap();
    Extraction::new(corpus, extractor).write(&mut lines, TableFormat::Jsonl, |_| {}).unwrap();
    serde_json::Deserializer::from_slice(&lines).into_iter().map(Result::unwrap).collect()
}

#[test]
fn every_code_block_has_a_document() {
    let directory = TestDirectory::new();
    directory.write("a.md", REPLY).write("b.md", "No code.").write("c.py", "c");
    let expected = [
        "a.md#cell=0 text first('é')\n",
        "a.md#cell=1 text def f():\n    '''Line one.\n\n    Line two.'''\n",
        "a.md#cell=2 text third()\n",
        "a.md#cell=3 text for é in fourth():\n    fifth()\n\n\nsixth()\n",
        "a.md#cell=4 skipped: the language is \"sh\"",
        "a.md#cell=5 skipped: the code block names no language",
        "a.md#cell=6 text seventh()\n",
        "a.md#cell=7 text eighth(",
        "b.md skipped",
    ];
    assert_prefixes(&directory.list(&["a.md", "b.md"], Options::default()), &expected);
    assert_prefixes(&directory.list(&[""], with_include(&["*.md"])), &expected);
    assert_eq!(directory.list(&[""], Options::default()), ["c.py bytes c"]);
}

#[test]
fn positions_refer_to_the_markdown() {
    let complete = REPLY.to_owned() + ")";
    for text in [complete.replace('\n', "\r\n"), format!("\u{feff}{}", &complete[6..]), complete] {
        let calls = extract_rows(&text, RecordKind::Calls, &[]);
        assert_eq!(calls.len(), 8);
        for call in calls {
            let get = |column: &str| call[column].as_u64().unwrap() as usize;
            let source = &text[get("start_byte")..get("end_byte")];
            assert!(
                source.starts_with(call["callee"].as_str().unwrap()) && source.ends_with(')'),
                "{call}"
            );
            assert_eq!(text[..get("start_byte")].chars().count(), get("start_char"));
            assert_eq!(text[..get("end_byte")].chars().count(), get("end_char"));
            assert_eq!(text[..get("start_byte")].split('\n').count(), get("start_line"));
            assert_eq!(text[..get("end_byte")].split('\n').count(), get("end_line"));
        }
    }
}

#[test]
fn definition_in_a_list_has_standalone_code_and_exact_text() {
    let rows =
        extract_rows(REPLY, RecordKind::Definitions, &["header_line", "docstring", "code", "text"]);
    let code = "def f():\n    '''Line one.\n\n    Line two.'''\n    é; second(\n        1)";
    let text = &REPLY[REPLY.find("def f").unwrap()..REPLY.find("1)").unwrap() + 2];
    assert_eq!(
        rows,
        [
            json!({"header_line": 9, "docstring": "Line one.\n\nLine two.", "code": code, "text": text})
        ]
    );
}

#[test]
fn error_position_includes_the_prefix() {
    let rows = extract_rows("> ```python\n> a = 1\n> b = $\n", RecordKind::Files, &["errors"]);
    assert_eq!([&rows[0]["errors"][0]["line"], &rows[0]["errors"][0]["column"]], [3, 7]);
}

#[test]
fn text_column_can_hold_markdown() {
    let row = json!({"messages": [{"content": "Why?"}, {"content": "```python\nf()\n```"}]});
    let input: Input = to_stream_input(row.to_string());
    let text_column = Some("messages.content".into());
    let options = Options { text_column, text_format: TextFormat::Markdown, ..Options::default() };
    assert_prefixes(
        &list_documents(vec![input], options),
        &["-#row=0#item=0 skipped", "-#row=0#item=1#cell=0 text f()"],
    );
}
