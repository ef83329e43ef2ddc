//! The description of a change to a public name.

/// One difference between two releases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ApiChange {
    /// The public dotted name.
    pub name: String,
    /// What happened to it.
    pub change: ChangeKind,
    /// Whether code that works with the old release can fail or behave differently with the new.
    pub is_breaking: bool,
    /// The change in words, with the parameter or base class that it concerns.
    pub message: String,
}

/// What happened to a public name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// It is new.
    Added,
    /// It no longer exists.
    Removed,
    /// It exists, and is no longer public.
    Unexported,
    /// It is another kind of object, such as a property in place of a method.
    KindChanged,
    /// The class no longer derives from a public class.
    BaseRemoved,
    /// It has a new parameter.
    ParameterAdded,
    /// It lost a parameter.
    ParameterRemoved,
    /// A positional parameter has another position.
    ParameterMoved,
    /// A parameter gained or lost a way to be passed.
    ParameterKindChanged,
    /// A parameter lost its default.
    ParameterRequired,
    /// A parameter gained a default.
    ParameterOptional,
    /// A parameter has another default.
    DefaultChanged,
}

impl ChangeKind {
    /// Returns the variant's name in snake case.
    pub fn as_str(self) -> &'static str {
        match self {
            ChangeKind::Added => "added",
            ChangeKind::Removed => "removed",
            ChangeKind::Unexported => "unexported",
            ChangeKind::KindChanged => "kind_changed",
            ChangeKind::BaseRemoved => "base_removed",
            ChangeKind::ParameterAdded => "parameter_added",
            ChangeKind::ParameterRemoved => "parameter_removed",
            ChangeKind::ParameterMoved => "parameter_moved",
            ChangeKind::ParameterKindChanged => "parameter_kind_changed",
            ChangeKind::ParameterRequired => "parameter_required",
            ChangeKind::ParameterOptional => "parameter_optional",
            ChangeKind::DefaultChanged => "default_changed",
        }
    }
}

impl ApiChange {
    pub(super) fn new(
        name: &str,
        change: ChangeKind,
        is_breaking: bool,
        message: String,
    ) -> ApiChange {
        ApiChange { name: name.to_owned(), change, is_breaking, message }
    }
}
