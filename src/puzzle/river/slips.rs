//! Catches rules that Python would accept, but that misread one of a river's names.

use foldhash::HashSet;

use super::read::Setup;
use super::whereabouts::Whereabouts;
use crate::expr::{Expr, ExprKind, Mistake, Name, Relation, Unroller};
use crate::puzzle::table::Read;

impl Setup {
    pub(super) fn check_names(&self, unroller: &mut Unroller) -> Read<()> {
        let (mut lists, mut places) =
            (HashSet::default(), HashSet::from_iter(self.ends.iter().flatten()));
        lists.extend(
            self.names
                .iter()
                .zip(&self.river.travellers)
                .filter(|it| it.1.members.is_some())
                .map(|it| it.0),
        );
        for (whereabouts, name) in self.river.whereabouts().zip(&self.columns) {
            match whereabouts {
                Whereabouts::Count(traveller, _) => {
                    lists.extend(name.iter().filter(|_| traveller.members.is_some()))
                }
                _ => places.extend(name),
            }
        }
        let rules =
            self.rules.iter().map(|it| &it.1).chain(&self.state_rules).map(|rule| &rule.when);
        let mut pending: Vec<(&Expr, bool)> =
            rules.chain(&self.goal).chain(&self.cost).map(|it| (it, true)).collect();
        while let Some((expr, is_condition)) = pending.pop() {
            if expr.bound_names().iter().any(|name| lists.contains(name) || places.contains(name)) {
                continue;
            }
            if let Some(name) = named(expr, &lists).filter(|_| is_condition) {
                let doubt = Mistake::new(
                    expr.span,
                    format!("`{name}` is a list of 0s and 1s, so it is true whoever is there"),
                );
                unroller.doubt(doubt.help(format!("write `any({name})`")));
            }
            if let ExprKind::Comparison(first, rest) = &expr.kind {
                let lefts = [&**first].into_iter().chain(rest.iter().map(|it| &it.1));
                for (left, (relation, right)) in lefts.zip(rest) {
                    for (one, other) in [(left, right), (right, left)] {
                        match (relation, &other.kind) {
                            (Relation::Order(_), _) if let Some(name) = named(one, &lists) => {
                                let mistake = Mistake::new(
                                    one.span,
                                    format!(
                                        "`{name}` is a list of 0s and 1s, where a number is needed"
                                    ),
                                );
                                return Err(
                                    mistake.help(format!("`sum({name})` is how many are there"))
                                );
                            }
                            (Relation::Equal | Relation::Unequal, ExprKind::Text(text))
                                if named(one, &places).is_some()
                                    && !self.river.places.contains(text) =>
                            {
                                let mistake =
                                    Mistake::new(other.span, format!("`{text}` is not a place"));
                                return Err(mistake
                                    .suggest(text, self.river.places.iter().map(String::as_str)));
                            }
                            _ => {}
                        }
                    }
                }
            }
            let has_conditions = matches!(expr.kind, ExprKind::Logic(..) | ExprKind::Not(_));
            pending.extend(expr.parts().into_iter().map(|part| (part, has_conditions)));
        }
        Ok(())
    }
}

fn named<'a>(expr: &'a Expr, names: &HashSet<&Name>) -> Option<&'a Name> {
    if let ExprKind::Name(name) = &expr.kind { names.contains(name).then_some(name) } else { None }
}
