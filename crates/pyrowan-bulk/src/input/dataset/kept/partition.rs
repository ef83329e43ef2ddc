//! Hive partitions: the columns that a dataset has in its path.

use std::path::Path;

use percent_encoding::percent_decode_str;
use pyrowan_extract::SourceLocation;

use crate::options::Options;

/// The directory name with which Hive and Spark write a null partition value.
const NULL_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";

/// A column whose one value is in the dataset's path: `owner=a%20b/part-0.parquet`.
pub(crate) struct PartitionColumn {
    pub(crate) name: String,
    pub(crate) value: Option<String>,
}

/// Returns the kept columns among the `name=value` directories of the path in `location`.
pub(crate) fn parse_partition(
    location: &SourceLocation,
    options: &Options,
) -> Vec<PartitionColumn> {
    let decode = |text: &str| {
        percent_decode_str(text).decode_utf8().map_or_else(|_| text.into(), String::from)
    };
    let directories = Path::new(&*location.path).parent().into_iter().flatten();
    let columns = directories.filter_map(|directory| {
        let (name, value) = directory.to_str()?.split_once('=')?;
        Some(PartitionColumn {
            name: decode(name),
            value: (value != NULL_PARTITION).then(|| decode(value)),
        })
    });
    columns.filter(|column| options.keeps_column(&column.name)).collect()
}
