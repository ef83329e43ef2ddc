//! Archives, read by member and never unpacked.

mod members;
mod tar;
mod zip;

pub(super) use self::{tar::list_tar_tasks, zip::list_zip_tasks};
