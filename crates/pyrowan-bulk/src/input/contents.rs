//! The bytes of a file, wherever they are stored.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek, SeekFrom},
    mem,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
};

use pyrowan::MAX_SOURCE_LEN;

use crate::{lock::lock, read_error::ReadError};

pub(crate) type ByteStream = Box<dyn Read + Send>;

/// Access to the bytes of one file.
pub(crate) trait FileContents: Send + Sync {
    /// Opens the bytes for a sequential pass, which consumes a stream.
    fn open(&self) -> io::Result<ByteStream>;

    /// Opens the bytes for random access. A stream is first copied to a temporary file.
    fn open_file(&self) -> io::Result<Arc<File>>;

    /// Opens the bytes for a sequential pass, after which they can be opened again.
    fn open_repeatable(&self) -> io::Result<ByteStream> {
        Ok(Box::new(FileCursor::new(self.open_file()?)))
    }

    /// Returns all the bytes, of which there should be `expected_size`, unless they exceed `limit`.
    fn read_all(&self, expected_size: usize, limit: usize) -> Result<Vec<u8>, ReadError> {
        read_limited(self.open()?, expected_size, limit)
    }

    /// Returns up to `length` bytes from the start, without consuming a stream.
    fn read_head(&self, length: usize) -> io::Result<Vec<u8>> {
        read_prefix(self.open()?, length)
    }
}

/// A regular file, by its path.
pub(crate) struct DiskFile(pub(crate) PathBuf);

impl DiskFile {
    pub(crate) fn open_path(path: &Path) -> io::Result<ByteStream> {
        Ok(Box::new(File::open(path)?))
    }
}

impl FileContents for DiskFile {
    fn open(&self) -> io::Result<ByteStream> {
        DiskFile::open_path(&self.0)
    }

    fn open_file(&self) -> io::Result<Arc<File>> {
        File::open(&self.0).map(Arc::new)
    }

    /// A read that stops one byte short of its buffer, at the size that the file had when it was
    /// listed, has reached the end. That saves a second system call.
    fn read_all(&self, expected_size: usize, limit: usize) -> Result<Vec<u8>, ReadError> {
        let mut file = File::open(&self.0)?;
        let bytes = read_once(&mut file, expected_size.min(limit) + 1)?;
        if bytes.len() == expected_size.min(limit) {
            return Ok(bytes);
        }
        read_rest(file, bytes, limit)
    }
}

/// A temporary file with no name, so that even a killed process leaves nothing behind.
pub(crate) struct SpooledFile(Arc<File>);

impl SpooledFile {
    pub(crate) fn from_stream(mut stream: impl Read) -> io::Result<SpooledFile> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut stream, &mut file)?;
        Ok(SpooledFile(Arc::new(file)))
    }
}

impl FileContents for SpooledFile {
    fn open(&self) -> io::Result<ByteStream> {
        self.open_repeatable()
    }

    fn open_file(&self) -> io::Result<Arc<File>> {
        Ok(Arc::clone(&self.0))
    }
}

/// A pipe or another stream that can be read once.
pub(crate) struct StreamContents(Mutex<StreamState>);

enum StreamState {
    /// Opening a FIFO blocks until it has a writer, so it is deferred until the first read.
    Unopened(Box<dyn FnOnce() -> io::Result<ByteStream> + Send>),
    Open(ByteStream),
    Spooled(SpooledFile),
    Consumed,
}

impl StreamContents {
    pub(crate) fn new(
        open: impl FnOnce() -> io::Result<ByteStream> + Send + 'static,
        cancel: Arc<AtomicBool>,
    ) -> StreamContents {
        let open = || Ok(Box::new(Cancellable { reader: open()?, cancel }) as ByteStream);
        StreamContents(Mutex::new(StreamState::Unopened(Box::new(open))))
    }
}

impl StreamState {
    fn take_stream(&mut self) -> io::Result<ByteStream> {
        if let StreamState::Spooled(file) = self {
            return file.open();
        }
        match mem::replace(self, StreamState::Consumed) {
            StreamState::Unopened(open) => open(),
            StreamState::Open(stream) => Ok(stream),
            _ => Err(io::Error::other("the stream has already been consumed, or has failed")),
        }
    }
}

