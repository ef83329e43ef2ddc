//! Integer literals of any length.

use dashu_int::UBig;

/// Returns the magnitude of `digits` in base 256, least significant byte first, or `None` if
/// `digits` is not a decimal integer.
///
/// The time is near linear. The host languages take quadratic time, or limit the digit count.
pub fn convert_decimal_to_le_bytes(digits: &str) -> Option<Box<[u8]>> {
    UBig::from_str_radix(digits, 10).ok().map(|integer| integer.to_le_bytes())
}
