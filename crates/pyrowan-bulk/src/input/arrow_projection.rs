//! Selects columns of a batch in the Arrow C data interface, without copying their data.
#![expect(unsafe_code, reason = "`FFI_ArrowArray` has no method that selects children")]

use std::{ffi::c_void, mem};

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema};

/// Returns the columns of `batch` at `column_indices`. Releasing the result releases `batch`.
///
/// # Safety
/// `batch` must be valid, not released, and a struct array of `schema`.
pub(super) unsafe fn project_batch(
    batch: FFI_ArrowArray,
    schema: &FFI_ArrowSchema,
    column_indices: &[usize],
) -> FFI_ArrowArray {
    let borrowed = BorrowedArray::new(&batch, schema, column_indices.iter().copied());
    let array = borrowed.array;
    let private_data = Box::into_raw(Box::new((borrowed, batch))).cast();
    let array = ArrowArray { release: Some(release_projection), private_data, ..array };
    // SAFETY: Both types are the interface's struct, and `private_data` owns all that it points to.
    unsafe { mem::transmute::<ArrowArray, FFI_ArrowArray>(array) }
}

unsafe extern "C" fn release_projection(array: *mut ArrowArray) {
    // SAFETY: This is called once, with the array that `project_batch` returned.
    unsafe {
        drop(Box::from_raw((*array).private_data.cast::<(BorrowedArray, FFI_ArrowArray)>()));
        (*array).release = None;
    }
}

/// The struct of <https://arrow.apache.org/docs/format/CDataInterface.html>.
#[derive(Clone, Copy)]
#[repr(C)]
struct ArrowArray {
    length: i64,
    null_count: i64,
    offset: i64,
    n_buffers: i64,
    n_children: i64,
    buffers: *const *const c_void,
    children: *const *const ArrowArray,
    dictionary: *const ArrowArray,
    release: Option<unsafe extern "C" fn(*mut ArrowArray)>,
    private_data: *mut c_void,
}

/// A copy of an array's header. It borrows the buffers, so it is never released itself.
struct BorrowedArray {
    array: ArrowArray,
    /// The pointers that `array.children` refers to, and their targets.
    _children: (Vec<*const ArrowArray>, Vec<BorrowedArray>),
}

impl BorrowedArray {
    fn new(
        original: &FFI_ArrowArray,
        schema: &FFI_ArrowSchema,
        child_indices: impl Iterator<Item = usize>,
    ) -> BorrowedArray {
        let borrow_child = |index| {
            let child = original.child(index);
            BorrowedArray::new(child, schema.child(index), 0..child.num_children())
        };
        let children: Vec<_> = child_indices.map(borrow_child).collect();
        let pointers: Vec<_> = children.iter().map(|child| &raw const child.array).collect();
        // SAFETY: Both types are the interface's struct.
        let mut array: ArrowArray = unsafe { mem::transmute_copy(original) };
        (array.n_children, array.children) = (pointers.len() as i64, pointers.as_ptr());
        // Polars gives an array of the null type a buffer, which arrow-rs rejects.
        if schema.format() == "n" {
            array.n_buffers = 0;
        }
        BorrowedArray { array, _children: (pointers, children) }
    }
}
