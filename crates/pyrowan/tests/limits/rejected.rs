//! Exceeding each limit gives one error, which states the limit.

use pyrowan::{MAX_SOURCE_LEN, Parser, ast::MAX_DEPTH, folder};

use crate::{indent_in_blocks, repeat_around, run_on_small_stack};

fn assert_rejected(text: &str, message: &str) {
    run_on_small_stack(|| {
        let parsed = pyrowan::parse(text);
        let errors = parsed.ast().map(drop).unwrap_err();
        assert_eq!(errors.iter().map(ToString::to_string).collect::<Vec<_>>(), [message]);
        assert!(parsed.syntax().to_string() == text);
    });
}

#[test]
fn excess_brackets_is_one_error() {
    for depth in [201, 20_000] {
        assert_rejected(
            &repeat_around("(", "x", ")", depth),
            "too many nested brackets: the limit is 200",
        );
        assert_rejected(
            &(repeat_around("[", "x", "]", depth) + " = 1"),
            "too many nested brackets: the limit is 200",
        );
        let pattern = format!("match x:\n case {}: pass", repeat_around("[", "1", "]", depth));
        assert_rejected(&pattern, "too many nested brackets: the limit is 200");
        let parameters = format!("def f{}: print x", repeat_around("(", "a", ",)", depth));
        assert_rejected(&parameters, "too many nested brackets: the limit is 200");
    }
}

#[test]
fn excess_indents_is_one_error() {
    for depth in [100, 1000] {
        assert_rejected(
            &indent_in_blocks("if x:", depth, "pass"),
            "too many levels of indentation: the limit is 99",
        );
    }
}

#[test]
fn excess_f_strings_is_one_error() {
    assert_rejected(
        &repeat_around("f'{", "x", "}'", 150),
        "too many nested f-strings: the limit is 149",
    );
}

#[test]
fn excess_depth_is_one_error() {
    let message = "the code is nested too deeply: the limit is 100000 levels";
    let depth = MAX_DEPTH as usize;
    run_on_small_stack(|| {
        assert!(pyrowan::parse(&repeat_around("-", "x", "", depth - 8)).check().is_ok())
    });
    assert_rejected(&repeat_around("", "x", "+x", depth + 50), message);
}

#[test]
fn a_huge_integer_is_not_converted_to_decimal() {
    let dump = |digit_count| {
        format!("{:?}", pyrowan::parse(&repeat_around("", "0x", "f", digit_count)).ast().unwrap())
    };
    assert!(!dump(19_998).contains("0x"));
    assert!(dump(19_999).contains(&repeat_around("", "value=0x", "f", 19_999)));
}

/// These would take minutes if each word started a search of the whole line.
#[test]
fn one_long_line_of_errors_takes_linear_time() {
    for text in ["if a: ".repeat(60_000), "for (".repeat(60_000)] {
        let parser = Parser::new();
        let discarding_folder = folder(|_, _| Ok::<Option<()>, ()>(None));
        assert!(parser.parse_fold(&text, discarding_folder).is_err());
    }
}

#[test]
fn excess_size_is_one_error() {
    let bytes = vec![b' '; MAX_SOURCE_LEN + 1];
    for parsed in [pyrowan::parse_bytes(&bytes), pyrowan::parse(str::from_utf8(&bytes).unwrap())] {
        let errors: Vec<_> = parsed.errors().iter().map(ToString::to_string).collect();
        assert_eq!(errors, ["the source is too large: the limit is 120 MiB"]);
        assert!(parsed.bytes() == bytes);
    }
}
