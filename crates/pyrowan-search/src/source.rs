//! What a search needs from a parsed source. The `pyrowan` crate implements it for `Parsed`.

use pyrowan_edit::EditableSource;
use pyrowan_semantic::Scopes;
use pyrowan_tokenizer::EncodingInfo;

/// A tree, with its scopes and its encoding.
pub trait SearchableSource: EditableSource {
    /// Returns the scopes, which the first call computes.
    fn get_scopes(&self) -> Scopes<'_>;

    /// Returns the encoding and the original bytes.
    fn get_encoding_info(&self) -> &EncodingInfo<'_>;

    /// Parses `new_text` with the source's options, and passes its scopes to `inspect`.
    fn inspect_new_scopes(&self, new_text: &str, inspect: &mut dyn FnMut(Scopes<'_>));
}
