//! The buffer that the printers fill. Appending cannot fail, so only flushing returns errors.

use core::fmt::NumBuffer;
use std::{fmt, io};

/// Buffered text for a writer.
pub(super) struct Output<'w> {
    buffer: Vec<u8>,
    writer: &'w mut dyn io::Write,
}

impl<'w> Output<'w> {
    const CHUNK_SIZE: usize = 64 << 10;

    pub(super) fn new(writer: &'w mut dyn io::Write) -> Self {
        Self { buffer: Vec::new(), writer }
    }

    pub(super) fn push_byte(&mut self, byte: u8) {
        self.buffer.push(byte);
    }

    pub(super) fn push_bytes(&mut self, bytes: &[u8]) {
        self.buffer.extend_from_slice(bytes);
    }

    pub(super) fn push_str(&mut self, text: &str) {
        self.push_bytes(text.as_bytes());
    }

    pub(super) fn push_spaces(&mut self, count: usize) {
        self.buffer.resize(self.buffer.len() + count, b' ');
    }

    pub(super) fn push_integer(&mut self, value: impl Into<i128>) {
        let value = value.into();
        if value < 0 {
            self.push_byte(b'-');
        }
        self.push_str((value.unsigned_abs() as u64).format_into(&mut NumBuffer::new()));
    }

    /// Appends `text` in quotes, with JSON's escapes.
    pub(super) fn push_json_string(&mut self, text: &str) {
        json_escape_simd::escape_into(text, &mut self.buffer);
    }

    /// Appends the last `digit_count` hexadecimal digits of `value`, in lower case.
    pub(super) fn push_hex(&mut self, value: u32, digit_count: u32) {
        for digit in (0..digit_count).rev() {
            self.push_byte(b"0123456789abcdef"[(value >> (4 * digit) & 0xF) as usize]);
        }
    }

    /// Writes the buffer if it holds at least `CHUNK_SIZE` bytes.
    pub(super) fn flush_if_full(&mut self) -> io::Result<()> {
        if self.buffer.len() >= Self::CHUNK_SIZE {
            self.writer.write_all(&self.buffer)?;
            self.buffer.clear();
        }
        Ok(())
    }

    /// Writes the rest of the buffer.
    pub(super) fn finish(self) -> io::Result<()> {
        self.writer.write_all(&self.buffer)
    }
}

/// Forwards an [`Output`]'s chunks as text. They end between values, so never inside a character.
pub(super) struct TextWriter<W>(pub(super) W);

impl<W: fmt::Write> io::Write for TextWriter<W> {
    fn write(&mut self, chunk: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(chunk).map_err(io::Error::other)?;
        self.0.write_str(text).map_err(io::Error::other)?;
        Ok(chunk.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
