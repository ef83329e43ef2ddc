//! Writes the tables as constants.

use std::collections::BTreeMap;

use pyrowan_parser::{
    ChildSelector, Kind, KindSet,
    tables::{Cell, FORMAT, Name, RecoveryTables, RowInfo, Tables, Test},
};

pub(super) fn generate_tables(tables: &Tables) -> String {
    let mut sets = SetInterner {
        sets: Vec::new(),
        dialect_start: Kind(Kind::ERROR.0 + tables.nodes.len() as u16),
    };
    let format_names =
        |names: &[Name]| format_array(names.iter().map(|name| format!("Borrowed({name:?})")));
    let labels = format_array(tables.labels.iter().map(|(_, _, label)| {
        let ChildSelector { kinds, after_separator, next_token, skip_count, is_repeated } = label;
        let kinds = sets.intern(kinds);
        format!(
            "ChildSelector {{ kinds: {kinds}, after_separator: {after_separator:?}, next_token: {next_token:?}, \
             skip_count: {skip_count}, is_repeated: {is_repeated} }}"
        )
    }));
    let label_names = tables.labels.iter().enumerate();
    let label_names = format_array(label_names.map(|(index, (node, name, _))| {
        format!("({node:?}, Borrowed({name:?}), LABELS[{index}])")
    }));
    let choices = format_array(tables.choices.iter().map(|choice| {
        let test = match &choice.test {
            Test::Peek(tokens) => format!("Peek({})", sets.intern(tokens)),
            Test::Guard(guard) => format!("Guard({guard})"),
        };
        format!(
            "Choice {{ test: Test::{test}, then: Cell({:#x}), otherwise: Cell({:#x}) }}",
            choice.then.0, choice.otherwise.0
        )
    }));
    let rules = format_array(tables.rules.iter().map(|rule| {
        format!(
            "Rule {{ name: Borrowed({:?}), start: {}, has_frame: {} }}",
            rule.name, rule.start, rule.has_frame
        )
    }));
    let soft_keywords = sets.intern(&tables.soft_keywords);

    let Tables { peek_after_name, conditional_keywords, end_state, splits_fstrings, .. } = tables;
    let RecoveryTables { error_block, insertable_tokens, .. } = &tables.recovery;
    let statement_keywords = sets.intern(&tables.recovery.statement_keywords);
    let header_starts = sets.intern(&tables.recovery.header_starts);
    let clause_starts = sets.intern(&tables.recovery.clause_starts);
    let insertable_tokens = format_array(insertable_tokens.iter().map(|kind| format!("{kind:?}")));
    let (tokens, nodes, guards) =
        (format_names(&tables.tokens), format_names(&tables.nodes), format_names(&tables.guards));
    let rows = format_array(tables.rows.iter().map(|row| format!("{row:?}")));
    let packed_rows =
        format_array((0..tables.rows.len()).map(|row| format_packed_row(tables, row)));
    let arguments = &tables.arguments;
    let argument_steps = format_array(arguments.steps.iter().map(|step| format!("{step:?}")));
    let program_ends = format_array(arguments.program_ends.iter().map(u32::to_string));
    let argument_kinds = format_array(arguments.kind_sets.iter().map(|kinds| sets.intern(kinds)));
    let collapsible_kinds = sets.intern(&arguments.collapsible_kinds);
    let declared_tokens = sets.intern(&tables.declared_tokens);
    let token_patterns = format_array(
        tables
            .token_patterns
            .iter()
            .map(|(kind, pattern)| format!("({kind:?}, Borrowed({pattern:?}))")),
    );
    let (cell_count, sets) = (tables.cells.len(), sets.format_constants());
    format!(
        r#"use std::{{borrow::Cow::Borrowed, sync::OnceLock}};

use runtime::{{Kind, KindSet, ChildSelector, tables::{{ArgumentStep::*, Base::*, RecoveryAction::*, RowInfo::*, *}}}};

const _: () = assert!(FORMAT == {FORMAT}, "generated for another version of pyrowan: generate it again");

/// The language's tables.
pub static TABLES: Tables = Tables {{
    tokens: Borrowed(&{tokens}),
    nodes: Borrowed(&{nodes}),
    cells: Borrowed(&CELLS),
    peek_after_name: {peek_after_name:?},
    rows: Borrowed(&{rows}),
    choices: Borrowed(&{choices}),
    rules: Borrowed(&{rules}),
    guards: Borrowed(&{guards}),
    conditional_keywords: Borrowed(&{conditional_keywords:?}),
    soft_keywords: {soft_keywords},
    labels: Borrowed(&{label_names}),
    end_state: {end_state},
    recovery: RecoveryTables {{
        error_block: {error_block:?},
        statement_keywords: {statement_keywords},
        header_starts: {header_starts},
        clause_starts: {clause_starts},
        insertable_tokens: Borrowed(&{insertable_tokens}),
    }},
    arguments: ArgumentTables {{
        steps: Borrowed(&{argument_steps}),
        program_ends: Borrowed(&{program_ends}),
        kind_sets: Borrowed(&{argument_kinds}),
        collapsible_kinds: {collapsible_kinds},
    }},
    token_patterns: Borrowed(&{token_patterns}),
    declared_tokens: {declared_tokens},
    splits_fstrings: {splits_fstrings},
    lexicon: OnceLock::new(),
}};

pub(super) const LABELS: &[ChildSelector] = &{labels};

{sets}
#[allow(long_running_const_eval)]
static CELLS: [Cell; {cell_count}] = expand(&{packed_rows});
"#
    )
}

