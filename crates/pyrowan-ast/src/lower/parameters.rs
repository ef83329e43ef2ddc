//! The parameters of a function or a lambda, and their order.

use pyrowan_parser::{Kind, Node, TextRange};
use pyrowan_syntax::{Feature, ValidationErrorKind, fields::*, node};

use super::{
    arguments::LEGACY_MAX_ARGUMENTS,
    state::{Lowering, Mode},
    targets::ungroup_fplist,
};
use crate::nodes::{Arg, Arguments, Expr, ExprContext};

const NO_PARAMETERS: Arguments<'static> = Arguments {
    posonlyargs: &[],
    args: &[],
    vararg: None,
    kwonlyargs: &[],
    kw_defaults: &[],
    kwarg: None,
    defaults: &[],
};

/// The `/`, `*` and `**` entries of a parameter list so far.
#[derive(Default)]
struct Markers<'a> {
    /// The number of named parameters before `/`.
    slash_index: Option<usize>,
    /// The number of named parameters before `*` or `*args`, and its range.
    star: Option<(usize, TextRange)>,
    vararg: Option<Arg<'a>>,
    kwarg: Option<Arg<'a>>,
}

impl<'a, M: Mode> Lowering<'a, M> {
    /// `node` is `None` for a lambda without parameters.
    pub(super) fn visit_parameters(&mut self, node: Option<Node<'a>>) -> &'a Arguments<'a> {
        let Some(node) = node else { return &NO_PARAMETERS };
        let ParametersFields { params } = self.read_fields(node);
        let is_named = |param: &Node| {
            !matches!(param.kind(), node::SLASH | node::STAR_PARAM | node::DOUBLE_STAR_PARAM)
        };
        let mut named_params = self.create_list(|| params.clone().filter(is_named).count());
        let (mut defaults, mut kw_defaults) = (self.create_list(|| 0), self.create_list(|| 0));
        let (mut markers, mut named_count, mut has_default) = (Markers::default(), 0, false);
        for param in params {
            if markers.kwarg.is_some() {
                self.report_error(ValidationErrorKind::ParameterAfterDoubleStar, param.range());
            }
            let (arg, default) = match param.kind() {
                node::PARAM => {
                    let ParamFields { name, annotation, default, .. } = self.read_fields(param);
                    (self.lower_arg(name, annotation), default)
                }
                node::TUPLE_PARAM => self.visit_tuple_param(param, named_count),
                Kind::ERROR => (self.lower_arg(param, None), None),
                _ => {
                    self.lower_marker(param, named_count, &mut markers);
                    continue;
                }
            };
            let remaining_count = named_params.capacity() - named_params.len();
            let default = self.lower_optional_expr(default);
            if let Some((star_index, _)) = markers.star {
                if named_count == star_index {
                    self.require_feature(Feature::KeywordOnlyParameters, arg.range);
                    kw_defaults = self.create_list(|| remaining_count);
                }
                self.push_item(&mut kw_defaults, default);
            } else if let Some(default) = default {
                if !std::mem::replace(&mut has_default, true) {
                    defaults = self.create_list(|| remaining_count);
                }
                self.push_item(&mut defaults, default);
            } else if has_default {
                self.report_error(ValidationErrorKind::MissingDefault, arg.range);
            }
            self.push_item(&mut named_params, arg);
            named_count += 1;
        }
        if markers.star.is_some() || markers.kwarg.is_some() {
            self.check_stars(node, &markers, named_count);
        }
        if named_count > LEGACY_MAX_ARGUMENTS && !self.context.is_python2 {
            self.require_feature(Feature::ManyArguments, node.first_token_range());
        }
        if !self.is_building() {
            return &NO_PARAMETERS;
        }

        let star_index = markers.star.map_or(named_count, |(index, _)| index);
        let (positional, kwonlyargs) = named_params.into_bump_slice().split_at(star_index);
        let (posonlyargs, args) = positional.split_at(markers.slash_index.unwrap_or(0));
        let arena = self.get_arena();
        arena.alloc(Arguments {
            posonlyargs,
            args,
            vararg: markers.vararg.map(|arg| &*arena.alloc(arg)),
            kwonlyargs,
            kw_defaults: kw_defaults.into_bump_slice(),
            kwarg: markers.kwarg.map(|arg| &*arena.alloc(arg)),
            defaults: defaults.into_bump_slice(),
        })
    }

