//! JSON as Python's tools write it, for notebooks and datasets.

use std::{fmt, iter, ops::Range};

use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, Visitor},
};
use serde_json::value::RawValue;

/// A string in which each lone surrogate has become U+FFFD, so that offsets stay as they were.
pub(crate) struct JsonString(pub(crate) String);

/// The members of an object, in order, with their values unparsed.
pub(crate) struct JsonObject<'j>(pub(crate) Vec<(JsonString, &'j str)>);

/// What Python's `json` writes for these floats, though they are not JSON.
pub(crate) const NON_FINITE_NUMBERS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

pub(crate) fn strip_bom(json: &[u8]) -> &[u8] {
    json.trim_prefix("\u{feff}".as_bytes())
}

/// Returns a copy of `json` in which each [`NON_FINITE_NUMBERS`] number is an empty object of the same length.
///
/// `serde_json` rejects those numbers, so this is the input for a second attempt.
pub(crate) fn mask_non_finite(json: &[u8]) -> Vec<u8> {
    let mut masked = json.to_vec();
    for number in find_non_finite(json) {
        masked[number.clone()].fill(b' ');
        (masked[number.start], masked[number.end - 1]) = (b'{', b'}');
    }
    masked
}

/// Returns `json` as standard JSON, with null for each [`NON_FINITE_NUMBERS`] number.
pub(crate) fn replace_non_finite(json: &str) -> String {
    let (mut standard, mut end) = (String::new(), 0);
    for number in find_non_finite(json.as_bytes()) {
        standard.extend([&json[end..number.start], "null"]);
        end = number.end;
    }
    standard + &json[end..]
}

/// Returns the range of each [`NON_FINITE_NUMBERS`] number in `json`.
pub(crate) fn find_non_finite(json: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let (mut offset, mut is_in_string) = (0, false);
    iter::from_fn(move || {
        loop {
            let rest = json.get(offset..)?;
            match rest.first()? {
                b'"' => is_in_string = !is_in_string,
                b'\\' => offset += 1,
                b'N' | b'I' | b'-' if !is_in_string => {
                    if let Some(word) =
                        NON_FINITE_NUMBERS.iter().find(|word| rest.starts_with(word.as_bytes()))
                    {
                        offset += word.len();
                        return Some(offset - word.len()..offset);
                    }
                }
                _ => {}
            }
            offset += 1;
        }
    })
}

impl JsonString {
    /// Returns the text of `value`, if it is a JSON string.
    pub(crate) fn parse(value: &str) -> Option<String> {
        serde_json::from_str(value).ok().map(|JsonString(text)| text)
    }
}

impl<'j> JsonObject<'j> {
    pub(crate) fn parse(json: &'j [u8]) -> serde_json::Result<JsonObject<'j>> {
        serde_json::from_slice(json).or_else(|_| {
            let masked = mask_non_finite(json);
            let JsonObject(members) = serde_json::from_slice(&masked)?;
            let unmask = |(name, value): (JsonString, &str)| {
                let start = value.as_ptr().addr() - masked.as_ptr().addr();
                let value = str::from_utf8(&json[start..][..value.len()]);
                Ok((name, value.map_err(de::Error::custom)?))
            };
            members.into_iter().map(unmask).collect::<Result<_, _>>().map(JsonObject)
        })
    }

    /// Returns the last value of the member `name`, which is the one that Python's `json` keeps.
    pub(crate) fn get(&self, name: &str) -> Option<&'j str> {
        self.0.iter().rfind(|(key, _)| key.0 == name).map(|&(_, value)| value)
    }
}

impl<'j> Deserialize<'j> for JsonString {
    fn deserialize<D: Deserializer<'j>>(deserializer: D) -> Result<JsonString, D::Error> {
        // Asked for bytes, serde_json lets lone surrogates through, encoded as characters are.
        deserializer.deserialize_bytes(StringVisitor)
    }
}

struct StringVisitor;

impl Visitor<'_> for StringVisitor {
    type Value = JsonString;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<JsonString, E> {
        let mut text = bytes.to_vec();
        for start in memchr::memchr_iter(0xed, bytes) {
            if let Some(surrogate @ [_, 0xa0..=0xbf, _]) = text.get_mut(start..start + 3) {
                surrogate.copy_from_slice("\u{fffd}".as_bytes());
            }
        }
        String::from_utf8(text).map(JsonString).map_err(E::custom)
    }
}

impl<'j> Deserialize<'j> for JsonObject<'j> {
    fn deserialize<D: Deserializer<'j>>(deserializer: D) -> Result<JsonObject<'j>, D::Error> {
        deserializer.deserialize_map(ObjectVisitor)
    }
}

struct ObjectVisitor;

impl<'j> Visitor<'j> for ObjectVisitor {
    type Value = JsonObject<'j>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'j>>(self, mut map: A) -> Result<JsonObject<'j>, A::Error> {
        let members = iter::from_fn(|| map.next_entry::<JsonString, &RawValue>().transpose());
        let members = members.map(|member| member.map(|(name, value)| (name, value.get())));
        members.collect::<Result<_, _>>().map(JsonObject)
    }
}