/// An array, with as many items on a line as fit.
fn format_array(items: impl Iterator<Item = String>) -> String {
    let mut code = String::from("[");
    let mut line_width = usize::MAX / 2;
    for item in items {
        if line_width + item.len() > 110 {
            code.push_str("\n       ");
            line_width = 0;
        }
        code.extend([" ", &item, ","]);
        line_width += item.len() + 2;
    }
    code + "\n    ]"
}

/// A row as its differences from one action, or from its enclosing row if those are fewer.
fn format_packed_row(tables: &Tables, row: usize) -> String {
    let get_row_cells = |row: usize| -> Vec<Cell> {
        tables.cells[row..].iter().step_by(tables.rows.len()).copied().collect()
    };
    let cells = get_row_cells(row);
    let format_differences = |base: Vec<Cell>| {
        let mut tokens_by_cell: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for token in (0..cells.len()).filter(|&token| cells[token] != base[token]) {
            tokens_by_cell.entry(cells[token].0).or_default().push(token);
        }
        let entries =
            tokens_by_cell.iter().map(|(cell, tokens)| format!("({cell:#x}, &{tokens:?})"));
        entries.collect::<Vec<_>>().join(", ")
    };
    // No rule has an arc on an error token, so its cell is the row's default.
    let default = cells[usize::from(Kind::ERRORTOKEN.0)];
    let mut encodings = vec![format!(
        "(All({:#x}), &[{}])",
        default.0,
        format_differences(vec![default; cells.len()])
    )];
    if let RowInfo::UnitChain(outer, _) = tables.rows[row] {
        encodings.push(format!(
            "(SameAs({outer}), &[{}])",
            format_differences(get_row_cells(outer.into()))
        ));
    }
    encodings.into_iter().min_by_key(String::len).unwrap_or_default()
}

/// Gives each distinct set of kinds one constant.
struct SetInterner {
    sets: Vec<KindSet>,
    /// The kinds from here on are a dialect's.
    dialect_start: Kind,
}

impl SetInterner {
    fn intern(&mut self, set: &KindSet) -> String {
        if !self.sets.contains(set) {
            self.sets.push(*set);
        }
        format!("SET_{}", self.sets.iter().take_while(|existing| *existing != set).count())
    }

    fn format_constants(&self) -> String {
        let mut code = String::new();
        for (index, set) in self.sets.iter().enumerate() {
            let kinds: Vec<Kind> = set.iter().filter(|&kind| kind < self.dialect_start).collect();
            let dialect_kinds = if set.contains(self.dialect_start) {
                format!(".with_kinds_from({:?})", self.dialect_start)
            } else {
                String::new()
            };
            push_line!(
                code,
                "const SET_{index}: KindSet = KindSet::new(&{kinds:?}){dialect_kinds};"
            );
        }
        code
    }
}