    #[inline(always)]
    fn lower_arg(&mut self, name: Node<'a>, annotation: Option<Node<'a>>) -> Arg<'a> {
        let name_range = name.first_token_range();
        Arg {
            range: match annotation {
                Some(annotation) => name_range.cover(annotation.range()),
                None => name_range,
            },
            arg: self.lower_bound_name(name),
            annotation: self.lower_annotation(annotation),
            unpack: None,
        }
    }

    #[inline(always)]
    pub(super) fn lower_annotation(&mut self, annotation: Option<Node<'a>>) -> Option<Expr<'a>> {
        let annotation = annotation?;
        if annotation.kind() == node::STARRED {
            self.require_feature(Feature::StarInSubscript, annotation.range());
        } else {
            self.require_feature(Feature::Annotations, annotation.range());
        }
        Some(self.lower_expr(annotation))
    }

    /// Returns the parameter and its default. Its name is `.{index}`, as in Python 2's code objects.
    #[cold]
    fn visit_tuple_param(&mut self, node: Node<'a>, index: usize) -> (Arg<'a>, Option<Node<'a>>) {
        let TupleParamFields { target, default } = self.read_fields(node);
        let range = target.range();
        self.require_feature(Feature::TupleParameters, range);
        if default.is_some() && ungroup_fplist(target).kind() == node::NAME {
            self.report_error(ValidationErrorKind::ParenthesizedDefault, range);
        }
        let (arg, unpack) = match self.lower_target(target, ExprContext::Store) {
            Expr::Name(name) => (name.id, None),
            _ if !self.is_building() => ("", None),
            tuple => (&*self.get_arena().alloc_str(&format!(".{index}")), Some(tuple)),
        };
        (Arg { range, arg, annotation: None, unpack }, default)
    }

    /// Lowers `/`, `*`, `*args` or `**kwargs`, which follows `named_count` named parameters.
    fn lower_marker(&mut self, node: Node<'a>, named_count: usize, markers: &mut Markers<'a>) {
        let range = node.range();
        let error = match node.kind() {
            node::DOUBLE_STAR_PARAM => {
                let DoubleStarParamFields { name, annotation } = self.read_fields(node);
                markers.kwarg = Some(self.lower_arg(name, annotation));
                return;
            }
            node::STAR_PARAM => {
                let StarParamFields { name, annotation } = self.read_fields(node);
                let vararg = name.map(|name| self.lower_arg(name, annotation));
                if markers.star.is_none() {
                    (markers.star, markers.vararg) = (Some((named_count, range)), vararg);
                    return;
                }
                ValidationErrorKind::RepeatedMarker('*')
            }
            _ if markers.star.is_some() => ValidationErrorKind::SlashAfterStar,
            _ if markers.slash_index.is_some() => ValidationErrorKind::RepeatedMarker('/'),
            _ if named_count == 0 => ValidationErrorKind::SlashFirst,
            _ => {
                markers.slash_index = Some(named_count);
                return self.require_feature(Feature::PositionalOnlyParameters, range);
            }
        };
        self.report_error(error, range);
    }

    fn check_stars(&mut self, parameters: Node<'a>, markers: &Markers<'a>, named_count: usize) {
        if let Some((star_index, range)) = markers.star
            && star_index == named_count
            && markers.vararg.is_none()
        {
            self.report_error(ValidationErrorKind::BareStar, range);
        }
        let is_parenthesized = parameters.children().peek().is_some_and(Node::is_token);
        self.record_comma_after_star(parameters, usize::from(is_parenthesized));
    }
}
