//! Keeps the parts of a matched definition that the pattern does not mention: its decorators,
//! `async`, type parameters and annotations.

use pyrowan_edit::Fragment;
use pyrowan_parser::{Node, TextRange, TextSize};

use super::{
    expand::Substitution,
    template::{Definition, Template},
};
use crate::{error::SkipReason, matching::Match, normal_form::Item, pattern::DefinitionBinding};

/// Appends the insertions into `template` that keep those parts of `pattern_match`. Returns the
/// code to replace, which includes the decorators if they cannot stay where they are.
pub(super) fn keep_unmentioned_parts<'t>(
    template: &Template,
    pattern_match: &Match<'t>,
    substitutions: &mut Vec<Substitution>,
) -> Result<Item<'t>, SkipReason> {
    let (bindings, mut target) = (&pattern_match.pattern.definitions, pattern_match.item);
    if template.range.is_empty() {
        return Ok(target);
    }
    for (index, binding) in bindings.iter().enumerate() {
        let &[matched] = pattern_match.get_items(binding.variable) else { continue };
        let by_name =
            template.definitions.iter().find(|definition| definition.name == binding.name);
        let by_index = template
            .definitions
            .get(index)
            .filter(|_| template.definitions.len() == bindings.len());
        let definition = by_name.or(by_index);
        let mut copier = PartCopier { template, pattern_match, binding, definition, substitutions };
        copier.keep_signature(matched.get_definition())?;

        let is_root = index == 0 && pattern_match.pattern.get_root_definition().is_some();
        let starts_template = definition
            .is_some_and(|definition| definition.decorators_start == template.range.start());
        if !(is_root && starts_template && binding.decorator_variables.len() == 1) {
            copier.keep_decorators()?;
            target = if is_root { matched } else { target };
        }
    }
    Ok(target)
}

struct PartCopier<'a, 't> {
    template: &'a Template,
    pattern_match: &'a Match<'t>,
    binding: &'a DefinitionBinding,
    /// The template's definition that corresponds to the pattern's.
    definition: Option<&'a Definition>,
    substitutions: &'a mut Vec<Substitution>,
}

impl PartCopier<'_, '_> {
    fn insert(&mut self, offset: TextSize, fragments: impl Into<Vec<Fragment>>) {
        self.substitutions.push((TextRange::empty(offset), fragments.into()));
    }

    fn keep_signature(&mut self, matched: Node) -> Result<(), SkipReason> {
        let definition = self.definition.filter(|definition| definition.kind == matched.kind());
        for (label, description) in [
            ("async_keyword", "async"),
            ("type_params", "type parameters"),
            ("returns", "return annotation"),
        ] {
            let Some(part) =
                matched.field(label).filter(|_| !self.binding.mentioned_labels.contains(&label))
            else {
                continue;
            };
            let definition = definition.ok_or(SkipReason::LostPart(description))?;
            match label {
                _ if definition.labels.contains(&label) => {}
                "async_keyword" => self.insert(definition.start, ["async ".into()]),
                "type_params" => self.insert(definition.name_end, [part.text().into()]),
                _ => self.insert(definition.parameters_end, [" -> ".into(), part.into()]),
            }
        }
        for (index, (name, variable)) in self.binding.parameters.iter().enumerate() {
            let parameter =
                variable.and_then(|variable| self.pattern_match.get_items(variable).first());
            let Some(annotation) =
                parameter.and_then(|parameter| parameter.first.field("annotation"))
            else {
                continue;
            };
            let parameters = &definition.ok_or(SkipReason::LostPart("annotations"))?.parameters;
            let by_index =
                parameters.get(index).filter(|_| parameters.len() == self.binding.parameters.len());
            // A parameter that the template lacks is deleted with its annotation.
            if let Some(&(_, Some(name_end))) =
                parameters.iter().find(|(other, _)| other == name).or(by_index)
            {
                self.insert(name_end, [": ".into(), annotation.into()]);
            }
        }
        Ok(())
    }

    /// Those above the pattern's first decorator go above the template's, and the others below.
    fn keep_decorators(&mut self) -> Result<(), SkipReason> {
        for (index, &variable) in self.binding.decorator_variables.iter().enumerate() {
            for decorator in self.pattern_match.get_items(variable) {
                let definition = self.definition.ok_or(SkipReason::LostPart("decorators"))?;
                let offset =
                    if index == 0 { definition.decorators_start } else { definition.start };
                let indentation =
                    self.template.text[..offset.into()].rsplit('\n').next().unwrap_or_default();
                let comment = decorator.first.trailing_comment();
                let range = decorator.get_range().cover(comment.unwrap_or(decorator.get_range()));
                self.insert(offset, [range.into(), format!("\n{indentation}").into()]);
            }
        }
        Ok(())
    }
}
