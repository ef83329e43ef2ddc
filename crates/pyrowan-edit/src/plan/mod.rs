//! Turns resolved edits into splices. Each node that a replacement contains is a scope of its own,
//! in which the edits inside that node are planned.

mod copy;
mod edit;
mod planner;

pub(crate) use self::planner::{EditPlanner, FilePlan};
