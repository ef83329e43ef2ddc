//! Kept values as JSON.

use std::sync::Arc;

use arrow_array::{Array, ArrayRef, cast::AsArray, types::Float64Type};
use arrow_cast::{
    cast,
    display::{ArrayFormatter, FormatOptions},
};
use arrow_json::writer::{Encoder, EncoderFactory, EncoderOptions, NullableEncoder, make_encoder};
use arrow_schema::{
    ArrowError, DataType, FieldRef,
    extension::{ExtensionType, Uuid},
};
use json_escape_simd::{escape, escape_into};
use serde_json::value::RawValue;

use crate::{error::Error, input::dataset::kept::holds_json};

/// What Arrow's formatter writes, with no error, for a duration that it cannot convert.
const INVALID_DURATION: &str = "<invalid>";

/// Appends `,"name":value` to each of `rows`, for the column `field` whose values are `array`.
pub(super) fn write_kept_column(
    field: &FieldRef,
    array: &ArrayRef,
    rows: &mut [Vec<u8>],
) -> Result<(), ArrowError> {
    let options = EncoderOptions::default()
        .with_explicit_nulls(true)
        .with_encoder_factory(Arc::new(ExactEncoders));
    let mut encoder = make_encoder(field, array, &options)?;
    for (index, output) in rows.iter_mut().enumerate() {
        output.push(b',');
        escape_into(field.name(), output);
        output.push(b':');
        encode_nullable(&mut encoder, index, output);
    }
    Ok(())
}

/// Returns the values of a kept column of dates, times, durations, intervals or decimals as text,
/// with `None` for a null. A time with a zone is in UTC.
///
/// # Errors
/// If a value has no exact text, as the timestamp `infinity` has none. It names `column`.
pub fn format_kept_values(column: &str, array: &dyn Array) -> Result<Vec<Option<String>>, Error> {
    format_values(array).map_err(|error| Error::from_inexact_column(column, error))
}

fn format_values(array: &dyn Array) -> Result<Vec<Option<String>>, ArrowError> {
    // A fixed offset needs no database of time zones.
    let array = match array.data_type() {
        DataType::Timestamp(unit, Some(_)) => {
            cast(array, &DataType::Timestamp(*unit, Some("+00:00".into())))?
        }
        _ => array.slice(0, array.len()),
    };
    let formatter = ArrayFormatter::try_new(&array, &FormatOptions::new())?;
    let format = |index| match formatter.value(index).try_to_string()? {
        text if text == INVALID_DURATION => {
            Err(ArrowError::CastError("a duration is out of range".into()))
        }
        text => Ok(text),
    };
    (0..array.len()).map(|index| array.is_valid(index).then(|| format(index)).transpose()).collect()
}

/// Replaces the encoders of `arrow_json` that would change a value, at any depth.
#[derive(Debug)]
struct ExactEncoders;

impl EncoderFactory for ExactEncoders {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        options: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        // For the items of a map or a fixed-size list, `field` is that of their parent.
        let extension =
            field.extension_type_name().filter(|_| field.data_type() == array.data_type());
        let values: Vec<Option<String>> = match (array.data_type(), extension) {
            (DataType::Utf8, Some(_)) if holds_json(field) => {
                array.as_string::<i32>().iter().map(|text| text.map(embed_json)).collect()
            }
            (DataType::FixedSizeBinary(16), Some(Uuid::NAME)) => {
                array.as_fixed_size_binary().iter().map(|bytes| bytes.map(format_uuid)).collect()
            }
            // `arrow_json` would encode the items without their field, which has their extension.
            (DataType::List(item), _) => {
                let list = array.as_list::<i32>();
                let encoder = ListEncoder {
                    offsets: list.value_offsets(),
                    items: make_encoder(item, list.values(), options)?,
                };
                return Ok(Some(NullableEncoder::new(Box::new(encoder), array.logical_nulls())));
            }
            // Arrow's own encoder writes its error message as the value.
            (temporal, _) if temporal.is_temporal() => {
                format_values(array)?.into_iter().map(|text| text.as_deref().map(escape)).collect()
            }
            (storage, Some(name)) if !storage.is_nested() && *storage != DataType::Utf8 => {
                return Err(ArrowError::JsonError(format!("the type {name} has no form in JSON")));
            }
            (float, _) if float.is_floating() => return check_finite(array).map(|()| None),
            _ => return Ok(None),
        };
        Ok(Some(NullableEncoder::new(Box::new(EncodedValues(values)), array.logical_nulls())))
    }
}

/// The JSON text of each value of an array.
struct EncodedValues(Vec<Option<String>>);

impl Encoder for EncodedValues {
    fn encode(&mut self, index: usize, output: &mut Vec<u8>) {
        output.extend_from_slice(self.0[index].as_deref().unwrap_or("null").as_bytes());
    }
}

struct ListEncoder<'a> {
    offsets: &'a [i32],
    items: NullableEncoder<'a>,
}

impl Encoder for ListEncoder<'_> {
    fn encode(&mut self, index: usize, output: &mut Vec<u8>) {
        let item_indices = self.offsets[index] as usize..self.offsets[index + 1] as usize;
        output.push(b'[');
        for item_index in item_indices.clone() {
            output.extend((item_index > item_indices.start).then_some(b','));
            encode_nullable(&mut self.items, item_index, output);
        }
        output.push(b']');
    }
}

fn encode_nullable(encoder: &mut NullableEncoder, index: usize, output: &mut Vec<u8>) {
    if encoder.is_null(index) {
        output.extend_from_slice(b"null")
    } else {
        encoder.encode(index, output)
    }
}

/// Returns `text` on one line if it is JSON, and otherwise as a string.
fn embed_json(text: &str) -> String {
    serde_json::from_str::<&RawValue>(text)
        .map_or_else(|_| escape(text), |json| json.get().replace(['\r', '\n'], ""))
}

/// Fails if `array`, which has floats, has one that `arrow_json` would write as null.
fn check_finite(array: &dyn Array) -> Result<(), ArrowError> {
    let doubles = cast(array, &DataType::Float64)?;
    match doubles.as_primitive::<Float64Type>().iter().flatten().find(|value| !value.is_finite()) {
        Some(value) => Err(ArrowError::JsonError(format!(
            "the float {value} has no form in JSON; Parquet output keeps it"
        ))),
        None => Ok(()),
    }
}

fn format_uuid(bytes: &[u8]) -> String {
    let digits: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    format!("\"{}\"", [0..8, 8..12, 12..16, 16..20, 20..32].map(|group| &digits[group]).join("-"))
}
