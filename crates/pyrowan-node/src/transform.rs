//! Records the calls of a transformer, which `lib/transformer.ts` then makes a batch at a time.
//!
//! A call is its kind, start, end, result slot and child count, followed by each child's slot. A
//! slot is an index in an array of JavaScript values, and is reused once its value has been read.

use std::sync::Arc;

use napi::{
    Env, Error, Result,
    bindgen_prelude::{Either, External, Function, Uint32ArraySlice},
};
use napi_derive::napi;
use pyrowan::{
    Kind, ParseFoldError, Source, TextRange, Values,
    toolkit::{KindSet, tables::Tables},
};
use pyrowan_bindings::{ParserContext, Transformer, Utf16Index, transform_node, transform_source};

use crate::{errors::SyntaxErrorData, tree::NativeTree};

/// The number of integers at which a batch is passed to JavaScript.
const BATCH_LENGTH: usize = 1 << 14;
/// The slot that always holds `null`.
const NULL_SLOT: u32 = 0;

#[napi(object, object_to_js = false)]
pub struct TransformOptions<'env> {
    pub keep_all_tokens: bool,
    pub method_kinds: Vec<u16>,
    /// Makes the calls, and returns whether the last one returned `Discard`.
    pub run_batch: Function<'env, Uint32ArraySlice<'env>, bool>,
}

struct CallRecorder<'a, 'env> {
    env: &'env Env,
    options: TransformOptions<'env>,
    method_kinds: KindSet,
    tables: &'a Tables,
    offsets: &'a Utf16Index,
    batch: Vec<u32>,
    free_slots: Vec<u32>,
    slot_count: u32,
}

impl<'a, 'env> CallRecorder<'a, 'env> {
    fn new(
        env: &'env Env,
        options: TransformOptions<'env>,
        context: &'a ParserContext,
        offsets: &'a Utf16Index,
    ) -> Self {
        let method_kinds = options.method_kinds.iter().copied().map(Kind).collect();
        let (batch, free_slots) = (Vec::new(), Vec::new());
        let tables = context.parser().tables();
        CallRecorder {
            env,
            options,
            method_kinds,
            tables,
            offsets,
            batch,
            free_slots,
            slot_count: NULL_SLOT + 1,
        }
    }

    fn record_call(
        &mut self,
        kind: Kind,
        range: TextRange,
        child_slots: &[u32],
    ) -> Result<Option<u32>> {
        if self.batch.len() >= BATCH_LENGTH {
            self.flush_batch()?;
        }
        self.free_slots.extend(child_slots.iter().filter(|&&slot| slot != NULL_SLOT));
        let slot = self.free_slots.pop().unwrap_or(self.slot_count);
        self.slot_count = self.slot_count.max(slot + 1);
        let [start, end] = self.offsets.to_utf16_range(range);
        self.batch.extend([kind.0.into(), start, end, slot, child_slots.len() as u32]);
        self.batch.extend(child_slots);
        Ok(Some(slot))
    }

    fn flush_batch(&mut self) -> Result<bool> {
        // Without a scope of its own, each array would live until the fold ends.
        let is_discarded = self.env.run_in_scope(|| {
            self.options.run_batch.call(Uint32ArraySlice::copy_from(self.env, &self.batch)?)
        })?;
        self.batch.clear();
        Ok(is_discarded)
    }
}

impl Transformer for &mut CallRecorder<'_, '_> {
    type Value = u32;
    type Error = Error;

    fn keeps_all_tokens(&self) -> bool {
        self.options.keep_all_tokens
    }

    fn has_method(&self, kind: Kind) -> bool {
        self.method_kinds.contains(kind)
    }

    fn create_placeholder(&mut self) -> u32 {
        NULL_SLOT
    }

    fn transform_token(&mut self, kind: Kind, range: TextRange) -> Result<Option<u32>> {
        let slot = self.record_call(kind, range, &[])?;
        // Whether the parent collapses depends on whether a method discards its punctuation.
        let is_punctuation = kind.is_layout() || self.tables.is_literal(kind);
        if is_punctuation && self.has_method(kind) && self.flush_batch()? {
            self.free_slots.extend(slot);
            return Ok(None);
        }
        Ok(slot)
    }

    fn transform_node(
        &mut self,
        kind: Kind,
        range: TextRange,
        children: Values<u32>,
    ) -> Result<Option<u32>> {
        self.record_call(kind, range, children.as_slice())
    }
}

/// Returns the slot of the value of the element at `index`.
#[napi(catch_unwind)]
pub fn transform_element<'env>(
    env: &'env Env,
    tree: &External<NativeTree>,
    index: u32,
    options: TransformOptions<'env>,
) -> Result<Option<u32>> {
    let mut recorder = CallRecorder::new(env, options, &tree.context, tree.offsets());
    let slot = transform_node(&tree.context, tree.get_element(index)?, &mut recorder)?;
    recorder.flush_batch()?;
    Ok(slot)
}

/// Returns the slot of the root's value, or the first syntax error.
#[napi(catch_unwind)]
pub fn transform_during_parse<'env>(
    env: &'env Env,
    context: &External<Arc<ParserContext>>,
    source: Either<String, &[u8]>,
    options: TransformOptions<'env>,
) -> Result<Either<Option<u32>, SyntaxErrorData>> {
    // A method could change or detach the caller's buffer.
    let bytes;
    let source = match &source {
        Either::A(text) => Source::from_text(text),
        Either::B(borrowed_bytes) => {
            bytes = borrowed_bytes.to_vec();
            Source::decode(&bytes)
        }
    };
    let offsets = Utf16Index::new(source.text());
    let mut recorder = CallRecorder::new(env, options, context, &offsets);
    let result = match transform_source(context, &source, &mut recorder) {
        Ok(slot) => Either::A(slot),
        Err(ParseFoldError::Syntax(error)) => Either::B(SyntaxErrorData::new(&error, &offsets)),
        Err(ParseFoldError::Fold(fold_error)) => return Err(fold_error.error),
    };
    recorder.flush_batch()?;
    Ok(result)
}
