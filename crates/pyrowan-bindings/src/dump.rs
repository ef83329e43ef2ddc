//! The dump of a subtree with the label of each child.

use std::{collections::HashMap, convert::Infallible};

use pyrowan::{Node, WalkEvent};

/// Returns the `{:#?}` dump of `root`, with `label: ` before each child that has a label.
pub fn format_labelled_tree(root: Node) -> String {
    let (mut labels_by_id, mut line_labels) = (HashMap::new(), Vec::new());
    let Ok(()) = root.walk_with_trivia::<_, Infallible>(
        &mut line_labels,
        |line_labels, event| {
            if let WalkEvent::Enter(node) = event {
                line_labels.push(labels_by_id.remove(&node.id()));
                for (label, selector) in root.tree().tables().get_labels(node.kind()) {
                    labels_by_id
                        .extend(selector.select_all(&node).map(|child| (child.id(), label)));
                }
            }
            Ok(())
        },
        |line_labels, _, _| {
            line_labels.push(None);
            Ok(())
        },
    );
    let mut dump = String::new();
    for (line, label) in format!("{root:#?}").split_inclusive('\n').zip(line_labels) {
        let (indentation, description) = line.split_at(line.len() - line.trim_start().len());
        dump.push_str(indentation);
        dump.extend(label.into_iter().flat_map(|label| [label, ": "]));
        dump.push_str(description);
    }
    dump
}
