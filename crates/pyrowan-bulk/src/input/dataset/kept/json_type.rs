//! The Arrow type that holds a column of JSON values without loss.

use std::sync::Arc;

use arrow_array::{ArrayRef, BooleanArray, Float64Array, Int64Array, NullArray, StringArray};
use arrow_schema::{
    DataType, Field,
    extension::{ExtensionType, Json},
};

use crate::json::{JsonString, NON_FINITE_NUMBERS, find_non_finite};

/// The number of significant digits that identify any double.
const FLOAT_DIGITS: usize = 17;

/// Whether each string of `field` is a JSON value, which a JSONL writer embeds unchanged.
///
/// Such a column has Arrow's `arrow.json` extension type. It is the type of a JSON dataset's lists,
/// objects, mixed types, numbers too long for 64 bits, and strings with lone surrogates.
pub fn holds_json(field: &Field) -> bool {
    field.extension_type_name() == Some(Json::NAME)
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum JsonType {
    Null,
    Boolean,
    /// An integer that a double holds exactly.
    SmallInteger,
    Integer,
    Float,
    String,
    Json,
}

impl JsonType {
    pub(crate) fn from_value(json: &str) -> JsonType {
        match json.as_bytes() {
            [b'n', ..] => JsonType::Null,
            [b't' | b'f', ..] => JsonType::Boolean,
            [b'"', ..] if json.contains("\\u") && serde_json::from_str::<String>(json).is_err() => {
                JsonType::Json
            }
            [b'"', ..] => JsonType::String,
            [b'[' | b'{', ..] => JsonType::Json,
            _ => match json.parse::<i64>() {
                Ok(integer) if integer.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS => {
                    JsonType::SmallInteger
                }
                Ok(_) => JsonType::Integer,
                Err(_) if is_double(json) || NON_FINITE_NUMBERS.contains(&json) => JsonType::Float,
                Err(_) => JsonType::Json,
            },
        }
    }

    /// Returns the narrowest type that holds the values of `self` and of `other`.
    pub(crate) fn join(self, other: JsonType) -> JsonType {
        use JsonType::{Float, Integer, Json, Null, SmallInteger};
        match (self, other) {
            (Null, wider) | (wider, Null) => wider,
            (SmallInteger, wider @ (Integer | Float))
            | (wider @ (Integer | Float), SmallInteger) => wider,
            _ if self == other => self,
            _ => Json,
        }
    }

    pub(crate) fn create_field(self, name: &str) -> Field {
        let data_type = match self {
            JsonType::Null => DataType::Null,
            JsonType::Boolean => DataType::Boolean,
            JsonType::SmallInteger | JsonType::Integer => DataType::Int64,
            JsonType::Float => DataType::Float64,
            JsonType::String | JsonType::Json => DataType::Utf8,
        };
        let field = Field::new(name, data_type, true);
        if self == JsonType::Json { field.with_extension_type(Json::default()) } else { field }
    }

    /// Returns the array of `values`, which are JSON texts of this type.
    ///
    /// # Errors
    /// If the array would hold JSON with `NaN` or `Infinity`, which other readers reject.
    pub(crate) fn build_array(self, values: &[Option<&str>]) -> Result<ArrayRef, String> {
        let values = values.iter().map(|value| value.filter(|&json| json != "null"));
        Ok(match self {
            JsonType::Null => Arc::new(NullArray::new(values.count())),
            JsonType::Boolean => Arc::new(BooleanArray::from_iter(values.map(parse_value::<bool>))),
            JsonType::SmallInteger | JsonType::Integer => {
                Arc::new(Int64Array::from_iter(values.map(parse_value::<i64>)))
            }
            JsonType::Float => Arc::new(Float64Array::from_iter(values.map(parse_value::<f64>))),
            JsonType::String => {
                Arc::new(StringArray::from_iter(values.map(|json| JsonString::parse(json?))))
            }
            JsonType::Json => {
                let find_number =
                    |json: &str| Some(json[find_non_finite(json.as_bytes()).next()?].to_owned());
                if let Some(number) = values.clone().flatten().find_map(find_number) {
                    return Err(format!("its type is JSON, which has no number {number}"));
                }
                Arc::new(StringArray::from_iter(values))
            }
        })
    }
}

fn parse_value<T: std::str::FromStr>(value: Option<&str>) -> Option<T> {
    value?.parse().ok()
}

/// Whether `number` is written as a float, within the precision and range of a double.
fn is_double(number: &str) -> bool {
    let mantissa = number.split(['e', 'E']).next().unwrap_or(number);
    let digit_count =
        mantissa.trim_matches(['-', '0', '.']).bytes().filter(u8::is_ascii_digit).count();
    number.contains(['.', 'e', 'E'])
        && digit_count <= FLOAT_DIGITS
        && number.parse().is_ok_and(|value: f64| digit_count == 0 || value.is_normal())
}
