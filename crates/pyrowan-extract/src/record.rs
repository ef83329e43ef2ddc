//! The `columns!` macro, which states a column once: its name, type, description and expression.

use std::{borrow::Cow, marker::PhantomData};

use bumpalo::{Bump, collections::CollectIn};

use crate::schema::{Column, ColumnType, Value};

/// The schema of a [`Record`].
pub(crate) trait HasColumns {
    const COLUMNS: &'static [Column];
}

/// The data of one row, which borrows from a file for `'a`. Columns are computed on demand.
pub(crate) trait Record<'a>: HasColumns {
    /// Computes each column for whose index `get_position` returns an index within `row`, and
    /// stores it there. `arena` is reset after the row is emitted.
    ///
    /// Returning one value at a time would copy each through memory, which stalls the processor.
    fn fill_row<'r>(
        &'r self,
        get_position: impl Fn(usize) -> usize,
        row: &mut [Value<'r>],
        arena: &'r Bump,
    ) where
        'a: 'r;
}

/// Implements [`Record`] from lines of `name: RustType = expression`.
///
/// The prefix `@on_request` leaves a column out of the default set.
macro_rules! columns {
    (@is_default) => { true };
    (@is_default on_request) => { false };
    (|$record:ident: $record_type:ident<$a:lifetime>, $arena:pat_param| {
        $($(#[doc = $doc:literal])+ $(@$flag:ident)? $name:ident: $type:ty = $value:expr,)+
    }) => {
        impl $crate::record::HasColumns for $record_type<'_> {
            const COLUMNS: &'static [$crate::schema::Column] = &[$($crate::schema::Column {
                name: stringify!($name),
                value_type: <$type as $crate::record::IntoValue>::TYPE,
                is_nullable: <$type as $crate::record::IntoValue>::IS_NULLABLE,
                is_default: columns!(@is_default $($flag)?),
                description: concat!($($doc),+).trim_ascii_start(),
            }),+];
        }

        impl<$a> $crate::record::Record<$a> for $record_type<$a> {
            fn fill_row<'r>(
                &'r self,
                get_position: impl Fn(usize) -> usize,
                row: &mut [$crate::schema::Value<'r>],
                arena: &'r bumpalo::Bump,
            ) where
                $a: 'r,
            {
                #[expect(non_camel_case_types)]
                enum ColumnIndex { $($name),+ }

                let ($record, $arena) = (self, arena);
                $(if let Some(value) = row.get_mut(get_position(ColumnIndex::$name as usize)) {
                    *value = <$type as $crate::record::IntoValue>::into_value($value, arena);
                })+
            }
        }
    };
}
pub(crate) use columns;

/// A Rust type that a column's expression can have.
pub(crate) trait IntoValue<'r> {
    const TYPE: ColumnType;
    const IS_NULLABLE: bool = false;

    /// Converts `self`, and moves any data that it owns to `arena`.
    fn into_value(self, arena: &'r Bump) -> Value<'r>;
}

macro_rules! impl_into_value {
    ($r:lifetime, $($type:ty => $variant:ident $(as $wider_type:ty)?,)+) => {$(
        impl<$r> IntoValue<$r> for $type {
            const TYPE: ColumnType = ColumnType::$variant;

            fn into_value(self, _: &$r Bump) -> Value<$r> {
                Value::$variant(self $(as $wider_type)?)
            }
        }
    )+};
}

impl_into_value! { 'r,
    bool => Bool,
    u32 => Int as i64,
    u64 => Int as i64,
    usize => Int as i64,
    &'r str => Text,
    &'r [i64] => Ints,
    &'r [&'r str] => Texts,
    &'r [(&'r str, &'r str)] => TextMap,
}

impl<'r> IntoValue<'r> for Cow<'r, str> {
    const TYPE: ColumnType = ColumnType::Text;

    fn into_value(self, arena: &'r Bump) -> Value<'r> {
        Value::Text(move_to_arena(self, arena))
    }
}

impl<'r> IntoValue<'r> for String {
    const TYPE: ColumnType = ColumnType::Text;

    fn into_value(self, arena: &'r Bump) -> Value<'r> {
        Value::Text(arena.alloc_str(&self))
    }
}

impl<'r, T: IntoValue<'r>> IntoValue<'r> for Option<T> {
    const TYPE: ColumnType = T::TYPE;
    const IS_NULLABLE: bool = true;

    fn into_value(self, arena: &'r Bump) -> Value<'r> {
        self.map_or(Value::Null, |value| value.into_value(arena))
    }
}

/// A row is in memory whole, and each struct takes about 100 times the bytes of `a,` in the source.
const MAX_STRUCT_COUNT: usize = 100_000;

/// A list of records of type `R`, as one value.
pub(crate) struct Structs<'r, R>(&'r [&'r [Value<'r>]], PhantomData<R>);

impl<'r, R> Structs<'r, R> {
    /// Computes every column of the first [`MAX_STRUCT_COUNT`] `records`. They move to `arena`, which does not drop them.
    pub(crate) fn new<'a: 'r>(records: impl IntoIterator<Item = R>, arena: &'r Bump) -> Self
    where
        R: Record<'a> + 'r,
    {
        let get_fields = |record: R| {
            let fields = arena.alloc_slice_fill_copy(R::COLUMNS.len(), Value::Null);
            arena.alloc(record).fill_row(|index| index, fields, arena);
            &*fields
        };
        Structs(
            collect_slice(records.into_iter().take(MAX_STRUCT_COUNT).map(get_fields), arena),
            PhantomData,
        )
    }
}

impl<'r, R: HasColumns> IntoValue<'r> for Structs<'r, R> {
    const TYPE: ColumnType = ColumnType::Structs(R::COLUMNS);

    fn into_value(self, _: &'r Bump) -> Value<'r> {
        Value::Structs(self.0)
    }
}

pub(crate) fn collect_slice<T>(items: impl Iterator<Item = T>, arena: &Bump) -> &[T] {
    items.collect_in::<bumpalo::collections::Vec<T>>(arena).into_bump_slice()
}

/// As [`collect_slice`], for a list that may be as long as the source. An arena frees nothing when
/// a vector grows, so the items of a long list are counted first.
pub(crate) fn collect_unbounded_slice<I: Iterator>(
    get_items: impl Fn() -> I,
    arena: &Bump,
) -> &[I::Item] {
    const MAX_UNCOUNTED_LENGTH: usize = 1024;
    let mut items = bumpalo::collections::Vec::new_in(arena);
    for item in get_items() {
        if items.len() == MAX_UNCOUNTED_LENGTH {
            items.reserve_exact(get_items().count() - items.len());
        }
        items.push(item);
    }
    items.into_bump_slice()
}

pub(crate) fn move_to_arena<'r>(text: Cow<'r, str>, arena: &'r Bump) -> &'r str {
    match text {
        Cow::Borrowed(text) => text,
        Cow::Owned(text) => arena.alloc_str(&text),
    }
}
