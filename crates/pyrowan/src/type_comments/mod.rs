//! The `# type:` comments of PEP 484, as `ast.parse(source, type_comments=True)` reads them.
//!
//! ```
//! use pyrowan::type_comments::{find_type_comments, parse_function_type};
//!
//! let parsed = pyrowan::parse("def f(a, *b):\n    # type: (int, *str) -> None\n    pass\n");
//! let comment = find_type_comments(parsed.tree()).comments[0];
//! assert_eq!(comment.owner.name(), "funcdef");
//! let signature = parse_function_type(comment.text).unwrap();
//! assert_eq!((signature.argument_types, signature.return_type), (vec!["int", "str"], "None"));
//! ```

mod attachment;
mod function_type;

pub use self::{
    attachment::{
        MisplacedTypeComment, TypeComment, TypeCommentError, TypeComments, TypeIgnore,
        find_type_comments,
    },
    function_type::{FUNCTION_TYPE_GRAMMAR, FunctionType, parse_function_type},
};
