//! gzip, zstd, xz and bzip2, detected from a stream's first bytes.
//!
//! The name does not decide, because a download is often decompressed and keeps its name.

use std::{
    io::{self, BufRead, BufReader, Cursor, Read},
    sync::{Arc, atomic::AtomicBool},
};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;

use super::{
    contents::{ByteStream, Cancellable, read_prefix},
    panic_guard::catch_panic,
};

/// The number of bytes that identify any of the compression formats.
pub(crate) const MAGIC_LENGTH: usize = 10;
const BUFFER_SIZE: usize = 64 << 10;
/// The window of `zstd --long=31`, which large public dumps use.
const MAX_ZSTD_WINDOW_LOG: u32 = 31;

type CompressedStream = BufReader<io::Chain<Cursor<Vec<u8>>, ByteStream>>;

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

impl Compression {
    fn from_magic(head: &[u8]) -> Option<Compression> {
        match head {
            [0x1f, 0x8b, ..] => Some(Compression::Gzip),
            // The second form is a skippable frame, with which `pzstd` starts.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Some(Compression::Zstd)
            }
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => Some(Compression::Xz),
            // `BZh9` could start an identifier, so the first block's magic is checked too.
            [b'B', b'Z', b'h', b'1'..=b'9', block @ ..]
                if block.starts_with(b"1AY&SY") || block.starts_with(b"\x17rE8P\x90") =>
            {
                Some(Compression::Bzip2)
            }
            _ => None,
        }
    }
}

pub(crate) fn is_compressed(head: &[u8]) -> bool {
    Compression::from_magic(head).is_some()
}

/// Returns the decompressed bytes of `stream`, or its own bytes if it is not compressed. Reading
/// them fails once `cancel` is set.
pub(crate) fn decompress(
    mut stream: ByteStream,
    cancel: Arc<AtomicBool>,
) -> io::Result<Box<dyn BufRead + Send>> {
    let head = read_prefix(&mut stream, MAGIC_LENGTH)?;
    let compression = Compression::from_magic(&head);
    let stream = Cursor::new(head).chain(stream);
    let reader: ByteStream = match compression {
        None => Box::new(stream),
        Some(compression) => {
            let frame =
                FrameDecoder::open(compression, BufReader::with_capacity(BUFFER_SIZE, stream))?;
            Box::new(ConcatenatedFrames { compression, frame: Some(frame) })
        }
    };
    Ok(Box::new(BufReader::with_capacity(BUFFER_SIZE, Cancellable { reader, cancel })))
}

/// The decoder of one gzip member, zstd frame, or xz or bzip2 stream.
enum FrameDecoder {
    Gzip(Box<GzDecoder<CompressedStream>>),
    Zstd(zstd::Decoder<'static, CompressedStream>),
    Xz(Box<XzReader<CompressedStream>>),
    Bzip2(BzDecoder<CompressedStream>),
}

impl FrameDecoder {
    fn open(compression: Compression, stream: CompressedStream) -> io::Result<FrameDecoder> {
        Ok(match compression {
            Compression::Gzip => FrameDecoder::Gzip(Box::new(GzDecoder::new(stream))),
            Compression::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(stream)?.single_frame();
                decoder.window_log_max(MAX_ZSTD_WINDOW_LOG)?;
                FrameDecoder::Zstd(decoder)
            }
            Compression::Xz => FrameDecoder::Xz(Box::new(XzReader::new(stream, false))),
            Compression::Bzip2 => FrameDecoder::Bzip2(BzDecoder::new(stream)),
        })
    }

    fn as_reader(&mut self) -> &mut dyn Read {
        match self {
            FrameDecoder::Gzip(decoder) => decoder,
            FrameDecoder::Zstd(decoder) => decoder,
            FrameDecoder::Xz(decoder) => decoder,
            FrameDecoder::Bzip2(decoder) => decoder,
        }
    }

    fn into_inner(self) -> CompressedStream {
        match self {
            FrameDecoder::Gzip(decoder) => decoder.into_inner(),
            FrameDecoder::Zstd(decoder) => decoder.finish(),
            FrameDecoder::Xz(decoder) => decoder.into_inner(),
            FrameDecoder::Bzip2(decoder) => decoder.into_inner(),
        }
    }
}

/// Consecutive frames. The libraries' own readers for these reject the zeros with which `tar`
/// pads its output to a whole block.
struct ConcatenatedFrames {
    compression: Compression,
    frame: Option<FrameDecoder>,
}

impl Read for ConcatenatedFrames {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(frame) = &mut self.frame {
            let length = catch_panic(|| frame.as_reader().read(buffer))??;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            if let Some(mut stream) = self.frame.take().map(FrameDecoder::into_inner)
                && skip_zeros(&mut stream)?
            {
                self.frame = Some(FrameDecoder::open(self.compression, stream)?);
            }
        }
        Ok(0)
    }
}

/// Consumes the zero bytes at the start of `stream`, and returns whether any byte follows.
fn skip_zeros(stream: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let buffer = stream.fill_buf()?;
        let (zero_count, length) =
            (buffer.iter().take_while(|&&byte| byte == 0).count(), buffer.len());
        stream.consume(zero_count);
        if zero_count < length || length == 0 {
            return Ok(length > 0);
        }
    }
}
