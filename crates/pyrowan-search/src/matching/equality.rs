//! Whether two pieces of code are equal in normal form, for a repeated metavariable.

use pyrowan_parser::{Kind, ensure_sufficient_stack};
use pyrowan_syntax::{TABLES, node};

use crate::normal_form::{Field, Item};

fn are_lists_equal(left: &[Item], right: &[Item]) -> bool {
    left.len() == right.len()
        && left.iter().zip(right).all(|(&left, &right)| are_equal(left, right))
}

/// As [`are_lists_equal`], except that a parameter equals a use of its name.
pub(super) fn are_captures_equal(left: &[Item], right: &[Item]) -> bool {
    let is_parameter = |item: &Item| item.first.kind() == node::PARAM;
    let are_items_equal =
        |(left, right): (&Item, &Item)| match (is_parameter(left), is_parameter(right)) {
            (true, false) => {
                left.first.field("name").is_some_and(|name| are_equal(name.into(), *right))
            }
            (false, true) => {
                right.first.field("name").is_some_and(|name| are_equal(*left, name.into()))
            }
            _ => are_equal(*left, *right),
        };
    left.len() == right.len() && left.iter().zip(right).all(are_items_equal)
}

fn are_equal(left: Item, right: Item) -> bool {
    let (left, right) = (left.ungroup(), right.ungroup());
    if let (Some(left), Some(right)) = (left.get_identifier(), right.get_identifier()) {
        return left == right;
    }
    let kind = left.get_kind();
    if kind != right.get_kind() {
        return false;
    }
    if let Some(literal) = left.get_literal(kind) {
        return Some(literal) == right.get_literal(kind);
    }
    // An error node, or a dialect's, may have tokens that no field holds.
    if kind == Kind::ERROR || TABLES.name(kind).is_none() {
        return left.get_text() == right.get_text();
    }
    left.get_fields(kind).iter().zip(right.get_fields(kind)).all(|(&left_field, &right_field)| {
        let (left_items, right_items) =
            (collect_sorted(left, left_field), collect_sorted(right, right_field));
        ensure_sufficient_stack(|| are_lists_equal(&left_items, &right_items))
    })
}

/// Returns the items of `field`, with any keyword arguments last and sorted by name.
fn collect_sorted(item: Item<'_>, field: Field) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    item.collect_field(field, &mut items);
    items.sort_by_key(|item| item.get_keyword());
    items
}