impl FileContents for StreamContents {
    fn open(&self) -> io::Result<ByteStream> {
        lock(&self.0).take_stream()
    }

    fn open_file(&self) -> io::Result<Arc<File>> {
        let mut state = lock(&self.0);
        loop {
            match &*state {
                StreamState::Spooled(file) => return file.open_file(),
                _ => *state = StreamState::Spooled(SpooledFile::from_stream(state.take_stream()?)?),
            }
        }
    }

    fn read_head(&self, length: usize) -> io::Result<Vec<u8>> {
        let mut state = lock(&self.0);
        if let StreamState::Spooled(file) = &*state {
            return file.read_head(length);
        }
        let mut stream = state.take_stream()?;
        let head = read_prefix(&mut stream, length)?;
        // A terminal blocks again if it is read after its end.
        let rest = stream.take(if head.len() < length { 0 } else { u64::MAX });
        *state = StreamState::Open(Box::new(Cursor::new(head.clone()).chain(rest)));
        Ok(head)
    }
}

/// A reader with a position of its own in a file that other threads read too.
pub(crate) struct FileCursor {
    file: Arc<File>,
    position: u64,
}

impl FileCursor {
    pub(crate) fn new(file: Arc<File>) -> FileCursor {
        FileCursor { file, position: 0 }
    }
}

impl Read for FileCursor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let length = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.position)?;
        #[cfg(windows)]
        let length = std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.position)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for FileCursor {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.file.metadata()?.len().checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A reader that fails once `cancel` is set, which ends any loop over its bytes.
pub(crate) struct Cancellable<R> {
    pub(crate) reader: R,
    pub(crate) cancel: Arc<AtomicBool>,
}

impl<R: Read> Read for Cancellable<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.cancel.load(Ordering::Relaxed) {
            return Err(io::Error::other("the run was cancelled"));
        }
        self.reader.read(buffer)
    }
}

/// Reads one source file at `path`, or standard input for `-`.
///
/// # Errors
/// If it cannot be read, or exceeds [`MAX_SOURCE_LEN`], which is detected without reading it all.
pub fn read_source(path: &Path) -> Result<Vec<u8>, ReadError> {
    if path.as_os_str() == "-" {
        return read_limited(io::stdin(), 0, MAX_SOURCE_LEN);
    }
    let file = File::open(path)?;
    let size = usize::try_from(file.metadata()?.len()).ok().filter(|&size| size <= MAX_SOURCE_LEN);
    read_limited(file, size.ok_or(ReadError::TooLarge(MAX_SOURCE_LEN))?, MAX_SOURCE_LEN)
}

/// Reads `length` bytes from `reader`, or all that it has if that is less.
pub(crate) fn read_prefix(reader: impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut prefix = Vec::with_capacity(length);
    reader.take(length as u64).read_to_end(&mut prefix)?;
    Ok(prefix)
}

/// Reads `reader` to its end, unless it has more than `limit` bytes.
pub(crate) fn read_limited(
    mut reader: impl Read,
    expected_size: usize,
    limit: usize,
) -> Result<Vec<u8>, ReadError> {
    // `read_to_end` alone starts with small reads, whatever the capacity.
    let bytes = read_once(&mut reader, expected_size.min(limit))?;
    read_rest(reader, bytes, limit)
}

/// Returns the bytes of one successful `read` of up to `length` bytes.
fn read_once(mut reader: impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length];
    let filled_length = loop {
        match reader.read(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => break result?,
        }
    };
    bytes.truncate(filled_length);
    Ok(bytes)
}

/// Appends the rest of `reader` to `bytes`, unless they then exceed `limit`.
fn read_rest(reader: impl Read, mut bytes: Vec<u8>, limit: usize) -> Result<Vec<u8>, ReadError> {
    let max_length = limit.saturating_add(1) - bytes.len();
    reader.take(max_length as u64).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(ReadError::TooLarge(limit)) } else { Ok(bytes) }
}
